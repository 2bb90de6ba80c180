// The top of the page: round, phase track, score, and the units in the order in which they act.
import { $, bar, classes, fill, html } from "./dom.js";
import { PHASES, phaseName, spoken } from "./words.js";

export function showHeading(cast, position, players) {
  const { name, ruleset, rounds } = cast.scenario;
  document.title = `${spoken(name)} · HexWar`;
  fill($("title"), spoken(name));
  fill($("round"), "Round ", html("b", {}, position.round), ` of ${rounds}`);
  fill(
    $("phases"),
    Object.keys(PHASES[ruleset] ?? { [position.phase]: "" }).map((phase) => {
      const now = phase === position.phase && !position.over;
      return html("li", { "aria-current": now && "step" }, phaseName(ruleset, phase));
    }),
  );
  fill(
    $("score"),
    [0, 1].map((side) =>
      html(
        "div",
        { style: { color: cast.art.colours[side] } },
        html("span", {}, html("b", {}, cast.side(side)), html("small", {}, players?.[side] ?? "")),
        html("strong", {}, position.score[side]),
      ),
    ),
  );
}

/** The label, the units in order, and which of them are done. */
function queue(cast, position) {
  const living = position.units.filter(({ alive }) => alive);
  const acting = living.find(({ name }) => name === position.decision?.unit);
  if (acting?.order != null) {
    const way = position.phase.endsWith("shooting") ? -1 : 1;
    const ordered = living.filter(({ order }) => order != null).sort((a, b) => way * (a.order - b.order));
    return [
      `${way < 0 ? "Best" : "Worst"} initiative first`,
      ordered,
      (unit) => way * (unit.order - acting.order) < 0,
    ];
  }
  if (position.turn == null || !position.decision) return ["Units", living, () => false];
  const own = living.filter(({ side }) => side === position.turn);
  const done = (unit) => position.phase === "activation" && !unit.waiting && unit !== acting;
  return [[cast.sideTag(position.turn), "'s turn"], own, done];
}

export function showOrder(cast, position, selected, select) {
  const [label, units, done] = queue(cast, position);
  const chips = units.map((unit) =>
    html(
      "button",
      {
        class: classes("chip", done(unit) && "done", unit.name === selected && "selected"),
        "aria-current": unit.name === position.decision?.unit && "true",
        title: cast.name(unit.name),
        style: { "--side": cast.colour(unit.name) },
        onclick: () => select(unit.name),
      },
      cast.icon(unit),
      html(
        "span",
        {},
        cast.short(unit.name),
        unit.full_health > 1 && bar(unit.health, unit.full_health, "health"),
      ),
      unit.initiative != null && html("em", { title: "Initiative" }, unit.initiative),
    ),
  );
  const { scrollLeft } = $("order").lastChild ?? {};
  const strip = html("div", { class: "chips" }, chips);
  fill($("order"), html("span", { class: "label" }, label), strip);
  strip.scrollLeft = scrollLeft;
  strip.querySelector("[aria-current], .selected")?.scrollIntoView({ block: "nearest", inline: "nearest" });
}
