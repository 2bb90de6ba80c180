// The key under the map.
import { drawing, html, svg } from "../dom.js";
import { TILE } from "./hexes.js";

export function legend({ art, scenario, primer }, map) {
  const present = new Set(map.join(""));
  const swatch = (...shapes) => svg("svg", { viewBox: "-100 -100 200 200", "aria-hidden": "true" }, shapes);
  const item = (icon, name, notes) => html("li", {}, icon, html("b", {}, name), notes);
  const terrain = art.terrain.filter(({ symbol, notes }) => notes && present.has(symbol));
  const points = [...new Set(scenario.objectives?.filter(({ side }) => !side).map(({ points }) => points))];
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
    art.keys.map(({ name, notes, svg: shapes }) => item(swatch(drawing(shapes)), name, notes)),
    art.victory.flat().some(({ targets }) => targets.length > 0) &&
      item(
        swatch(svg("g", { transform: "scale(2.4)" }, drawing(art.crown))),
        "target",
        "of a victory condition",
      ),
    scenario.fog && [
      item(swatch(svg("path", { class: "dark", d: `M0 0${TILE}` })), "dark", "out of sight"),
      item(swatch(svg("circle", { class: "ghost", r: 80 })), "?", "last seen here"),
    ],
  );
}
