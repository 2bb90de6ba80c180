// Picking the next model to act, and what it does first.
import { button, classes, html } from "../dom.js";
import { counted } from "../words.js";

export function activation(match, _, [end, ...options]) {
  const picks = [...new Set(options.map(({ action }) => action.unit))];
  const unit = match.unit(picks.includes(match.picked) ? match.picked : picks[0]);
  const [move, shoot] = options.filter(({ action }) => action.unit === unit.name);
  const way = (option, words, note) =>
    html(
      "button",
      { class: classes("option big", option === move && "default"), onclick: () => match.act(option.action) },
      html("b", {}, words),
      html("small", {}, note),
    );
  const next = (by) => picks.at((picks.indexOf(unit.name) + by) % picks.length);
  return {
    unit,
    picks,
    title: "Activate",
    body: html(
      "div",
      { class: "list" },
      way(move, "Move, then shoot", `up to ${counted(match.cast.design(unit).move, "hex", "hexes")}`),
      way(shoot, "Shoot, then move", shoot.shot ? "it has a shot from here" : "no target from here"),
      html(
        "small",
        {},
        picks.length > 1 ? `${picks.length} models are yet to act.` : "It is the last to act.",
      ),
    ),
    buttons: button("End the turn", () => match.act(end.action), "pass", {
      title: "Leave the other models unused, and go on to hand to hand",
    }),
    choices: picks.map((name) => ({
      kind: "pick",
      unit: match.unit(name),
      words: `Pick ${match.cast.name(name)}`,
      marked: name === unit.name,
      choose: () => match.select(name),
    })),
    steer: (across) => across !== 0 && (match.select(next(across)), true),
  };
}
