// The rules in brief, as the server words them.
import { $, button, fill, html } from "./dom.js";
import { waysToWin } from "./map/mission.js";
import { joined } from "./words.js";

const KEYS = {
  Enter: "Give the order that has the focus.",
  Arrows: "Move among the hexes, targets or abilities. Left and right set charges, or pick the next model.",
  H: "Ask a bot for a hint.",
  A: "Autoplay: let a bot finish this phase for you.",
  U: "Undo an order, until a die is rolled; or a roll that you typed.",
  Esc: "Go back to the orders.",
};

const terms = (pairs) =>
  html(
    "dl",
    {},
    pairs.map(([term, meaning]) => [html("dt", {}, term), html("dd", {}, meaning)]),
  );

/** With a battle's `cast`, they also tell of its mission and its fog. */
export function showRules({ title, about, winning, missions, fog, phases, glossary }, cast) {
  const close = button("Close", () => $("rules").close(), "primary");
  const text = html(
    "div",
    { class: "scroll", tabindex: 0, autofocus: true },
    html("p", {}, about),
    html("p", {}, winning),
    cast?.hasAims && [html("h3", {}, "This mission"), html("p", {}, missions)],
    cast?.hasAims && html("div", { class: "aims" }, waysToWin(cast)),
    cast?.scenario.fog && [html("h3", {}, "Fog of war"), html("p", {}, fog)],
    html("h3", {}, "The phases"),
    terms(Object.values(phases).map((phase) => [phase.title, phase.about])),
    html("h3", {}, "Terms"),
    terms(Object.entries(glossary)),
    html("h3", {}, "Keys"),
    terms(Object.entries(KEYS)),
    html("p", { class: "faint" }, "The whole rule book is docs/rules.md in HexWar's manual."),
  );
  fill(
    $("rules"),
    html("h2", {}, joined("Rules", title)),
    text,
    html("div", { class: "buttons" }, html("span", { class: "gap" }), close),
  );
  $("rules").showModal();
}
