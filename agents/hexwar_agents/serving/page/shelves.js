// The left of the setup dialog: the battles in play, and the scenarios to choose from.
import { button, html, toast } from "./dom.js";
import { Kept } from "./kept.js";
import { ignoreRepeats } from "./repeats.js";
import { recall, remember } from "./storage.js";
import { capital, spoken } from "./words.js";

const WHEN = new Intl.DateTimeFormat("en-GB", {
  day: "numeric",
  month: "short",
  hour: "2-digit",
  minute: "2-digit",
});

/** An entry is as the server lists a scenario, with an `id`. One from a file also has the `whole` of it. */
export class Shelves {
  #files = [];

  constructor(app) {
    const size = ({ units }) => units[0] + units[1];
    this.offered = app.scenarios
      .map((entry) => ({ ...entry, id: entry.name }))
      .sort((a, b) => size(a) - size(b));
    this.games = app.games;
  }

  get files() {
    return this.#files.length ? this.#files : (recall("files") ?? []);
  }

  /** They are held here only if they cannot be stored, where other tabs see them too. */
  set files(entries) {
    this.#files = remember("files", entries) ? [] : entries;
    if (this.#files.length)
      toast("The browser cannot keep this scenario, so it will be gone after a reload.");
  }

  find = (id) => [...this.offered, ...this.files].find((entry) => entry.id === id) ?? this.offered[0];

  add({ scenario, position }) {
    const { name, ruleset, description, rounds } = scenario;
    const units = [0, 1].map((side) => position.units.filter((unit) => unit.side === side).length);
    const sides = scenario.sides.map((side) => side.name);
    const entry = { id: `file:${name}`, name, ruleset, description, rounds, sides, units, whole: scenario };
    Object.assign(entry, {
      fog: Boolean(scenario.fog),
      mission: scenario.sides.some(({ victory }) => victory),
    });
    this.files = [entry, ...this.files.filter(({ id }) => id !== entry.id)];
    return entry;
  }

  /** `radio(entry, ...content)` makes a scenario's control. */
  draw({ radio, resume, redraw }) {
    const shelf = (title, rows) =>
      rows.length > 0 && html("fieldset", { class: "shelf" }, html("legend", {}, title), rows);
    const choice = (entry) =>
      radio(
        entry,
        html("b", {}, capital(spoken(entry.name))),
        html(
          "small",
          {},
          entry.family ? "varied" : entry.fog ? "fog" : entry.mission ? "mission" : entry.units.join(" v "),
        ),
      );
    const removable = (control, name, remove) =>
      html(
        "div",
        { class: "removable" },
        control,
        forgetButton(name, () => (remove(), redraw())),
      );
    const inPlay = Kept.all().filter(({ record }) => !record.save.position?.over);
    const battle = (kept) => {
      const { save, battle: name, when } = kept.record;
      const { scenario, round = 1 } = save.position ?? save;
      const words = `${capital(spoken(scenario.name))}, round ${round}`;
      const content = [html("b", {}, words), html("small", {}, WHEN.format(when))];
      return removable(
        button(content, () => resume(name), "resume"),
        words,
        () => kept.forget(),
      );
    };
    const file = (entry) =>
      removable(
        choice(entry),
        entry.name,
        () => (this.files = this.files.filter(({ id }) => id !== entry.id)),
      );
    const rulesets = [...new Set(this.offered.map(({ ruleset }) => ruleset))];
    return [
      shelf("Carry on", inPlay.map(battle)),
      shelf("Your files", this.files.map(file)),
      rulesets.map((ruleset) =>
        shelf(
          this.games[ruleset].title,
          this.offered.filter((entry) => entry.ruleset === ruleset).map(choice),
        ),
      ),
    ];
  }
}

/** It asks again before it does. */
function forgetButton(name, forget) {
  const ask = ({ currentTarget }) => {
    const sure = button("Forget?", forget, "warning");
    ignoreRepeats();
    currentTarget.replaceWith(sure);
    sure.focus();
  };
  return button("×", ask, "aid", { "aria-label": `Forget ${name}`, title: "Forget it" });
}
