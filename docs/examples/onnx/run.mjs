// Runs a bot's network on recorded observations, with no Python, and compares its choices with those recorded.
//
//   npm install --ignore-scripts
//   python record.py runs/a/bot.onnx skirmish .
//   node run.mjs bot.onnx observations.json
import { readFileSync } from "node:fs";

// Otherwise ONNX Runtime reports to Microsoft and keeps a device id. A plain `import` would run before this line.
process.env.ORT_DISABLE_TELEMETRY = "1";
const { InferenceSession, Tensor } = await import("onnxruntime-node");

const [botFile, recordingFile] = process.argv.slice(2);
const { columns, wanted, decisions } = JSON.parse(readFileSync(recordingFile, "utf8"));
const session = await InferenceSession.create(botFile, { intraOpNumThreads: 1 });

// A bot reads its columns by name, so that it still plays when later versions add some.
function table(key, rows, shape) {
  const places = wanted[key].map((name) => columns[key].indexOf(name));
  const values = rows.flatMap((row) => places.map((place) => row[place]));
  return new Tensor("float32", Float32Array.from(values), [...shape, places.length]);
}

let same = 0;
for (const { observation, chosen } of decisions) {
  const { battle, units, abilities, options, action_mask } = observation;
  const legal = action_mask.flatMap((allowed, action) => (allowed ? [action] : []));
  const { logits } = await session.run({
    battle: table("battle", [battle], [1]),
    units: table("units", units, [1, units.length]),
    abilities: table("abilities", abilities, [1, abilities.length]),
    options: table(
      "options",
      legal.map((action) => options[action]),
      [legal.length],
    ),
    owners: new Tensor("int64", new BigInt64Array(legal.length), [legal.length]), // all of battle 0
  });
  const tie = 1e-4; // two builds of onnxruntime may round differently
  if (logits.data[legal.indexOf(chosen)] >= Math.max(...logits.data) - tie) same += 1;
}
console.log(`${same} of ${decisions.length} choices are the same`);
process.exitCode = same === decisions.length ? 0 : 1;
