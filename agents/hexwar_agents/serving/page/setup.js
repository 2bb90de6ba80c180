// The dialog that begins a battle, carries one on, or opens a file.
import { post } from "./api.js";
import { Cast } from "./cast.js";
import { $, button, fill, html } from "./dom.js";
import { withStandings } from "./effects.js";
import { Board } from "./map/board.js";
import { waysToWin } from "./map/mission.js";
import { FILE_TYPES, Opener } from "./opening.js";
import { ignoreRepeats } from "./repeats.js";
import { showRules } from "./rules.js";
import { Shelves } from "./shelves.js";
import { recall, remember } from "./storage.js";
import { capital, counted, spoken } from "./words.js";

const LEVELS = ["easy", "normal", "veteran", "hard", "champion"];
const DEFAULTS = { scenario: "duel", seat: "0", bot: "normal", rival: "tactician", dice: false };

export class Setup {
  #problem = html("p", { class: "problem", role: "alert", tabindex: 0 });
  #preview = html("div", { class: "preview", "aria-hidden": "true" });
  #armies = html("div", { class: "armies" });
  #aims = html("div", { class: "aims" });

  constructor(app) {
    Object.assign(this, { app, shelves: new Shelves(app), opener: new Opener(app) });
    this.chosen = { ...DEFAULTS, ...recall("setup") };
    $("setup").addEventListener("cancel", (event) => !app.view && event.preventDefault());
    $("setup").addEventListener("close", () => !app.view && $("setup").showModal());
  }

  /** Choices that came in the address. */
  wish(wishes) {
    for (const [key, wish] of Object.entries(wishes)) if (wish !== undefined) this.chosen[key] = wish;
  }

  open(problem = "") {
    this.#draw();
    fill(this.#problem, problem);
    if (!$("setup").open) $("setup").showModal();
  }

  get #scenario() {
    return this.shelves.find(this.chosen.scenario);
  }

  /** The levels from the easiest, and then the others. */
  #bots(ruleset = this.#scenario.ruleset) {
    const rank = (name) => (LEVELS.includes(name) ? LEVELS.indexOf(name) : LEVELS.length);
    return this.app.botsFor(ruleset).sort((a, b) => rank(a) - rank(b));
  }

  #bot = (key) => (this.#bots().includes(this.chosen[key]) ? this.chosen[key] : this.#bots()[0]);

  #radio(key, value, checked, ...content) {
    const onchange = () => {
      this.chosen[key] = value;
      this.#draw();
      $("setup").querySelector(`input[name=${key}]:checked`).focus({ preventScroll: true });
    };
    const onkeydown = (event) =>
      event.key === "Enter" && (event.preventDefault(), this.#attempt(() => this.#start()));
    return html(
      "label",
      {},
      html("input", { type: "radio", name: key, checked, onchange, onkeydown }),
      content,
    );
  }

  #pills(key, legend, options, current) {
    const pills = options.map(([value, words]) => this.#radio(key, value, value === current, words));
    return html("fieldset", { class: "pills" }, html("legend", {}, legend), pills);
  }

  #draw() {
    const scenario = this.#scenario;
    const scrolling = () => $("setup").querySelectorAll(".choosing, .shelves");
    const scrolled = [...scrolling()].map(({ scrollTop }) => scrollTop);
    const shelves = this.shelves.draw({
      radio: (entry, ...content) => this.#radio("scenario", entry.id, entry.id === scenario.id, content),
      resume: (battle) => this.#attempt(() => this.app.resume(battle)),
      redraw: () => this.#draw(),
    });
    fill(
      $("setup"),
      html("div", { class: "buttons title" }, html("h2", { class: "gap" }, "New battle"), this.#lessons()),
      html(
        "div",
        { class: "choosing" },
        html("div", { class: "shelves" }, shelves),
        this.#about(scenario),
        this.#terms(scenario),
      ),
      this.#problem,
      this.#buttons(),
    );
    scrolling().forEach((element, number) => (element.scrollTop = scrolled[number] ?? 0));
    this.#showPreview(scenario).catch((error) => fill(this.#problem, error.message));
  }

  #lessons() {
    return Object.entries(this.app.games).map(([ruleset, { lesson }]) => {
      const [bot] = this.#bots(ruleset);
      const begin = () =>
        this.app.begin(
          { scenario: lesson.scenario, players: [null, bot], seed: this.chosen.seed },
          { lesson: {} },
        );
      return lesson && bot && button("New here? Play a guided duel", () => this.#attempt(begin), "lesson");
    });
  }

  #about({ name, description, family, rounds, ruleset, fog, mission }) {
    const length = family
      ? "Each battle draws a new map and new armies. This is one of them. "
      : `${counted(rounds, "round")}. ${mission ? "" : "Score by holding objectives and destroying enemies. "}`;
    return html(
      "div",
      { class: "about" },
      this.#preview,
      html(
        "div",
        {},
        html("h3", {}, capital(spoken(name))),
        html("p", {}, description),
        html(
          "p",
          { class: "faint" },
          length,
          fog && "Fog of war: each side sees only what its units can. ",
          button("Rules", () => showRules(this.app.games[ruleset]), "link"),
        ),
        this.#armies,
      ),
    );
  }

  #terms({ sides: [first, second], fog }) {
    const { chosen, app } = this;
    const seats = [
      ["0", `Play ${first}`],
      ["1", `Play ${second}`],
      ["both", "Two players"],
      ["none", "Watch two bots"],
    ];
    const names = this.#bots().map((name) => [name, capital(name)]);
    const bots = (key, legend) => this.#pills(key, legend, names, this.#bot(key));
    const onchange = ({ target }) => (chosen.dice = target.checked);
    return html(
      "div",
      { class: "terms" },
      this.#pills("seat", "Side", seats, chosen.seat),
      chosen.seat === "none" && bots("rival", capital(first)),
      chosen.seat !== "both" && [
        bots("bot", chosen.seat === "none" ? capital(second) : "Opponent"),
        html("small", {}, app.bots.find(({ name }) => name === this.#bot("bot"))?.description),
      ],
      !fog &&
        html(
          "label",
          { class: "check" },
          html("input", { type: "checkbox", checked: chosen.dice, onchange }),
          "I will roll real dice, and type them in",
        ),
      this.#aims,
    );
  }

  #buttons() {
    const onchange = () =>
      this.#attempt(() => this.#read([...input.files]).finally(() => (input.value = "")));
    const input = html("input", {
      type: "file",
      multiple: true,
      accept: FILE_TYPES.join(),
      hidden: true,
      onchange,
    });
    return html(
      "div",
      { class: "buttons" },
      input,
      button("Open files…", () => input.click()),
      html("small", { class: "gap" }, "a scenario with its unit files and map, a saved battle or a replay"),
      this.app.view && button("Cancel", () => $("setup").close()),
      button("Start", () => this.#attempt(() => this.#start()), "primary", { autofocus: true }),
    );
  }

  async #showPreview(entry) {
    const wanted = JSON.stringify(entry);
    if (this.previewed === wanted) return;
    this.previewed = wanted;
    const { scenario, position } = await post("/scenario", { scenario: entry.whole ?? entry.name });
    const cast = new Cast(scenario, await post("/art", { position }), position.units, this.app.games);
    if (this.previewed !== wanted) return;
    new Board(this.#preview, cast, position.map, false).show(
      scenario.fog ? [] : withStandings(position).units,
    );
    fill(
      this.#armies,
      scenario.sides.map(({ units }, side) => {
        const squads = units.map(({ type, count }) => `${count > 1 ? `${count} × ` : ""}${spoken(type)}`);
        return html("p", {}, cast.sideTag(side), html("small", {}, ` ${squads.join(", ")}`));
      }),
    );
    fill(this.#aims, cast.hasAims && waysToWin(cast));
  }

  async #attempt(job) {
    ignoreRepeats();
    fill(this.#problem);
    $("setup").inert = true;
    await job().catch((error) => fill(this.#problem, error.message));
    $("setup").inert = false;
    if ($("setup").open)
      (this.#problem.textContent ? this.#problem : $("setup").querySelector(".primary")).focus();
  }

  #start() {
    const [bot, rival] = [this.#bot("bot"), this.#bot("rival")];
    const { seat, dice, seed } = this.chosen;
    const players = { 0: [null, bot], 1: [bot, null], both: [null, null], none: [rival, bot] }[seat];
    const { whole, name, fog } = this.#scenario;
    remember("setup", { ...this.chosen, seed: undefined });
    return this.app.begin({
      scenario: whole ?? name,
      players,
      dice: dice && !fog ? "external" : "internal",
      seed,
    });
  }

  async #read(files) {
    const described = files.length > 0 && (await this.opener.open(files));
    if (!described) return;
    this.chosen.scenario = this.shelves.add(described).id;
    remember("setup", { ...this.chosen, seed: undefined });
    this.#draw();
    $("setup").querySelector("input[name=scenario]:checked").scrollIntoView({ block: "nearest" });
  }
}
