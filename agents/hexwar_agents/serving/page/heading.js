// The top of the page: round, phase track, score, and the units in the order in which they act.
import { lifeOf, whereabouts } from "./cast.js";
import { $, bar, classes, fill, html } from "./dom.js";
import { joined, spoken } from "./words.js";

export function showHeading(cast, position, players) {
  const { name, rounds } = cast.scenario;
  document.title = `${spoken(name)} · HexWar`;
  fill($("title"), spoken(name));
  fill($("round"), "Round ", html("b", {}, position.round), ` of ${rounds}`);
  fill(
    $("phases"),
    cast.phases.map(([phase, { title, about }]) => {
      const now = phase === position.phase && !position.over;
      if (phase === "deployment" && !now) return null;
      return html("li", { "aria-current": now && "step", title: about }, title);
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

export function showOrder({ cast, position, queue, selected, acting }, select) {
  const living = new Map(position.units.filter(({ alive }) => alive).map((unit) => [unit.name, unit]));
  const { label, units, done } = queue ?? { label: "Units", units: [...living.keys()], done: [] };
  const shown = [
    ...units.filter((name) => living.has(name)).map((name) => living.get(name)),
    ...position.units.filter(({ away }) => away),
    ...[...living.values()].filter(({ name, unseen }) => unseen && !units.includes(name)),
  ];
  const chip = (unit) => {
    const { left, full } = lifeOf(unit);
    return html(
      "button",
      {
        class: classes(
          "chip",
          (unit.away || done.includes(unit.name)) && "done",
          unit === selected && "selected",
        ),
        "aria-current": unit.name === acting && "true",
        tabindex: -1,
        title: joined(cast.name(unit.name), cast.condition(unit)),
        style: { "--side": cast.colour(unit.name) },
        onclick: () => select(unit.name),
      },
      cast.icon(unit),
      html(
        "span",
        {},
        cast.short(unit.name),
        whereabouts(unit)
          ? html("small", {}, whereabouts(unit))
          : full > 1 && bar(left, full, left > full / 3 ? "health" : "danger"),
      ),
      unit.initiative != null && html("em", { title: "Initiative" }, unit.initiative),
    );
  };
  const { scrollLeft } = $("order").lastChild ?? {};
  const hadKeys = $("order").querySelector(":focus-visible");
  const strip = html("div", { class: "chips" }, shown.map(chip));
  fill($("order"), html("span", { class: "label" }, label), strip);
  strip.scrollLeft = scrollLeft;
  // The strip is one stop for Tab, and arrows move along it.
  const current =
    strip.querySelector(".selected") ?? strip.querySelector("[aria-current]") ?? strip.firstChild;
  if (!current) return;
  current.tabIndex = 0;
  if (hadKeys) current.focus();
  const [box, within] = [current, strip].map((element) => element.getBoundingClientRect());
  if (box.left < within.left || box.right > within.right)
    strip.scrollLeft += box.left + box.width / 2 - within.left - within.width / 2;
}
