// The log: an entry for each unit's turn in a phase, in plain words and with the dice.
import { $, classes, fill, html } from "./dom.js";
import { phaseName, spoken } from "./words.js";

const IDLE = {
  allocation: " allocates nothing.",
  movement: " stays where it is.",
  facing: " keeps its facing.",
  targeting: " holds fire.",
  activation: " is activated.",
  melee: " does not fight.",
};
const OWN_ENTRY = new Set(["turn", "first_turn", "objective", "battle_over"]);
const DEEDS = new Set(["moved", "attack", "charge", "fight_lapsed"]);
const RESULTS = new Set(["damage", "absorbed", "save", "penetration", "destroyed"]);
const MINOR = new Set(["replenished", "turn", "first_turn"]);

// The log keeps to its end, however it grows or is squeezed, unless the player has scrolled up.
let [following, lastTop, due] = [true, 0, false];

function follow() {
  if (due) return;
  due = true;
  requestAnimationFrame(() => {
    due = false;
    if (following) $("log").scrollTop = $("log").scrollHeight;
  });
}

new ResizeObserver(follow).observe($("log"));
$("log").addEventListener("scroll", ({ target: { scrollTop, scrollHeight, clientHeight } }) => {
  following = scrollHeight - scrollTop - clientHeight < 30 || (following && scrollTop >= lastTop);
  lastTop = scrollTop;
});

export class Log {
  /** `explain(steps)` is offered on the entries that a bot played. */
  constructor(cast, explain) {
    Object.assign(this, { cast, explain });
    this.clear();
  }

  clear() {
    fill($("log"));
    this.entry = this.heading = null;
    [following, lastTop] = [true, 0];
  }

  /** Call with each step before its events. */
  step(step) {
    if (!step.action?.unit) return;
    const entry = this.#entryFor(step, step.action.unit);
    entry.steps.push(step);
    this.#draw(entry);
  }

  event(event) {
    const open = this.heading === this.#headingOf(event) && this.entry;
    const follows = open?.unit && !OWN_ENTRY.has(event.event) && !DEEDS.has(event.event);
    const entry =
      follows && RESULTS.has(event.event)
        ? open
        : this.#entryFor(event, event.event === "initiative" ? "" : event.unit);
    entry.events.push(event);
    this.#draw(entry);
  }

  add(steps) {
    for (const step of steps) {
      this.step(step);
      step.events.forEach((event) => this.event(event));
    }
  }

  #headingOf = ({ round, phase }) => `Round ${round} · ${phaseName(this.cast.scenario.ruleset, phase)}`;

  #entryFor(moment, unit) {
    const heading = this.#headingOf(moment);
    if (heading !== this.heading) $("log").append(html("h3", {}, heading));
    if (heading !== this.heading || unit === undefined || unit !== this.entry.unit) {
      this.entry = { unit, steps: [], events: [], element: html("div", { class: "entry" }) };
      $("log").append(this.entry.element);
    }
    this.heading = heading;
    return this.entry;
  }

  #draw({ unit, steps, events, element }) {
    const { cast } = this;
    const of = (kind) => events.filter(({ event }) => event === kind);
    const list = (items) => items.map((item, place) => [place ? ", " : "", item]);
    const line = (event) =>
      html(
        "p",
        { class: classes(event.event, MINOR.has(event.event) && "faint", event.hit && "hit") },
        cast.sentence(event.words, event),
      );
    const given = ({ ability, charges, extra_crew }) =>
      `${spoken(ability)}${charges > 1 ? ` ×${charges}` : ""}${extra_crew ? ` (+${extra_crew} crew)` : ""}`;
    const last = steps.at(-1)?.action;
    const intent = last?.target
      ? [last.kind === "melee" ? " will fight " : " takes aim at ", cast.tag(last.target), "."]
      : IDLE[last?.kind];
    fill(
      element,
      this.explain &&
        steps.some(({ bot }) => bot) &&
        html(
          "button",
          { class: "why", title: "Why did it do that?", onclick: () => this.explain(steps) },
          "Why?",
        ),
      of("initiative").length > 0 &&
        html(
          "p",
          { class: "faint" },
          list(
            of("initiative").map((event) => [
              cast.tag(event.unit),
              " ",
              html("span", { class: "die" }, event.initiative),
            ]),
          ),
        ),
      of("allocated").length > 0 &&
        html("p", {}, cast.tag(unit), " powers ", list(of("allocated").map(given)), "."),
      events.filter(({ event }) => event !== "initiative" && event !== "allocated").map(line),
      events.length === 0 && html("p", { class: "faint" }, cast.tag(unit), intent),
    );
    follow();
  }
}
