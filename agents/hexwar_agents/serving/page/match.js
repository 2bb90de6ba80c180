// A battle that the server referees: the player's orders go out, and the steps that come back are acted out.
import { get, post } from "./api.js";
import { Cast } from "./cast.js";
import { Counsel } from "./counsel.js";
import { cover, uncover } from "./cover.js";
import { button, complain, download, pause, toast } from "./dom.js";
import { positionAfter, withStandings } from "./effects.js";
import { Log, happenings } from "./log.js";
import { pace } from "./map/theatre.js";
import { ordersFor } from "./orders/orders.js";
import { Waiting } from "./orders/waiting.js";
import { setBusy, showTab } from "./panel.js";
import { ignoreRepeats } from "./repeats.js";
import { View } from "./view.js";

const UNSEEN_STEPS = 40; // asked for at once, when nothing is acted out
const ALLOCATIONS = 8; // likewise, as they show only in the log
const POLL_MILLISECONDS = 700; // while a player at another screen decides
const SAVED_HERE = "Under fog, the server keeps the battle as it last stood. This file is your key to it.";

export class Match extends View {
  steps = [];
  busy = false;
  idle = Promise.resolve(); // settles when it is no longer busy
  orders = {}; // what the player is being asked
  #delegated = null; // the moment whose decisions a bot makes for the player
  #keptAt = null;
  #lastLooks = []; // by side, for two players at one screen: the state as each handed over
  #waiting = new Waiting(this);

  /** Fetches what it needs, and returns the function that puts it on the screen. */
  static async prepare(state, app, kept) {
    const { position } = state;
    const [{ scenario }, art] = await Promise.all([
      post("/scenario", { scenario: position.scenario }),
      post("/art", { position }),
    ]);
    return () => new Match(new Cast(scenario, art, position.units, app.games), state, app, kept);
  }

  constructor(cast, state, app, kept) {
    const { seats } = kept.record;
    const alone = state.players.filter((bot) => !bot).length === 1;
    const isYou = (side) => alone || (!seats && side === state.seat);
    super(
      cast,
      state.position,
      state.players.map((bot, side) => bot ?? (isYou(side) ? "you" : "player")),
    );
    Object.assign(this, {
      app,
      kept,
      seats, // under fog, if both sides are played here: each one's name for the battle
      watching: state.players.every(Boolean),
    });
    this.paused = Boolean(kept.record.paused);
    this.counsel = new Counsel(this);
    this.log = new Log(cast, (steps) => this.counsel.why(steps));
    this.#restart(state);
    this.#work(() => seats && state.awaiting !== "nothing" && this.#changePlaces());
  }

  get path() {
    return `/battles/${this.state.battle}`;
  }

  close() {
    super.close();
    uncover();
  }

  handOver = () => this.order(() => this.#changePlaces());
  act = (action) => this.order(() => this.send("actions", { action }));
  roll = (total) => this.order(() => this.send("rolls", { total }));

  /** Nothing is sent twice for a double click. */
  order(job) {
    ignoreRepeats();
    return this.#work(job);
  }

  delegate() {
    if (this.busy || this.state.awaiting !== "action" || !this.counsel.bot) return;
    return this.order(() => (this.#delegated = this.#moment));
  }

  get canUndo() {
    return this.state.undoable.length > 0 || this.state.last_roll != null;
  }

  /** The last order, or else the last roll typed. A whole panel of allocations is taken back together. */
  undo() {
    if (this.busy || !this.canUndo) return;
    const { undoable, revision } = this.state;
    let to = undoable.at(-1);
    const allocating = (number) =>
      this.steps[number]?.action?.kind === "allocation" && this.steps[number].action.unit;
    while (undoable.includes(to - 1) && allocating(to) && allocating(to) === allocating(to - 1)) to -= 1;
    return this.order(async () => {
      this.#delegated = null;
      await post(`${this.path}/${to === undefined ? "correct" : "undo"}`, { revision, to });
      await this.#refresh();
    });
  }

  togglePause() {
    this.paused = !this.paused;
    this.kept.update({ paused: this.paused });
    if (!this.busy) this.#work(() => {});
    else if (this.state.awaiting === "bot") this.#waiting.show();
  }

  /** While two bots are paused: on to the next thing that can be seen. */
  stepOn() {
    const before = this.steps.length;
    const seen = () =>
      this.steps.slice(before).some(({ events }) => events.some(({ event }) => event !== "allocated"));
    return this.#work(async () => {
      while (this.state.awaiting === "bot" && !this.closed && !seen())
        await this.send("advance", { replies: 1 });
    });
  }

  steer(across, down) {
    if (this.paused && this.state.awaiting === "bot" && across > 0) return this.stepOn();
    return !this.busy && this.orders.steer?.(across, down);
  }

  async save() {
    const save = await get(`${this.path}/save`);
    const name = `${this.cast.scenario.name}-round-${this.position.round}.json`;
    download(name, save.saved ? { ...save, seats: this.seats } : save);
    if (save.saved) toast(SAVED_HERE);
  }

  saveReplay = async () =>
    download(`${this.cast.scenario.name}-replay.json`, await get(`${this.path}/replay`));
  review = async () => this.app.review(await get(`${this.path}/replay`));

  closeReasons() {
    this.counsel.close();
  }

  select(name) {
    if (this.busy || !this.orders.picks?.includes(name)) return super.select(name);
    this.picked = name;
    this.closeReasons();
    ordersFor(this).then((orders) => this.#ask(orders));
  }

  /** Posts a change, and acts out what follows from it. */
  async send(what, message) {
    const { revision } = this.state;
    await this.#actOut(
      await post(`${this.path}/${what}`, { revision, replies: 0, briefed: true, ...message }),
    );
  }

  async #actOut(state) {
    if (this.closed) return;
    let seen = this.state.roll?.events ?? []; // of the step that was waiting for this roll
    this.theatre.outcome = withStandings(state.position, state.briefing.units).units;
    this.cast.enlist(state.position.units);
    this.log.showUnfinished(null);
    for (const step of state.steps) {
      this.steps.push(step);
      this.log.step(step);
      for (const event of happenings(step)) {
        if (this.closed) return;
        this.log.event(event);
        if (step.events.indexOf(event) >= seen.length) await this.#perform(event);
      }
      seen = [];
    }
    if (this.closed) return;
    this.log.showUnfinished(state.roll);
    for (const event of state.roll?.events.slice(seen.length) ?? []) await this.#perform(event);
    this.#adopt(state);
  }

  /** `state` has all its steps. Those that are new are acted out, unless some have been taken back. */
  async #catchUp(state) {
    const { length } = this.steps;
    if (JSON.stringify(state.steps.slice(0, length)) !== JSON.stringify(this.steps))
      return this.#restart(state);
    await this.#actOut({ ...state, steps: state.steps.slice(length) });
  }

  /** The side that is to play is shown what it has missed. */
  async #changePlaces() {
    const { seat, awaiting } = this.state;
    const side = awaiting === "opponent" ? 1 - seat : seat;
    this.#lastLooks[seat] = { ...this.state, steps: this.steps };
    const ready = cover(this.cast, side);
    // If this fails, the trouble is told at once, to the player who is still at the screen.
    const state = await get(`/battles/${this.seats[side]}?briefed=true`).catch((error) => {
      uncover();
      throw error;
    });
    await ready;
    if (this.closed) return;
    this.#restart(this.#lastLooks[side] ?? state);
    this.showPanel({ title: "What you missed" });
    this.draw();
    uncover();
    await this.#catchUp(state);
  }

  async #awaitOpponent() {
    this.#waiting.show();
    await pause(POLL_MILLISECONDS);
    const { revision } = await get(`${this.path}?since=${this.steps.length}`);
    if (revision !== this.state.revision) await this.#catchUp(await get(`${this.path}?briefed=true`));
  }

  #perform(event) {
    if (pace() && event.event === "moved") this.board.arcs.show(null);
    return this.theatre.play(event, pace(), `${event.round} ${event.phase} ${this.position.turn}`);
  }

  get #moment() {
    const { round, phase, decision } = this.state.position;
    return `${round} ${phase} ${decision?.side}`;
  }

  async #refresh() {
    const state = await get(`${this.path}?briefed=true`);
    if (!this.closed) this.#restart(state);
  }

  #restart(state) {
    this.steps = [...state.steps];
    this.#adopt(state);
    this.theatre.clear();
    this.log.clear();
    this.log.add(state.steps);
    this.log.showUnfinished(state.roll);
  }

  #adopt(state) {
    const { position, briefing, roll } = state;
    this.cast.enlist(position.units);
    this.position = positionAfter(withStandings(position, briefing.units), roll?.events ?? []);
    Object.assign(this, { state, queue: briefing.queue, acting: position.decision?.unit });
  }

  /** The server is asked for it, so a tab that has fallen behind cannot store an older position. */
  async #keep() {
    const { battle, revision } = this.state;
    if (this.#keptAt === `${battle} ${revision}`) return;
    this.kept.keep(battle, await get(`${this.path}/save`));
    this.#keptAt = `${battle} ${revision}`;
  }

  /** One job at a time; then the bots play until the player is needed. */
  #work(job) {
    if (!this.busy) this.idle = this.#run(job);
    return this.idle;
  }

  async #run(job) {
    this.closeReasons();
    Object.assign(this, { busy: true, orders: {}, picked: this.watching ? this.picked : null });
    setBusy(true);
    this.board.choices.offer([]);
    this.board.showLines([]);
    const settle = async () => {
      await this.#letBotsPlay();
      return this.state.awaiting === "bot" ? null : ordersFor(this);
    };
    let orders;
    try {
      await job();
      orders = await settle();
    } catch (error) {
      orders = await this.#recover(error)
        .then(settle)
        .catch((worse) => this.#trouble(worse));
    }
    this.busy = false;
    if (this.closed) return;
    setBusy(false);
    if (orders) this.#ask(orders);
    else if (this.paused) this.#waiting.show();
    else this.#work(() => {});
  }

  async #letBotsPlay() {
    await this.#keep();
    while (!this.closed) {
      const { awaiting, position } = this.state;
      if (awaiting === "opponent") {
        const isDull = this.steps.at(-1).events.every(({ event }) => event === "allocated");
        if (this.seats && !isDull) break;
        await (this.seats ? this.#changePlaces() : this.#awaitOpponent());
        continue;
      }
      const stoodIn = awaiting === "action" && this.#delegated === this.#moment;
      if (!stoodIn && (awaiting !== "bot" || this.paused)) break;
      const replies = !pace() ? UNSEEN_STEPS : position.decision?.kind === "allocation" ? ALLOCATIONS : 1;
      this.#waiting.show();
      await this.send(stoodIn ? "delegate" : "advance", {
        replies,
        bot: stoodIn ? this.counsel.bot : undefined,
      });
      if (this.state.position.phase !== position.phase) await this.#keep();
    }
    await this.#keep();
  }

  async #recover(error) {
    this.#delegated = null;
    if (this.closed || !["stale", "illegal"].includes(error.code)) throw error;
    toast(error.code === "stale" ? "The battle has moved on in another window." : error.message);
    await this.#refresh();
  }

  #trouble(error) {
    const again = () => this.app.resume(this.state.battle).catch(complain);
    if (error.code === "not_found" && !this.closed) again();
    return {
      title: "Something went wrong",
      help: error.message,
      buttons: button("Try again", again, "primary default"),
    };
  }

  /** For a request that failed outside a job. */
  fail = (error) => this.#work(() => Promise.reject(error));

  #ask(orders) {
    this.orders = orders;
    this.acting = orders.unit?.name;
    this.draw();
    if (!this.watching) showTab("orders");
    this.showPanel(orders);
    this.showChoices();
    if (orders.unit) this.board.reveal(orders.unit.at, true);
  }

  showChoices() {
    this.board.choices.offer(this.orders.choices ?? []);
    this.board.showLines(this.orders.lines ?? []);
  }
}
