// Checks of hexwar.mjs, run beside an export of the mech game in dist.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import test from "node:test";

import { HexWarError, load } from "./dist/hexwar.mjs";

const hexwar = await load();
const [wasm, data] = ["wasm", "data"].map((ending) => readFileSync(`dist/hexwar.${ending}`));
const step = (battle) => battle.apply(battle.decide("easy")); // its slips use the battle's generator
const opening = (each) => each.battle("duel", { seed: 1 }).save();

function refusal(call) {
  try {
    call();
  } catch (error) {
    assert.ok(error instanceof HexWarError && error instanceof Error, error);
    return error;
  }
  assert.fail("it was not refused");
}

test("more battles than are kept open play as each does alone", () => {
  const alone = ["duel", "fleet", "hazard"].map((name) => hexwar.battle(name, { seed: 4 }));
  const crowd = Array.from({ length: 130 }, (_, seed) => hexwar.battle("duel", { seed }));
  const among = alone.map((battle) => hexwar.battle(battle.position().scenario, { seed: 4 }));
  for (const battle of alone) while (!battle.over) step(battle);
  while (among.some((battle) => !battle.over)) {
    for (const battle of crowd) battle.legalActions(); // which closes the three
    for (const battle of among) for (let steps = 0; steps < 11 && !battle.over; steps++) step(battle);
  }
  for (const battle of crowd) battle.legalActions();
  assert.deepEqual(among.map((battle) => [battle.events, battle.save()]), alone.map((battle) => [battle.events, battle.save()]));
});

test("dropped battles never fill the library", () => {
  const first = hexwar.battle("duel", { seed: 1 });
  for (let seed = 0; seed < 17000; seed++) hexwar.battle("duel", { seed });
  assert.equal(first.save(), opening(hexwar));
});

test("an error has a code, a field and a message, and changes nothing", () => {
  const battle = hexwar.battle("duel", { seed: 1 });
  const [before, events] = [battle.save(), battle.events.length];
  const cases = [
    [() => battle.apply({ ...battle.legalActions()[0], charges: 99 }), "illegal", "action"],
    [() => battle.apply(), "invalid", "action"],
    [() => battle.decide("né 🙂"), "invalid", "bot", /'né 🙂'.*champion/],
    [() => battle.decide("champion", { milliseconds: 16.7 }), "invalid", "milliseconds", /whole number/],
    [() => battle.decide("champion", { simulations: "many" }), "invalid", "simulations"],
    [() => battle.decide("champion", { millisecond: 5 }), "invalid", "millisecond", /unknown option.*milliseconds/],
    [() => battle.apply(battle.legalActions()[0], { rolls: [7] }), "invalid", "rolls"],
    [() => hexwar.decide(battle.position(), "easy", { sead: 1 }), "invalid", "sead"],
    [() => hexwar.battle("duel", 1), "invalid", "options", /seed, dice/],
    [() => hexwar.battle("x".repeat(200000)), "invalid", "scenario"],
    [() => hexwar.fromPosition({ ...battle.position(), round: 0 }), "invalid", "position.round"],
    [() => hexwar.fromSaved(before.slice(0, -9)), "invalid", "saved"],
    [() => hexwar.fromSaved(null), "invalid", "saved"],
    ...[-1, 0.5, NaN, "1", 2n ** 63n, 2n ** 64n + 1n].map((seed) => [() => hexwar.battle("duel", { seed }), "invalid", "seed"]),
  ];
  for (const [call, code, field, message = /./] of cases) {
    const error = refusal(call);
    assert.deepEqual([error.name, error.code, error.field], ["HexWarError", code, field], String(call));
    assert.ok(error.message.startsWith(`${field}: `));
    assert.match(error.message, message);
  }
  assert.deepEqual([battle.save(), battle.events.length], [before, events]);
});

test("dice that run out describe the next roll, and the events before it", () => {
  const { code, roll } = refusal(() => hexwar.battle("duel", { dice: [12] }));
  assert.deepEqual([code, roll], ["dice_needed", { purpose: "initiative", unit: "blue-lancer-1", dice: 2, sides: 6 }]);
  const battle = hexwar.battle("duel", { seed: 1 });
  for (;;) {
    const [action, copy] = [battle.decide("tactician"), hexwar.fromSaved(battle.save())];
    const events = battle.apply(action);
    const hit = events.findIndex((event) => event.event === "attack");
    if (hit < 0 || !events[hit].hit) continue;
    const error = refusal(() => copy.apply(action, { dice: [events[hit].roll] }));
    assert.deepEqual([error.roll.purpose, error.events], ["location", events.slice(0, hit + 1)]);
    break;
  }
});

test("under fog, a side is told only of the enemies in its view", () => {
  const battle = hexwar.battle("ambush", { seed: 1 });
  const enemies = (position) => position.units.filter(({ side }) => side === 1);
  assert.ok(enemies(battle.view(0)).some(({ seen }) => !seen));
  while (!battle.over) step(battle);
  const paths = (events) => events.filter(({ path, unit }) => path && unit.startsWith("ambushers"));
  const hexes = (events) => paths(events).flatMap(({ path }) => path).length;
  assert.ok(paths(battle.told(0)).length < paths(battle.events).length);
  assert.ok(hexes(battle.told(0)) > 0);
  assert.equal(hexes(battle.told(1)), hexes(battle.events));
  assert.ok(battle.told(0).every((event) => !("told" in event)));
  for (const call of [() => battle.view(), () => battle.view(2), () => battle.told("0")]) {
    assert.equal(refusal(call).field, "side");
  }
});

test("a number and a bigint are the same seed, and no seed is a fresh one", () => {
  assert.equal(hexwar.battle("duel", { seed: 1n }).save(), opening(hexwar));
  assert.notEqual(hexwar.battle("duel").save(), hexwar.battle("duel").save());
});

test("a save loads as text, or parsed", () => {
  const saved = opening(hexwar);
  for (const form of [saved, JSON.parse(saved)]) assert.equal(hexwar.fromSaved(form).save(), saved);
});

test("load takes bytes, paths and URLs, and says which file is wrong", async () => {
  const files = { "/wasm": wasm, "/data": data, "/page": "<!doctype html>" };
  const server = createServer(({ url }, reply) => reply.writeHead(files[url] ? 200 : 404).end(files[url]));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const site = `http://127.0.0.1:${server.address().port}`;
  const padded = Buffer.concat([Buffer.alloc(3), data, Buffer.alloc(5)]);
  try {
    for (const sources of [
      { wasm, data },
      { wasm: new Uint8Array(wasm).buffer, data: new DataView(padded.buffer, padded.byteOffset + 3, data.length) },
      { wasm: `${site}/wasm`, data: new URL(`${site}/data`) },
      { wasm: "dist/hexwar.wasm", data: new URL("dist/hexwar.data", import.meta.url).href },
    ]) {
      assert.equal(opening(await load(sources)), opening(hexwar));
    }
    await assert.rejects(load({ data: `${site}/gone` }), { code: "bad_data", message: /gone gave status 404/ });
    await assert.rejects(load({ wasm: `${site}/page` }), { code: "bad_data", field: "wasm" });
    for (const wrong of [`${site}/page`, data.subarray(0, 5000), new Uint8Array()]) {
      await assert.rejects(load({ data: wrong }), { code: "bad_data" });
    }
  } finally {
    server.close();
    server.closeAllConnections();
  }
});
