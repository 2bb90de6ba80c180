// A mission on the map: the names of its places, and each side's ways to win.
import { bar, classes, html, svg } from "../dom.js";
import { capital } from "../words.js";

export function siteNames({ art }, centre) {
  return art.sites
    .filter(({ name }) => name)
    .map(({ name, at, colour }) =>
      svg(
        "g",
        { transform: `translate(${centre(at)})`, style: { color: colour ?? "var(--gold)" } },
        svg("text", {}, name),
      ),
    );
}

/** Without `progress`, only what the conditions are. */
export function waysToWin(cast, progress) {
  const way = ({ words, targets }, number, side) => {
    const [has, needs] = progress?.[side][number] ?? [];
    return html(
      "li",
      { class: classes(progress && has >= needs && "goal") },
      html("span", {}, number ? "or " : "", cast.sentence(number ? words : capital(words), { targets })),
      progress && [bar(has, needs, "side"), html("b", {}, `${has} of ${needs}`)],
    );
  };
  return cast.art.victory.map((ways, side) =>
    html(
      "div",
      { style: { "--side": cast.art.colours[side] } },
      html("h3", {}, "To win as ", cast.sideTag(side)),
      ways.length
        ? html(
            "ul",
            {},
            ways.map((each, number) => way(each, number, side)),
          )
        : html("p", { class: "faint" }, "Lead on points, or destroy every enemy"),
    ),
  );
}
