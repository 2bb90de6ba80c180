// A bot for either game, in Node. HexWar writes a line of JSON, and it answers with one.
//
//   hexwar match "cmd:node node_bot.mjs" random --games 20
import { createInterface } from "node:readline";

// Each legal action comes with the facts about it. `request.position` has the whole battle, if you want more.
const worth = ({ action, features: f }) =>
  4 * f.damage +
  (action.kind === "movement" ? -2 * f.objective_distance : f.damage_potential + (f.amount ?? f.acts));

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  const reply = { id: request.id }; // which is all that `hello` needs
  if (request.type === "decide") {
    reply.action = request.legal.reduce((best, option) =>
      worth(option) > worth(best) ? option : best,
    ).action;
  }
  console.log(JSON.stringify(reply)); // log anything else with console.error
}
