// The result of a battle.
import { button, complain, html } from "../dom.js";
import { counted } from "../words.js";

export function ending(match) {
  const { cast, players } = match;
  const { winner, score, units } = match.position;
  const left = (side) =>
    units.filter((unit) => unit.alive && unit.side === side && unit.kind !== "missile").length;
  const outcome =
    players.includes("you") && winner != null && (players[winner] === "you" ? "Victory! " : "Defeat. ");
  return {
    title: [outcome, match.verdict()],
    help: match.state.briefing.help,
    body: [0, 1].map((side) =>
      html(
        "p",
        { class: "ends" },
        cast.sideTag(side),
        html("span", {}, `${counted(score[side], "point")}, ${counted(left(side), "unit")} left`),
      ),
    ),
    buttons: [
      button("Review the battle", () => match.review().catch(complain)),
      button("Play again", () => match.app.setup.open(), "primary default"),
    ],
  };
}
