// You against a bot, in either of HexWar's games. All that you may do comes from `legalActions()`.
import { Board, colourOf, same } from "./board.mjs";
import { load } from "./dist/hexwar.mjs";
import { BRIEFING, EVENTS, LABELS, PROMPTS, aboutTerrain, aboutUnit, spaced } from "./words.mjs";

const YOU = 0;
const SAVE = `hexwar ${location.pathname}`;
const PAUSES = { moved: 450, attack: 650, save: 350, damage: 450, destroyed: 450, objective: 600 }; // milliseconds
const $ = (selector) => document.querySelector(selector);
const make = (tag, textContent, more) => Object.assign(document.createElement(tag), { textContent }, more);
const [canvas, form] = [$("canvas"), $("form")];
const worker = new Worker(new URL("worker.mjs", import.meta.url), { type: "module" });
let hexwar, current; // the battle on the screen

function ask(prompt, buttons = []) {
  $("#prompt").textContent = prompt;
  $("#choices").replaceChildren(...buttons);
}

function askBot(position, bot) {
  return new Promise((resolve, reject) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => (data.error ? reject(new Error(data.error)) : resolve(data.action));
    worker.postMessage({ position, bot }, [port2]);
  });
}

// An action is picked on the map if it names a hex, a target, or a unit to activate. The rest are buttons.
// Resolves to null if the player leaves the choice to the bot.
function askPlayer({ battle, board }, { decision, units }) {
  const actions = battle.legalActions();
  const unitNamed = (name) => units.find((unit) => unit.name === name);
  const whom = (action) => action.target ?? (decision.unit ? null : action.unit);
  const hexOf = (action) => action.to ?? unitNamed(whom(action))?.at;
  return new Promise((resolve) => {
    const button = (action) => make("button", LABELS[action.kind](action), { onclick: () => resolve(action) });
    const leave = make("button", "Choose for me", { className: "quiet", onclick: () => resolve(null) });
    const offer = (prompt, choices, active) => {
      ask(prompt, [...choices.map(button), leave]);
      board.draw(units, { offered: actions.map(hexOf).filter(Boolean), active });
    };
    const offerAll = () => {
      const choices = actions.filter((action, index) => index === 0 || !hexOf(action));
      offer(PROMPTS[decision.kind](decision, unitNamed(decision.unit)), choices, decision.unit);
    };
    canvas.onclick = (click) => {
      const tile = board.tileUnder(click);
      const here = actions.filter((action) => tile && same(hexOf(action), tile.at));
      if (here.length === 0) offerAll();
      else if (here.length === 1) resolve(here[0]);
      else offer(`${decision.unit ?? whom(here[0])}: which order?`, here, whom(here[0]));
    };
    offerAll();
  });
}

function log(event, units) {
  const side = event.side ?? units.find((unit) => unit.name === event.unit)?.side;
  if (EVENTS[event.event]) $("#log").prepend(make("li", EVENTS[event.event](event), { className: `side-${side}` }));
}

// Plays events over `units` as they stood before, and keeps those up to date on the way.
async function animate(game, events, units) {
  for (const event of events) {
    if (game !== current) return;
    log(event, units);
    const pause = matchMedia("(prefers-reduced-motion)").matches ? 0 : (PAUSES[event.event] ?? 0);
    for (let start = performance.now(), share = 0; pause && share < 1 && game === current; ) {
      game.board.draw(units, { event, share });
      await new Promise(requestAnimationFrame);
      share = (performance.now() - start) / pause;
    }
    const unit = units.find((unit) => unit.name === event.unit);
    if (event.event === "moved") unit.at = event.path.at(-1);
    if (event.event === "damage") unit.health -= event.amount;
    if (event.event === "destroyed") unit.alive = false;
  }
}

function show({ battle, board, scenario, bot }, { units, score, round, phase, decision }) {
  score.forEach((points, side) => ($(`#score-${side}`).textContent = points));
  $("#opponent").textContent = bot;
  $("#round").textContent = `Round ${round} of ${scenario.rounds}`;
  $("#phase").textContent = battle.over ? "the end" : spaced(phase);
  board.draw(units, { active: decision?.unit });
  canvas.onpointermove = canvas.onpointerdown = (pointer) => {
    const tile = board.tileUnder(pointer);
    if (!tile) return;
    const here = units.filter((unit) => unit.alive && same(unit.at, tile.at));
    const lines = here.map((unit) => aboutUnit(unit, scenario.units[unit.type]));
    $("#about").textContent = [...lines, `Terrain: ${aboutTerrain(tile.name, tile.terrain)}.`].join(" ");
  };
}

async function play(battle, bot) {
  const opening = battle.position();
  const scenario = hexwar.scenario(opening.scenario);
  const board = new Board(canvas, scenario, opening.map);
  const game = (current = { battle, board, scenario, bot });
  document.body.style.setProperty("--ratio", canvas.width / canvas.height);
  [form.scenario.value, form.bot.value] = [opening.scenario, bot];
  $("aside").scrollTop = 0;
  $("#log").replaceChildren(make("li", `${scenario.description} ${BRIEFING}`));
  $("#legend").replaceChildren(
    ...Object.entries(scenario.terrain).map(([name, terrain]) =>
      make("li", aboutTerrain(name, terrain), { style: `--colour: ${colourOf(name)}` }),
    ),
  );

  while (game === current) {
    const position = battle.position();
    show(game, position);
    remember(game);
    if (battle.over) {
      const verdict = battle.winner === null ? "A draw" : battle.winner === YOU ? "You win" : "You lose";
      return ask(`${verdict}, ${battle.score.join(" to ")}`, [make("button", "Play again", { onclick: begin })]);
    }
    const yours = position.decision.side === YOU;
    if (!yours) ask(`${bot} is playing…`);
    const chosen = yours && (await askPlayer(game, position));
    canvas.onclick = null;
    $("#choices").replaceChildren();
    const action = chosen || (await askBot(position, bot));
    if (game !== current) return;
    await animate(game, battle.apply(action), position.units);
  }
}

// A reload carries on with the battle, unless the browser keeps nothing or the save no longer fits the export.
function remember({ battle, bot }) {
  try {
    localStorage.setItem(SAVE, JSON.stringify({ saved: battle.save(), bot }));
  } catch {}
}

function recall() {
  try {
    const { saved, bot } = JSON.parse(localStorage.getItem(SAVE));
    return hexwar.bots.includes(bot) && [hexwar.fromSaved(saved), bot];
  } catch {}
}

function begin(event) {
  event?.preventDefault();
  canvas.onclick = null;
  return play(hexwar.battle(form.scenario.value), form.bot.value);
}

onunhandledrejection = ({ reason }) => ask(`Something went wrong: ${reason.message}`);
worker.onerror = () => ask("The bot could not be started.");
load().then((loaded) => {
  hexwar = loaded;
  form.scenario.append(...hexwar.scenarios.map((name) => new Option(name, name)));
  form.bot.append(...hexwar.bots.map((name) => new Option(name, name)));
  form.onsubmit = begin;
  const earlier = recall();
  return earlier ? play(...earlier) : begin();
});
