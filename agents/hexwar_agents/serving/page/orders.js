// What the player is asked at each kind of decision. Each gives the panel's parts, and the choices on the map.
import { Allocation } from "./allocation.js";
import { button, classes, html } from "./dom.js";
import { FACES, distance, neighbour, same } from "./hexes.js";
import {
  SEQUENCES,
  abilityWords,
  aimWords,
  capital,
  counted,
  joined,
  percent,
  signed,
  spoken,
  weaponWords,
} from "./words.js";

const line = (name, value) => html("p", { class: "ends" }, html("span", {}, name), html("b", {}, value));
const isMech = (match) => match.cast.scenario.ruleset === "mech";
const harm = (match, amount) =>
  isMech(match) ? `${(10 * amount).toFixed(1)} AP` : `${amount.toFixed(2)} models`;

function prospects(match, features) {
  return [
    line("Expected to deal", harm(match, features.damage)),
    line("Expected to take", harm(match, features.threat)),
    features.core_threat > 0 && line("of which on its core", harm(match, features.core_threat)),
    features.hazard > 0 && line("From the terrain", harm(match, features.hazard)),
  ];
}

function allocation(match, unit) {
  const panel = (match.allocation = new Allocation(match, unit, match.habitOf(unit)));
  return {
    title: "Allocate for",
    help: "Each charge is one use in this round. Spent energy is gone, used or not.",
    body: panel.element,
    summary: panel.summary,
    buttons: [
      button("Clear", () => panel.wish(new Map())),
      button("Confirm", () => match.allocate(panel), "primary"),
    ],
  };
}

function movement(match, unit, [stay, ...moves]) {
  const { board, cast } = match;
  const choices = moves.map(({ action, features }) => ({
    kind: "move",
    at: action.to,
    words: `Move to ${action.to.join(", ")}`,
    marked: features.best_damage > 0,
    choose: () => match.act(action),
    preview: (on) => (on ? match.showArcs({ ...unit, at: action.to }) : match.showArcs()),
    tip: () => [
      html("p", {}, html("b", {}, `Move ${counted(distance(unit.at, action.to), "hex", "hexes")}`)),
      html("p", { class: "faint" }, board.terrainWords(action.to)),
      prospects(match, features),
      features.objective_gain > 0 && html("p", { class: "goal" }, "Decides who holds the objective"),
    ],
  }));
  const notes = cast
    .weapons(unit)
    .filter(([, { sequence }]) => ["shoot_first", "stationary"].includes(sequence));
  return {
    title: "Move",
    help: `Pick a lit hex. From one with a cross it has a shot.${unit.facing ? " It keeps its facing until the turning phase." : ""}`,
    body: [
      match.state.position.decision.first === "move" &&
        notes.map(([name]) =>
          html("p", { class: "warning" }, `Its ${spoken(name)} cannot fire after a move.`),
        ),
      html("h3", {}, "If it stays"),
      prospects(match, stay.features),
    ],
    buttons: button("Stay here", () => match.act(stay.action), "pass"),
    choices,
  };
}

function facing(match, unit, options) {
  const choices = options.map(({ action, features }) => ({
    kind: "face",
    at: neighbour(unit.at, FACES.indexOf(action.face)),
    turn: FACES.indexOf(action.face),
    words: `Face ${action.face}`,
    marked: action.face === unit.facing,
    choose: () => match.act(action),
    preview: (on) => (on ? match.showArcs({ ...unit, facing: action.face }) : match.showArcs()),
    tip: () => [html("p", {}, html("b", {}, `Face ${action.face}`)), prospects(match, features)],
  }));
  const round = ({ turn }) => (turn - FACES.indexOf(unit.facing) + 8) % 6;
  return {
    title: "Turn",
    help: "Pick an arrow. This facing lasts until the next round's turning phase; the rear is the weak side.",
    body: html(
      "div",
      { class: "list" },
      choices
        .slice(1)
        .sort((a, b) => round(a) - round(b))
        .map((choice) => {
          const { features } = options[choices.indexOf(choice)];
          return listed(
            choice,
            html("span", {}, choice.words),
            html(
              "small",
              {},
              `deals ${(10 * features.damage).toFixed(1)} · its core takes ${harm(match, features.core_threat)}`,
            ),
          );
        }),
    ),
    buttons: button(`Keep facing ${unit.facing}`, choices[0].choose, "pass"),
    choices,
  };
}

function listed({ choose, preview }, ...content) {
  const hovering = { onpointerenter: () => preview(true), onpointerleave: () => preview(false) };
  return html("button", { class: "option", onclick: choose, ...hovering }, content);
}

/** A shot, a blow or a charge. */
function attack(match, unit, { action, features }, declared) {
  const target = match.unit(action.target);
  const weapon = new Map(match.cast.abilities(unit)).get(action.weapon);
  const charging = features.charge_chance < 1 || (!weapon && distance(unit.at, target.at) > 1);
  const verb = weapon ? `${capital(spoken(action.weapon))} at ` : charging ? "Charge " : "Strike ";
  const chance = features.hit_chance * (weapon ? 1 : features.charge_chance);
  return {
    kind: "target",
    unit: target,
    action,
    features,
    verb,
    label: percent(chance),
    words: verb + match.cast.name(target.name),
    choose: () => match.act(action),
    preview: (on) => {
      match.showWeapon(on ? weapon : undefined, unit);
      match.board.showLines([...declared, ...(on ? [[unit.name, target.name, "aim"]] : [])]);
    },
    tip: () => [
      html("p", {}, html("b", {}, verb), match.cast.tag(target.name)),
      html(
        "p",
        { class: "faint" },
        joined(
          counted(distance(unit.at, target.at), "hex", "hexes"),
          target.full_health > 1 &&
            `${target.health} of ${target.full_health} ${isMech(match) ? "AP" : "wounds"}`,
        ),
      ),
      !weapon && charging && line("The charge arrives", percent(features.charge_chance)),
      line("Chance to hit", percent(features.hit_chance)),
      isMech(match) && line("Expected damage", harm(match, features.damage)),
      features.absorbed > 0 && line("of which shields take", harm(match, features.absorbed)),
      features.kill_chance > 0 && line("Chance to destroy it", percent(features.kill_chance)),
    ],
  };
}

function attackButton(match, choice, verb = "") {
  const kills =
    choice.features.kill_chance > 0 &&
    html("small", {}, `${percent(choice.features.kill_chance)} to destroy`);
  return listed(
    choice,
    html("span", {}, verb, match.cast.tag(choice.unit.name)),
    kills,
    html("b", { class: "odds" }, choice.label),
  );
}

function targeting(match, unit, [hold, ...shots]) {
  const { volley = [], fired = {}, first } = match.state.position.decision;
  const declared = volley.map(({ target }) => [unit.name, target, "declared"]);
  const attacks = shots
    .map((option) => attack(match, unit, option, declared))
    .sort((a, b) => b.features.damage - a.features.damage);
  const card = ([name, weapon]) => {
    const own = attacks.filter(({ action }) => action.weapon === name);
    const left = isMech(match)
      ? unit.abilities[name].charges - volley.filter((shot) => shot.weapon === name).length
      : weapon.shots - fired[name];
    const about = isMech(match) ? joined(abilityWords(weapon), aimWords(weapon)) : weaponWords(weapon);
    return (
      left > 0 &&
      html(
        "div",
        { class: classes("list", !own.length && "faint") },
        html(
          "p",
          { class: "ends" },
          html("b", {}, spoken(name)),
          html("span", {}, own.length ? `${counted(left, "shot")} left` : "no target"),
        ),
        own.length > 0 && html("small", {}, about),
        own.map((choice) => attackButton(match, choice)),
      )
    );
  };
  const keeps =
    match.state.position.phase === "first_shooting"
      ? " Charges that you keep can fire after turning, free of this recoil."
      : "";
  const stop = Object.values(fired).some(Boolean)
    ? "Stop shooting"
    : first === "shoot"
      ? "Hold fire, and move"
      : "Hold fire";
  return {
    title: "Shoot with",
    help: isMech(match)
      ? `Pick a target for each shot; then they all roll.${keeps}`
      : "Pick a target. Each shot is rolled at once.",
    body: match.cast.weapons(unit).map(card),
    summary:
      volley.length > 0 &&
      html(
        "small",
        {},
        `Declared: ${volley.map((shot) => `${spoken(shot.weapon)} at ${match.cast.name(shot.target)}`).join(", ")}`,
      ),
    buttons: button(
      volley.length ? `Fire ${counted(volley.length, "shot")}` : stop,
      () => match.act(hold.action),
      volley.length ? "primary pass" : "pass",
    ),
    choices: attacks.filter((choice) => choice === attacks.find((best) => best.unit === choice.unit)),
    lines: declared,
  };
}

function melee(match, unit, [refrain, ...fights]) {
  const declared = match.state.position.units
    .filter(({ fight }) => fight)
    .map(({ name, fight }) => [name, fight, "declared"]);
  const choices = fights.map((option) => attack(match, unit, option, declared));
  return {
    title: "Fight with",
    help: "Pick an enemy. All fights are declared first, then rolled. A charge that falls short does not move.",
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

function activation(match, _, [end, ...options]) {
  const waiting = [...new Set(options.map(({ action }) => action.unit))];
  const unit = match.unit(waiting.includes(match.picked) ? match.picked : waiting[0]);
  const [move, shoot] = options.filter(({ action }) => action.unit === unit.name);
  const notes = match.cast.weapons(unit).filter(([, { sequence }]) => SEQUENCES[sequence]);
  const way = ({ action }, words, note) =>
    html(
      "button",
      { class: "option big", onclick: () => match.act(action) },
      html("b", {}, words),
      html("small", {}, note),
    );
  return {
    unit,
    title: "Activate",
    help:
      waiting.length > 1
        ? `Or pick one of the ringed models: ${waiting.length} are yet to act.`
        : "It is the last that is yet to act.",
    body: [
      html(
        "div",
        { class: "list" },
        way(move, "Move, then shoot", `up to ${counted(match.cast.design(unit).move, "hex", "hexes")}`),
        way(
          shoot,
          "Shoot, then move",
          shoot.features.best_damage > 0 ? "it has a shot from here" : "no target from here",
        ),
      ),
      unit.engaged &&
        html(
          "p",
          { class: "warning" },
          "It is engaged: it cannot shoot, and if it moves away it cannot charge.",
        ),
      notes.map(([name, { sequence }]) =>
        html("p", { class: "faint" }, `${capital(spoken(name))}: ${SEQUENCES[sequence]}.`),
      ),
    ],
    buttons: button("End the turn", () => match.act(end.action), "pass", {
      title: "Leave the other models unused, and go on to hand to hand",
    }),
    choices: waiting.map((name) => ({
      kind: "pick",
      unit: match.unit(name),
      words: `Pick ${match.cast.name(name)}`,
      marked: same(match.unit(name).at, unit.at),
      choose: () => match.select(name),
    })),
  };
}

export function rollOrders(match) {
  const { purpose, unit, dice, sides, test, events } = match.state.roll;
  const { cast } = match;
  const input = html("input", {
    type: "number",
    min: dice,
    max: dice * sides,
    step: 1,
    required: true,
    inputmode: "numeric",
    "aria-label": "Total rolled",
  });
  const submit = (event) => {
    event.preventDefault();
    match.roll(input.valueAsNumber);
  };
  const mine = () =>
    Array.from({ length: dice }, () => 1 + Math.floor(Math.random() * sides)).reduce((a, b) => a + b);
  queueMicrotask(() => input.focus({ preventScroll: true }));
  return {
    unit: match.unit(unit),
    title: `Roll ${dice}d${sides}${unit ? " for" : ""}`,
    help: `${purpose === "location" ? "Where it is hit" : capital(purpose)}. Enter what the dice show, from ${dice} to ${dice * sides}.`,
    body: [
      events.slice(-3).map((event) => html("p", { class: "faint" }, cast.sentence(event.words, event))),
      test.target &&
        html(
          "p",
          {},
          test.weapon ? `${capital(spoken(test.weapon))} at ` : "Against ",
          cast.tag(test.target),
        ),
      test.needed != null &&
        line(
          "It needs",
          `${test.needed - test.modifier} or more${test.modifier ? ` (${test.needed}, with ${signed(test.modifier)})` : ""}`,
        ),
      html("form", { id: "roll", onsubmit: submit }, input),
    ],
    buttons: [
      button("Roll for me", () => match.roll(mine())),
      button("Enter", null, "primary", { form: "roll" }),
    ],
  };
}

export const ORDERS = { allocation, movement, facing, targeting, melee, activation };
