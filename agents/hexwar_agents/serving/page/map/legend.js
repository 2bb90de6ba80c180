// The key under the map.
import { drawing, html, svg } from "../dom.js";
import { TILE } from "./hexes.js";

export function legend({ art, scenario, primer }, map) {
  const present = new Set(map.join(""));
  const swatch = (...shapes) => svg("svg", { viewBox: "-100 -100 200 200", "aria-hidden": "true" }, shapes);
  const item = (icon, name, notes) => html("li", {}, icon, html("b", {}, name), notes);
  const terrain = art.terrain.filter(({ symbol, notes }) => notes && present.has(symbol));
  const points = [...new Set(scenario.objectives?.map((objective) => objective.points))];
  return html(
    "ul",
    { class: "legend" },
    terrain.map(({ name, notes, svg: shapes }) => item(swatch(drawing(shapes)), name, notes)),
    points.length > 0 &&
      item(
        swatch(svg("path", { class: "goal", d: `M0 0${TILE}` })),
        "objective",
        `${points.join(" or ")} points a ${primer.scored_every} to the stronger side in it`,
      ),
  );
}
