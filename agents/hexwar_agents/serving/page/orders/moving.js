// Moving and turning.
import { button, html } from "../dom.js";
import { FACES, distance, neighbour } from "../map/hexes.js";
import { counted } from "../words.js";
import { figureLines, listed } from "./parts.js";

export function movement(match, unit, [stay, ...moves]) {
  const { board } = match;
  const choices = moves.map((option) => {
    const { to } = option.action;
    return {
      kind: "move",
      at: to,
      words: `Move to ${to.join(", ")}${option.shot ? ", with a shot" : ""}`,
      marked: option.shot,
      choose: () => match.act(option.action),
      preview: (on) => (on ? match.showArcs({ ...unit, at: to }) : match.showArcs()),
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
