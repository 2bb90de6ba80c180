// Asking a bot: for a hint, or why it did something.
import { post } from "./api.js";
import { button, complain, html } from "./dom.js";
import { withStandings } from "./effects.js";
import { focusOrders, showTab } from "./panel.js";
import { hideReasons, pinsFor, reasonsBody, showReasons } from "./reasons.js";
import { actionWords } from "./words.js";

const ADVISER = "veteran";

export class Counsel {
  #question = null; // the latest; answers to earlier ones are dropped

  constructor(match) {
    const able = match.app.botsFor(match.cast.scenario.ruleset);
    Object.assign(this, { match, bot: able.includes(ADVISER) ? ADVISER : able[0] });
  }

  async hint() {
    const { match, bot } = this;
    if (match.busy || match.state.awaiting !== "action" || !bot) return;
    if (match.orders.suggest) return match.orders.suggest(bot);
    await this.#consult(`A hint from ${bot}`, { bot }, ({ action, position }) => {
      const words = actionWords(match.cast, action, position.decision);
      return { play: button(`Do it: ${words}`, () => match.act(action), "primary") };
    });
  }

  /** `steps` are one unit's in a phase. By default, the one that mattered most is explained. */
  async why(steps, step = steps.findLast(({ action }) => action.target || action.charges || action.to)) {
    const { match } = this;
    step ??= steps.at(-1);
    const shot = steps.some(({ action }) => action.weapon);
    const tabs = steps.map((other) => {
      const stops = shot && other.action.kind === "targeting" && !other.action.weapon;
      const words = stops ? "no more shots" : actionWords(match.cast, other.action);
      return button(words, () => this.why(steps, other), null, { "aria-pressed": String(other === step) });
    });
    const top = [
      html("small", {}, `Played by ${step.bot}`),
      steps.length > 1 && html("div", { class: "tabs" }, tabs),
    ];
    if (match.watching && !match.paused) match.togglePause();
    const who = step.action.unit ? match.cast.tag(step.action.unit) : match.cast.sideTag(step.side);
    await this.#consult(["Why ", who, " did that"], { step: step.number }, (reply) => {
      this.#showPast(reply, step);
      return { top };
    });
  }

  close() {
    const { match } = this;
    if (!this.#question) return;
    this.#question = null;
    hideReasons(match.board);
    if (match.busy) return;
    match.draw();
    match.showChoices();
  }

  /** The pins of an old decision mean nothing among the units as they stand now. */
  #showPast({ position, units }, step) {
    const { board, cast } = this.match;
    const then = withStandings(position, units).units;
    const actor = then.find(({ name }) => name === step.action.unit);
    cast.enlist(then);
    board.choices.offer([]);
    board.showLines([]);
    board.show(then, actor?.name);
    board.showStanding(position);
    this.match.showArcs(actor ?? null);
    board.showCaption(`As it stood in round ${step.round}, ${cast.phaseName(step.phase)}`);
    if (actor) board.reveal(actor.at);
  }

  async #consult(title, request, parts) {
    const { match } = this;
    const leave = () => (this.close(), showTab("orders"), focusOrders(true));
    this.close();
    const question = (this.#question = {});
    showReasons(title, html("p", { class: "thinking" }, "Thinking"), leave);
    try {
      const [reply] = await Promise.all([
        post(`${match.path}/explain`, { ...request, briefed: true }),
        match.idle,
      ]);
      if (question !== this.#question || match.closed) return;
      showReasons(title, reasonsBody(match.cast, reply, parts(reply)), leave);
      match.board.advise(pinsFor(reply));
    } catch (error) {
      this.close();
      complain(error);
    }
  }
}
