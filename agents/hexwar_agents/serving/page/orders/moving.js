// Deploying, moving and turning.
import { button, html } from "../dom.js";
import { FACES, distance, neighbour } from "../map/hexes.js";
import { counted } from "../words.js";
import { figureLines, listed } from "./parts.js";

const toHex = (match, unit, { action }) => ({
  kind: "move",
  at: action.to,
  choose: () => match.act(action),
  preview: (on) => (on ? match.showArcs({ ...unit, at: action.to }) : match.showArcs()),
});

export function movement(match, unit, [stay, ...moves]) {
  const { board } = match;
  const choices = moves.map((option) => {
    const { to } = option.action;
    return {
      ...toHex(match, unit, option),
      words: `Move to ${to.join(", ")}${option.shot ? ", with a shot" : ""}`,
      marked: option.shot,
      tip: () => [
        html("p", {}, html("b", {}, `Move ${counted(distance(unit.at, to), "hex", "hexes")}`)),
        html("p", { class: "faint" }, board.terrainWords(to)),
        figureLines(option),
      ],
    };
  });
  return {
    title: "Move",
    body: [html("h3", {}, `If it stays${stay.shot ? ", it has a shot" : ""}`), figureLines(stay)],
    buttons: button("Stay here", () => match.act(stay.action), "pass default"),
    choices,
    steer: (across, down) => board.choices.steer(unit.at, across, down),
  };
}

export function deployment(match, unit, [stay, ...others]) {
  const { board } = match;
  const choices = others.map((option) => {
    const { to } = option.action;
    return {
      ...toHex(match, unit, option),
      words: `Deploy at ${to.join(", ")}`,
      tip: () => [
        html("p", {}, html("b", {}, "Deploy here")),
        html("p", { class: "faint" }, board.terrainWords(to)),
      ],
    };
  });
  const { length } = match.position.units.filter(
    ({ side, away, arrives }) => side === unit.side && away === "coming" && !arrives,
  );
  return {
    title: "Deploy",
    body: html(
      "small",
      {},
      length ? `${counted(length, "more unit")} to place after it.` : "It is your last to place.",
    ),
    buttons: button("Leave it here", () => match.act(stay.action), "pass default"),
    choices,
    steer: (across, down) => board.choices.steer(unit.at, across, down),
  };
}

export function facing(match, unit, options) {
  const [keep, ...turns] = options.map((option) => {
    const { face } = option.action;
    return {
      kind: "face",
      at: neighbour(unit.at, FACES.indexOf(face)),
      turn: FACES.indexOf(face),
      words: `Face ${face}`,
      marked: face === unit.facing,
      summary: option.summary,
      choose: () => match.act(option.action),
      preview: (on) => (on ? match.showArcs({ ...unit, facing: face }) : match.showArcs()),
      tip: () => [html("p", {}, html("b", {}, `Face ${face}`)), figureLines(option)],
    };
  });
  const fromLeft = ({ turn }) => (turn - keep.turn + 8) % 6;
  const row = (choice) =>
    listed(
      choice,
      html("span", {}, choice === keep ? `Keep ${unit.facing}` : choice.words),
      html("small", {}, choice.summary),
    );
  return {
    title: "Turn",
    body: html("div", { class: "list" }, [keep, ...turns].sort((a, b) => fromLeft(a) - fromLeft(b)).map(row)),
    buttons: button(`Keep facing ${unit.facing}`, keep.choose, "pass default"),
    choices: [keep, ...turns],
  };
}
