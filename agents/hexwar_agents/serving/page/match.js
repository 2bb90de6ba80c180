// A battle that the server referees: the player's orders go out, and the steps that come back are acted out.
import { get, post, remember } from "./api.js";
import { Cast } from "./cast.js";
import { $, button, download, fill, html, toast } from "./dom.js";
import { Log } from "./log.js";
import { ORDERS, rollOrders } from "./orders.js";
import { actionWords, closeReasons, showReasons } from "./reasons.js";
import { pace } from "./theatre.js";
import { View } from "./view.js";
import { counted } from "./words.js";

const UNSEEN_STEPS = 40; // asked for at once, when nothing is acted out

export class Match extends View {
  #allocations = new Map(); // the latest of each unit, in the order made
  #steps = [];
  #busy = false;
  #paused = false;
  #trouble = null;
  #status = html("p");
  #question = 0; // the latest that was put to a bot; answers to earlier ones are dropped

  /** `app` has the server's `bots`, `review(replay)` and `setUp()`. */
  static async open(state, app) {
    const { position } = state;
    const [{ scenario }, art] = await Promise.all([
      post("/scenario", { scenario: position.scenario }),
      post("/art", { position }),
    ]);
    return new Match(new Cast(scenario, art, position.units), state, app);
  }

  constructor(cast, state, app) {
    const alone = state.players.filter((bot) => !bot).length === 1;
    super(
      cast,
      state.position,
      state.players.map((bot) => bot ?? (alone ? "you" : "player")),
    );
    Object.assign(this, { app, path: `/battles/${state.battle}`, watching: state.players.every(Boolean) });
    this.log = new Log(cast, (steps) =>
      this.#why(
        steps,
        steps.findLast(({ action }) => action.target || action.charges || action.to) ?? steps.at(-1),
      ),
    );
    this.#restart(state);
    this.#work(() => {});
  }

  act = (action) => this.#work(() => this.#send("actions", { action }));
  roll = (total) => this.#work(() => this.#send("rolls", { total }));

  /** What a panel starts with: the unit's last allocation, or else that of the last friend like it. */
  habitOf({ name, type, side }) {
    const alike = [...this.#allocations.keys()].findLast(
      (other) => this.unit(other)?.type === type && this.unit(other).side === side,
    );
    return this.#allocations.get(name) ?? this.#allocations.get(alike) ?? new Map();
  }

  allocate(panel) {
    const asked = () => this.state.awaiting === "action" && this.position.decision;
    const { round } = this.position;
    this.#allocations.delete(panel.unit.name);
    this.#allocations.set(panel.unit.name, new Map(panel.rows.map((row) => [row.name, row])));
    return this.#work(async () => {
      while (
        asked().kind === "allocation" &&
        asked().unit === panel.unit.name &&
        this.position.round === round
      ) {
        await this.#send("actions", { action: panel.answer(asked().ability) });
      }
    });
  }

  /** A whole panel of allocations is taken back together. */
  undo() {
    const { undoable } = this.state;
    let to = undoable.at(-1);
    if (to === undefined) return;
    const allocating = (number) =>
      this.#steps[number]?.action.kind === "allocation" && this.#steps[number].action.unit;
    while (undoable.includes(to - 1) && allocating(to) && allocating(to) === allocating(to - 1)) to -= 1;
    return this.#work(async () => {
      const state = await post(`${this.path}/undo`, { revision: this.state.revision, to });
      this.#restart({ ...state, steps: this.#steps.slice(0, to) });
    });
  }

  async hint() {
    if (this.#busy || this.state.awaiting !== "action") return;
    const able = this.app.bots.filter(({ rulesets }) => rulesets.includes(this.cast.scenario.ruleset));
    const bot = (able.find(({ name }) => name === "veteran") ?? able[0])?.name;
    if (this.position.decision.kind === "allocation") {
      return this.#suggest(this.allocation, bot);
    }
    await this.#consult(`A hint from ${bot}`, { bot }, ({ action }) => ({
      bottom: button("Play the first", () => this.act(action), "primary"),
    }));
  }

  save = async () =>
    download(`${this.cast.scenario.name}-round-${this.position.round}.json`, await get(`${this.path}/save`));
  saveReplay = async () =>
    download(`${this.cast.scenario.name}-replay.json`, await get(`${this.path}/replay`));
  review = async () => this.app.review(await get(`${this.path}/replay`), this.state.battle);

  select(name) {
    const waiting = this.position.decision?.kind === "activation" && this.unit(name)?.waiting;
    const tab = document.body.dataset.tab;
    super.select(name);
    if (!waiting || this.#busy || this.state.awaiting !== "action") return;
    if (tab === "log") document.body.dataset.tab = tab;
    this.#ask();
  }

  async #suggest(panel, bot) {
    $("orders").setAttribute("aria-busy", "true");
    try {
      const { choices } = await post("/plan", { position: this.position, bot });
      panel.wish(new Map(choices.map(({ action }) => [action.ability, action])));
    } catch (error) {
      toast(error.message);
    }
    if (!this.#busy) $("orders").removeAttribute("aria-busy");
  }

  #why(steps, step) {
    const tabs = steps.map((other) =>
      button(actionWords(this.cast, other.action), () => this.#why(steps, other), null, {
        "aria-pressed": String(other === step),
      }),
    );
    const top = [
      html("small", {}, `Played by ${step.bot}, in round ${step.round}`),
      steps.length > 1 && html("div", { class: "tabs" }, tabs),
    ];
    return this.#consult(
      ["Why ", this.cast.tag(step.action.unit), " did that"],
      { step: step.number },
      () => ({ top }),
    );
  }

  async #consult(title, request, parts) {
    const question = ++this.#question;
    showReasons(this.board, title, null);
    try {
      const reply = await post(`${this.path}/explain`, request);
      const wanted = question === this.#question && !this.closed && document.body.dataset.tab === "reasons";
      if (wanted) showReasons(this.board, title, reply.reasons, parts(reply));
    } catch (error) {
      closeReasons(this.board);
      toast(error.message);
    }
  }

  #restart(state) {
    this.#adopt(state);
    this.#steps = state.steps;
    for (const { action } of state.steps.filter((step) => !step.bot && step.action?.kind === "allocation")) {
      const kept = this.#allocations.get(action.unit) ?? new Map();
      this.#allocations.set(action.unit, kept.set(action.ability, action));
    }
    this.theatre.clear();
    this.log.clear();
    this.log.add(state.steps);
  }

  #adopt(state) {
    Object.assign(this, { state, position: state.position, acting: state.position.decision?.unit });
    this.cast.enlist(state.position.units);
  }

  /** One job at a time; then the bots play until the player is needed. */
  async #work(job) {
    if (this.#busy) return;
    this.#busy = true;
    this.#trouble = null;
    this.#question += 1;
    $("orders").inert = true;
    $("orders").setAttribute("aria-busy", "true");
    this.board.offer([]);
    this.board.showLines([]);
    closeReasons(this.board);
    if (!this.watching) this.picked = null;
    try {
      await job();
      while (this.state.awaiting === "bot" && !this.#paused && !this.closed) {
        this.#showWaiting();
        await this.#send("advance", { replies: pace() ? 1 : UNSEEN_STEPS });
      }
    } catch (error) {
      await this.#recover(error);
    }
    this.#busy = false;
    if (!this.closed) this.#ask();
  }

  async #recover(error) {
    if (this.closed) return;
    if (!["stale", "illegal"].includes(error.code)) return void (this.#trouble = error);
    toast(error.code === "stale" ? "The battle has moved on in another window." : error.message);
    await get(this.path).then(
      (state) => this.#restart(state),
      (worse) => (this.#trouble = worse),
    );
  }

  async #send(what, message) {
    const state = await post(`${this.path}/${what}`, {
      revision: this.state.revision,
      replies: 0,
      ...message,
    });
    const speed = state.steps.length > 1 ? 0 : pace();
    this.cast.enlist(state.position.units);
    for (const step of state.steps) {
      if (this.closed) return;
      this.#steps.push(step);
      this.log.step(step);
      for (const event of step.events) {
        if (this.closed) return;
        this.log.event(event);
        this.#tidyTrails(event);
        if (speed && event.event === "moved") this.board.showArcs(null);
        await this.theatre.play(event, speed);
      }
    }
    this.#adopt(state);
  }

  /** The marks of the latest moves, or of the latest shots, stay in view. */
  #tidyTrails({ event, round, phase }) {
    const moment =
      this.cast.scenario.ruleset === "mech" ? `${round} ${phase}` : `${round} ${this.position.turn}`;
    if (!["moved", "attack", "launched"].includes(event) || moment === this.trailsOf) return;
    this.trailsOf = moment;
    this.theatre.clear();
  }

  #showWaiting() {
    const { side } = this.position.decision;
    this.draw();
    $("orders").inert = false;
    fill(
      this.#status,
      this.cast.sideTag(side),
      ` (${this.state.players[side]}) ${this.#paused ? "is next" : "is playing"}`,
    );
    if (this.#status.isConnected && this.#status.matches(".thinking") !== this.#paused) return; // so that a click on Pause lands
    this.#status.classList.toggle("thinking", !this.#paused);
    const toggle = () => {
      this.#paused = !this.#paused;
      if (!this.#busy) this.#work(() => {});
      else if (this.state.awaiting === "bot") this.#showWaiting();
    };
    this.showPanel({
      title: this.watching ? "Watching" : "The enemy's move",
      body: [
        this.#status,
        this.watching && html("p", { class: "faint" }, "Pause, and ask “Why?” of anything in the log."),
      ],
      buttons: this.watching && [
        this.#paused && button("Step", () => this.step(1)),
        button(this.#paused ? "Play" : "Pause", toggle, "primary"),
      ],
    });
  }

  /** While two bots are paused: on to the next thing that can be seen. */
  step(by) {
    if (!this.#paused || by < 0) return;
    const before = this.#steps.length;
    const seen = () =>
      this.#steps.slice(before).some(({ events }) => events.some(({ event }) => event !== "allocated"));
    return this.#work(async () => {
      while (this.state.awaiting === "bot" && !this.closed && !seen())
        await this.#send("advance", { replies: 1 });
    });
  }

  #ask() {
    const { awaiting, legal, undoable, battle, players, dice } = this.state;
    const { decision } = this.position;
    const position = { ...this.position, scenario: this.cast.scenario };
    remember("last", awaiting === "nothing" ? null : { battle, save: { position, players, dice } });
    $("orders").inert = false;
    $("orders").removeAttribute("aria-busy");
    if (this.#trouble) {
      this.draw();
      return this.showPanel({
        title: "Something went wrong",
        help: this.#trouble.message,
        buttons: button("Try again", () => location.reload(), "primary"),
      });
    }
    if (awaiting === "bot") return this.#paused ? this.#showWaiting() : this.#work(() => {});
    const unit = this.unit(decision?.unit);
    const orders =
      awaiting === "nothing"
        ? this.#ending()
        : awaiting === "roll"
          ? rollOrders(this)
          : { unit, ...ORDERS[decision.kind](this, unit, legal) };
    const aids = awaiting !== "nothing" && [
      awaiting === "action" &&
        button(decision.kind === "allocation" ? "Suggest" : "Hint", () => this.hint(), "aid", {
          title: "Ask a bot (H)",
        }),
      button("Undo", () => this.undo(), "aid", {
        disabled: !undoable.length,
        title: "Until dice are rolled (U)",
      }),
    ];
    this.acting = orders.unit?.name;
    this.draw();
    this.showPanel({ ...orders, aids });
    this.board.offer(orders.choices ?? []);
    this.board.showLines(orders.lines ?? []);
    if (orders.unit) this.board.reveal(orders.unit.at, true);
  }

  #ending() {
    const { winner, score, round, units } = this.position;
    const left = (side) =>
      units.filter((unit) => unit.alive && unit.side === side && unit.kind !== "missile").length;
    const outcome =
      this.players.includes("you") &&
      winner != null &&
      (this.players[winner] === "you" ? "Victory! " : "Defeat. ");
    const how = () => {
      if (winner == null) return "Nothing tells the sides apart.";
      if (!left(1 - winner))
        return `The last of ${this.cast.side(1 - winner)}'s units fell in round ${round}.`;
      return score[0] === score[1]
        ? "The scores are level, and it is the less damaged."
        : "It has the higher score after the last round.";
    };
    return {
      title: [outcome, this.verdict()],
      help: how(),
      body: [0, 1].map((side) =>
        html(
          "p",
          { class: "ends" },
          this.cast.sideTag(side),
          html("span", {}, `${counted(score[side], "point")}, ${counted(left(side), "unit")} left`),
        ),
      ),
      buttons: [
        button("Review the battle", () => this.review().catch((error) => toast(error.message))),
        button("Play again", () => this.app.setUp(), "primary"),
      ],
    };
  }
}
