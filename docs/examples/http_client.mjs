// Plays a whole battle against a HexWar bot over HTTP. It needs Node 18 or later, and no package.
//
//   hexwar serve &
//   node http_client.mjs http://127.0.0.1:8000 skirmish
const [server = "http://127.0.0.1:8000", scenario = "duel"] = process.argv.slice(2);

async function post(path, message) {
  const response = await fetch(`${server}/v1${path}`, { method: "POST", body: JSON.stringify(message) });
  const reply = await response.json();
  if (reply.error) throw new Error(reply.error.message);
  return reply;
}

// Your player's choice goes here. This one hurts the enemy if it can, and otherwise makes for the objective.
function choose(legal) {
  const worth = ({ action, features: f }) =>
    4 * f.damage +
    (action.kind === "movement" ? -2 * f.objective_distance : f.damage_potential + (f.amount ?? f.acts));
  return legal.reduce((best, option) => (worth(option) > worth(best) ? option : best)).action;
}

let state = await post("/battles", { scenario, players: [null, "tactician"], seed: 1 });
for (;;) {
  for (const step of state.steps) for (const event of step.events) console.log(event.words);
  if (state.awaiting === "nothing") break;
  const { battle, revision } = state;
  state =
    state.awaiting === "action"
      ? await post(`/battles/${battle}/actions`, { revision, action: choose(state.legal) })
      : await post(`/battles/${battle}/advance`, { revision }); // a slow bot has more to play
}
