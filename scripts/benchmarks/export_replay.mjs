// Makes the calls of a script that export_calls.py wrote, straight on the WebAssembly module, once:
// node export_replay.mjs WASM FUNCTIONS SCRIPT REPLIES. FUNCTIONS is JSON: each one's name, and which of its
// arguments are addresses.
import { readFileSync, writeFileSync } from "node:fs";

const [NUMBER, TEXT, HANDLE, RESULT, LAST] = [0, 1, 2, 3, 4];
const [wasm, table, scriptFile, repliesFile] = process.argv.slice(2);
const env = { now: () => performance.now() };
const engine = (await WebAssembly.instantiate(readFileSync(wasm), { env })).instance.exports;
const [functions, script, replies] = [JSON.parse(table), readFileSync(scriptFile), []];
const [handles, texts, ...rooms] = [2 ** 18, 2 ** 28, 2 ** 23, 2 ** 23].map((size) =>
  Number(engine.allocate(BigInt(size))),
);

let at = 0;
let memory = Buffer.from(engine.memory.buffer);
const next = () => script.readBigInt64LE((at += 8) - 8);

while (at < script.length) {
  const [[name, ...isAddress], capacity, count] = [functions[next()], Number(next()), next()];
  const [reply, last] = rooms.reverse();
  const passed = [];
  for (let free = texts; passed.length < count; ) {
    const [kind, long] = [Number(next()), next()];
    const value = Number(long);
    if (kind === NUMBER) passed.push(isAddress[passed.length] ? value : long);
    if (kind === HANDLE) passed.push(memory.readBigInt64LE(handles + 8 * value));
    if (kind === RESULT) passed.push(handles + 8 * value);
    if (kind === LAST) passed.push(last);
    if (kind === TEXT) {
      passed.push(free);
      free += script.copy(memory, free, at, (at += value));
    }
  }
  const code = engine[name](...passed, capacity < 0 ? 0 : reply, BigInt(Math.abs(capacity)));
  if (memory.buffer !== engine.memory.buffer) memory = Buffer.from(engine.memory.buffer);
  replies.push(Buffer.from(`${code}${capacity > 0 ? memory.latin1Slice(reply, memory.indexOf(0, reply)) : ""}\n`, "latin1"));
}
writeFileSync(repliesFile, Buffer.concat(replies));
