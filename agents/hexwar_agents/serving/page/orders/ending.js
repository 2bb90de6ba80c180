// The result of a battle.
import { button, complain, html } from "../dom.js";
import { counted } from "../words.js";

export function ending(match) {
  const { cast, players } = match;
  const { winner, score, units } = match.position;
  const army = (side) => units.filter((unit) => unit.side === side && unit.kind !== "missile");
  const fate = (side) => {
    const out = army(side).filter(({ away }) => away === "left").length;
    const standing = counted(army(side).filter(({ alive }) => alive).length, "unit");
    return out ? `${standing} on the table, ${out} got out` : `${standing} left`;
  };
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
        html("span", {}, `${counted(score[side], "point")}, ${fate(side)}`),
      ),
    ),
    buttons: [
      button("Review the battle", () => match.review().catch(complain)),
      button("Play again", () => match.app.setup.open(), "primary default"),
    ],
  };
}
