// Uses every method as a game would, with no cast. It is compiled, for either game, and never run.
import { HexWarError, load } from "./dist/hexwar.mjs";
import type { Action, BattleEvent, Hex, Phase, Position, Side } from "./dist/hexwar.mjs";

const hexwar = await load({ wasm: new URL("https://game.example/hexwar.wasm"), data: new Uint8Array() });
const [name] = hexwar.scenarios;
const scenario = hexwar.scenario(name);
const battle = hexwar.battle(name, { seed: 1n, dice: [7] });
const standing: [string, number, Phase, number, boolean, Side | null, Side | undefined] = [
  hexwar.ruleset + hexwar.version, battle.round, battle.phase, battle.score[1], battle.over, battle.winner, battle.decision?.side,
];

const position = battle.position();
const hexes: Hex[] = [...position.units.map((unit) => unit.at), ...scenario.objectives.map((objective) => objective.at)];
const figures: number[] = position.units.map((unit) => unit.health / unit.full_health + position.score[unit.side]);
const facts: [string, string] = [position.map[0], scenario.units[position.units[0].type].kind + scenario.terrain.open.symbol];

for (const action of battle.legalActions()) {
  if (action.kind === "movement") hexes.push(action.to);
  if (action.kind === "targeting" && action.weapon !== null) action.weapon.toUpperCase();
}
const holdFire: Action = { kind: "targeting", unit: "ace" };
const events: BattleEvent[] = [...battle.events, ...battle.apply(holdFire, { dice: [] })];
for (const event of events) if (event.event === "moved") hexes.push(...event.path);
battle.apply(battle.decide(hexwar.bots[0], { simulations: 8, milliseconds: 5 }));

const written: Position = { scenario: name, phase: battle.phase, units: [{ name: "ace", at: [1, 2] }] };
hexwar.decide(written, "veteran", { seed: 1, simulations: 8 })?.kind;
hexwar.fromPosition(position, { seed: 1 });
try {
  hexwar.fromSaved(battle.save());
} catch (error) {
  if (error instanceof HexWarError && error.code === "dice_needed") [error.field, error.roll?.sides, error.events?.length];
}

// @ts-expect-error: it was not exported
battle.decide("nobody");
// @ts-expect-error: a seed goes in the options
hexwar.battle(name, 1);
// @ts-expect-error: a misspelt budget
battle.decide("champion", { millisecond: 5 });
// @ts-expect-error: a move needs a hex
battle.apply({ kind: "movement", unit: "ace" });
// @ts-expect-error: there is none once the battle is over
position.decision.side;
