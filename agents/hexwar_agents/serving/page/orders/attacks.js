// Shooting, and hand to hand.
import { button, classes, html } from "../dom.js";
import { distance } from "../map/hexes.js";
import { capital, counted, percent, spoken } from "../words.js";
import { figureLines, line, listed } from "./parts.js";

const KEEPS = "A shot that you keep can be fired after turning.";
const NOW_OR_NEVER = "It cannot fire after turning.";

/** A shot, a blow or a charge. */
function attack(match, unit, option, declared) {
  const { action, chance, deed } = option;
  const target = match.unit(action.target);
  const verb = deed ? `${deed} ` : `${capital(spoken(action.weapon))} at `;
  const away = counted(distance(unit.at, target.at), "hex", "hexes");
  return {
    ...option,
    kind: "target",
    unit: target,
    verb,
    label: percent(chance),
    words: verb + match.cast.name(target.name),
    choose: () => match.act(action),
    preview: (on) => {
      match.showWeapon(on ? action.weapon : undefined, unit);
      match.board.showLines([...declared, ...(on ? [[unit.name, target.name, "aim"]] : [])]);
    },
    tip: () => [
      html("p", {}, html("b", {}, verb), match.cast.tag(target.name), `, ${away}`),
      html("p", { class: "faint" }, match.cast.condition(target)),
      figureLines(option),
    ],
  };
}

/** The most harmful first, and that one is the default. */
function attacks(match, unit, options, declared) {
  const choices = options
    .map((option) => attack(match, unit, option, declared))
    .sort((a, b) => b.harm - a.harm);
  choices[0].isDefault = true;
  return choices;
}

function attackButton(match, choice, verb = "") {
  return listed(
    choice,
    html("span", {}, verb, match.cast.tag(choice.unit.name)),
    choice.friendly_fire && html("small", { class: "warning" }, "blast hits your side"),
    choice.kill > 0 && html("small", {}, `${percent(choice.kill)} to destroy`),
    html("b", { class: "odds" }, choice.label),
  );
}

export function targeting(match, unit, [hold, ...shots]) {
  const { cast } = match;
  const { volley = [], fired = {}, first } = match.state.position.decision;
  const declared = volley.map(({ target }) => [unit.name, target, "declared"]);
  const choices = attacks(match, unit, shots, declared);
  const keeping = Object.values(match.state.briefing.shots).some(({ later }) => later !== null);
  const card = ([name, { left, later }]) => {
    const own = choices.filter(({ action }) => action.weapon === name);
    return html(
      "div",
      { class: classes("list", !own.length && "faint") },
      line(html("b", {}, spoken(name)), own.length ? `${counted(left, "shot")} left` : "no target"),
      own.map((choice) => attackButton(match, choice)),
      own.length > 0 && html("small", {}, cast.weaponWords(unit, name)),
      keeping && html("small", { class: classes(!later && "warning") }, later ? KEEPS : NOW_OR_NEVER),
    );
  };
  const stop = Object.values(fired).some(Boolean)
    ? "Stop shooting"
    : first === "shoot"
      ? "Hold fire, move"
      : "Hold fire";
  const aimed = volley.map((shot) => `${spoken(shot.weapon)} at ${cast.name(shot.target)}`);
  return {
    title: "Shoot with",
    body: Object.entries(match.state.briefing.shots).map(card),
    summary: aimed.length > 0 && html("small", {}, `Declared: ${aimed.join(", ")}`),
    buttons: button(
      aimed.length ? `Fire ${counted(aimed.length, "shot")}` : stop,
      () => match.act(hold.action),
      aimed.length ? "primary pass" : "pass",
    ),
    choices: choices.filter((choice) => choice === choices.find((best) => best.unit === choice.unit)),
    lines: declared,
  };
}

export function melee(match, unit, [refrain, ...fights]) {
  const declared = match.position.units
    .filter(({ fight }) => fight)
    .map(({ name, fight }) => [name, fight, "declared"]);
  const choices = attacks(match, unit, fights, declared);
  return {
    title: "Fight with",
    body: html(
      "div",
      { class: "list" },
      choices.map((choice) => attackButton(match, choice, choice.verb)),
    ),
    buttons: button("Do not fight", () => match.act(refrain.action), "pass"),
    choices,
    lines: declared,
  };
}
