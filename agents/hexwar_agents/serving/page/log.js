// The log: an entry for each unit's turn in a phase, in plain words and with the dice.
import { $, classes, fill, html } from "./dom.js";
import { commas, spoken } from "./words.js";

const IDLE = {
  allocation: " allocates nothing.",
  deployment: " is deployed.",
  movement: " stays where it is.",
  facing: " keeps its facing.",
  targeting: " holds fire.",
  activation: " is activated.",
  melee: " does not fight.",
};
const OWN_ENTRY = new Set(["turn", "first_turn", "objective", "battle_over"]);
const DEEDS = new Set(["moved", "attack", "charge", "fight_lapsed", "arrived"]);
const RESULTS = new Set(["damage", "absorbed", "energy_drained", "save", "penetration", "destroyed"]);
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

/** A step's events, with the server's notes among them as events of the kind `note`. */
export function happenings({ events, notes = [] }) {
  const noted = (count) =>
    notes.filter(({ after }) => after === count).map((note) => ({ ...note, event: "note" }));
  return [...noted(0), ...events.flatMap((event, number) => [event, ...noted(number + 1)])];
}

export class Log {
  /** `explain(steps)` is offered on the entries that a bot played. */
  constructor(cast, explain, host = $("log")) {
    Object.assign(this, { cast, explain, host });
    this.clear();
  }

  clear() {
    fill(this.host);
    this.entry = this.heading = null;
    [following, lastTop] = [true, 0];
  }

  /** What has happened so far in a step that awaits a `roll`. It gives way to the step once that is whole. */
  showUnfinished(roll) {
    this.unfinished?.remove();
    if (!roll) return;
    this.unfinished = this.host.appendChild(html("div"));
    Object.assign(new Log(this.cast, null, this.unfinished), { heading: this.heading }).add([
      { events: roll.events, notes: roll.notes },
    ]);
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
    if (event.event === "note") return this.#note(event, open);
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
      happenings(step).forEach((event) => this.event(event));
    }
  }

  /** Units that were passed over one after another, for the same reason, share a line. */
  #note(note, open) {
    const belongs = open && (note.unit ? open.unit === note.unit : open.events.at(-1)?.event === "destroyed");
    const entry = belongs ? open : this.#entryFor(note, `note: ${note.words}`);
    const same = entry.events.at(-1)?.words === note.words && entry.events.at(-1);
    if (same && note.unit) same.units.push(note.unit);
    else entry.events.push({ ...note, units: note.unit ? [note.unit] : [] });
    this.#draw(entry);
  }

  #headingOf = ({ round, phase }) => `Round ${round} · ${this.cast.phaseName(phase)}`;

  #entryFor(moment, unit) {
    const heading = this.#headingOf(moment);
    if (heading !== this.heading) this.host.append(html("h3", {}, heading));
    if (heading !== this.heading || unit === undefined || unit !== this.entry?.unit) {
      this.entry = { unit, steps: [], events: [], element: html("div", { class: "entry" }) };
      this.host.append(this.entry.element);
    }
    this.heading = heading;
    return this.entry;
  }

  #draw({ unit, steps, events, element }) {
    const { cast } = this;
    const of = (kind) => events.filter(({ event }) => event === kind);
    const line = (event) =>
      html(
        "p",
        { class: classes(event.event, MINOR.has(event.event) && "faint", event.hit && "hit") },
        event.units?.length > 0 && [commas(event.units.map(cast.tag)), ": "],
        event.event === "note" ? `${event.words}.` : cast.sentence(event.words, event),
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
          commas(
            of("initiative").map((event) => [
              cast.tag(event.unit),
              " ",
              html("span", { class: "die" }, event.initiative),
            ]),
          ),
        ),
      of("allocated").length > 0 &&
        html("p", {}, cast.tag(unit), " powers ", commas(of("allocated").map(given)), "."),
      events.filter(({ event }) => event !== "initiative" && event !== "allocated").map(line),
      events.length === 0 && html("p", { class: "faint" }, cast.tag(unit), intent),
    );
    follow();
  }
}
