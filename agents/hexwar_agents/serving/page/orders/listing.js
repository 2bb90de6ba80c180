// A kind of decision that only a package's game has: its options in the server's words.
import { button, html } from "../dom.js";
import { capital, percent, spoken } from "../words.js";
import { figureLines, listed } from "./parts.js";

export function listing(match, acting, [least, ...others]) {
  const { cast } = match;
  const best = others.reduce((one, other) => ((other.harm ?? 0) > (one.harm ?? 0) ? other : one));
  const told = ({ action, words }) =>
    cast.sentence(capital(acting ? words.replace(`${acting.name}: `, "") : words), action);
  const choices = others.map((option) => {
    const { action, chance } = option;
    const aimed = action.target ? [[action.unit, action.target, "aim"]] : [];
    return {
      ...option,
      kind: action.target ? "target" : "pick",
      unit: match.unit(action.target ?? (acting ? null : action.unit)),
      label: chance != null && percent(chance),
      isDefault: option === best,
      choose: () => match.act(action),
      preview: (on) => match.board.showLines(on ? aimed : []),
      tip: () => [html("p", {}, told(option)), figureLines(option)],
    };
  });
  const row = (choice) =>
    listed(
      choice,
      html("span", {}, told(choice)),
      choice.label && html("b", { class: "odds" }, choice.label),
    );
  return {
    title: capital(spoken(least.action.kind)) + (acting ? ":" : ""),
    body: html("div", { class: "list" }, choices.map(row)),
    buttons: button(told(least), () => match.act(least.action), "pass"),
    choices: choices.filter(({ unit }) => unit),
  };
}
