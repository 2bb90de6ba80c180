// Plays battles through an export's own module, as a game would: node export_play.mjs MODULE BATTLES PASSES.
// BATTLES is a JSON file of {scenario, seed, bot, actions}. It prints the processor's seconds for each pass.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [module, file, passes] = process.argv.slice(2);
const hexwar = await (await import(pathToFileURL(module))).load();
const battles = JSON.parse(readFileSync(file, "utf8"));

for (let pass = 0; pass < Number(passes); pass++) {
  const began = process.cpuUsage();
  for (const { scenario, seed, bot, actions } of battles) {
    const battle = hexwar.battle(scenario, { seed });
    for (const action of actions) {
      if (bot) battle.decide(bot);
      battle.apply(action);
    }
  }
  const { user, system } = process.cpuUsage(began);
  console.log((user + system) / 1e6);
  await new Promise((resolve) => setImmediate(resolve));
}
