// What the player is asked next. Each kind of decision gives the panel's parts, and the choices on the map.
import { button, html } from "../dom.js";
import { showRules } from "../rules.js";
import { activation } from "./activation.js";
import { allocation } from "./allocation.js";
import { melee, targeting } from "./attacks.js";
import { ending } from "./ending.js";
import { listing } from "./listing.js";
import { deployment, facing, movement } from "./moving.js";
import { lessonTip, passedOver } from "./notices.js";
import { roll } from "./rolls.js";

const DECISIONS = { deployment, allocation, movement, facing, targeting, melee, activation };

export async function ordersFor(match) {
  const { awaiting } = match.state;
  const undo = button("Undo", () => match.undo(), "aid", {
    disabled: !match.canUndo,
    title: "Take back an order until a die is rolled, or a roll that you typed (U)",
  });
  if (awaiting === "nothing") return { ...ending(match), aids: match.canUndo && undo };
  if (awaiting === "roll") return { ...roll(match), aids: undo };
  return awaiting === "opponent" ? handOver(match) : decision(match, undo);
}

/** Under fog, a player first sees what came of the last order. */
function handOver(match) {
  const next = 1 - match.state.seat;
  return {
    title: [match.cast.sideTag(next), " is to play"],
    help: "The screen is covered while you change places.",
    buttons: button(`Hand over to ${match.cast.side(next)}`, () => match.handOver(), "primary default"),
  };
}

async function decision(match, undo) {
  const { cast, counsel } = match;
  const { legal, briefing, position } = match.state;
  const options = legal.map(({ action, words }, number) => ({
    action,
    words,
    ...briefing.prospects[number],
  }));
  const acting = match.unit(position.decision.unit);
  const ask = Object.hasOwn(DECISIONS, position.decision.kind) ? DECISIONS[position.decision.kind] : listing;
  const orders = { unit: acting, ...(await ask(match, acting, options)) };
  const cautions = briefing.cautions[orders.unit?.name] ?? [];
  const advised = (words, run, title) => counsel.bot && button(words, run, "aid", { title });
  return {
    ...orders,
    notices: [lessonTip(match), passedOver(match)],
    help: [briefing.help, " ", button("Rules", () => showRules(cast.primer, cast), "link", { tabindex: -1 })],
    body: [cautions.map((words) => html("p", { class: "warning" }, cast.sentence(words, {}))), orders.body],
    aids: [
      advised(orders.suggest ? "Suggest" : "Hint", () => counsel.hint(), `Ask ${counsel.bot} (H)`),
      advised("Autoplay", () => match.delegate(), `Let ${counsel.bot} finish this phase for you (A)`),
      undo,
    ],
  };
}
