// Typing in a roll of real dice.
import { button, html } from "../dom.js";
import { capital, signed, spoken } from "../words.js";
import { line } from "./parts.js";

export function roll(match) {
  const { purpose, unit, dice, sides, test, events } = match.state.roll;
  const { cast } = match;
  const input = html("input", {
    type: "number",
    class: "default",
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
  const modified = test.modifier ? ` (${test.needed}, with ${signed(test.modifier)})` : "";
  const { last_roll: last } = match.state;
  return {
    unit: match.unit(unit),
    title: `Roll ${dice}d${sides}${unit ? " for" : ""}`,
    help: `${purpose === "location" ? "Where it is hit" : capital(purpose)}. Enter what the dice show, from ${dice} to ${dice * sides}.`,
    body: [
      test.target &&
        html(
          "p",
          {},
          test.weapon ? `${capital(spoken(test.weapon))} at ` : "Against ",
          cast.tag(test.target),
        ),
      test.needed != null && line("It needs", `${test.needed - test.modifier} or more${modified}`),
      html("form", { id: "roll", onsubmit: submit }, input),
      last != null &&
        !match.state.undoable.length &&
        html("small", {}, `Your last roll was ${last}. Undo takes it back.`),
      events.slice(-2).map((event) => html("p", { class: "passed" }, cast.sentence(event.words, event))),
    ],
    buttons: [
      button("Roll for me", () => match.roll(mine())),
      button("Enter", null, "primary", { form: "roll" }),
    ],
  };
}
