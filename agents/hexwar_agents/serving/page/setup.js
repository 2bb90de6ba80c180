// The dialog that begins a battle, or opens a file.
import { post, recall, remember } from "./api.js";
import { Board } from "./board.js";
import { Cast } from "./cast.js";
import { $, button, fill, html } from "./dom.js";
import { capital, counted, spoken } from "./words.js";

const GAMES = { mech: "Mechs and starships", galactic: "Galactic Warfare" };
const LEVELS = ["easy", "normal", "hard", "veteran", "champion"];
const LARGEST_FILE = 32 << 20;

export class Setup {
  #problem = html("p", { class: "problem", role: "alert" });
  #preview = html("div", { class: "preview" });
  #armies = html("div", { class: "armies" });

  /** `app` has the server's `bots` and `scenarios`, `begin(request)`, `resume(battle)` and `review(replay)`. */
  constructor(app, wishes) {
    this.app = app;
    this.scenarios = [...app.scenarios].sort((a, b) => a.units[0] + a.units[1] - b.units[0] - b.units[1]);
    this.chosen = {
      scenario: "duel",
      seat: "0",
      bot: "normal",
      rival: "tactician",
      dice: false,
      ...recall("setup"),
      ...wishes,
    };
    $("setup").addEventListener("cancel", (event) => !app.view && event.preventDefault());
    $("setup").addEventListener("close", () => !app.view && $("setup").showModal());
  }

  open(problem = "") {
    this.#draw();
    fill(this.#problem, problem);
    if (!$("setup").open) $("setup").showModal();
  }

  get #scenario() {
    return this.scenarios.find(({ name }) => name === this.chosen.scenario) ?? this.scenarios[0];
  }

  get #bots() {
    const rank = (name) => (LEVELS.includes(name) ? LEVELS.indexOf(name) : LEVELS.length);
    const able = this.app.bots.filter(({ rulesets }) => rulesets.includes(this.#scenario.ruleset));
    return able.map(({ name }) => name).sort((a, b) => rank(a) - rank(b));
  }

  #bot = (key) => (this.#bots.includes(this.chosen[key]) ? this.chosen[key] : this.#bots[0]);

  #radio(key, value, checked, ...content) {
    const onchange = () => {
      this.chosen[key] = value;
      this.#draw();
      $("setup").querySelector(`input[name=${key}]:checked`).focus({ preventScroll: true });
    };
    return html("label", {}, html("input", { type: "radio", name: key, checked, onchange }), content);
  }

  #pills(key, legend, options, current) {
    const pills = options.map(([value, words]) => this.#radio(key, value, value === current, words));
    return html("fieldset", { class: "pills" }, html("legend", {}, legend), pills);
  }

  #draw() {
    const { chosen, app } = this;
    const scenario = this.#scenario;
    const [first, second] = scenario.sides;
    const seats = [
      ["0", `Play ${first}`],
      ["1", `Play ${second}`],
      ["both", "Two players"],
      ["none", "Watch two bots"],
    ];
    const bots = (key, legend) =>
      this.#pills(
        key,
        legend,
        this.#bots.map((name) => [name, capital(name)]),
        this.#bot(key),
      );
    const shelf = (ruleset) =>
      html(
        "fieldset",
        { class: "shelf" },
        html("legend", {}, GAMES[ruleset] ?? ruleset),
        this.scenarios
          .filter((entry) => entry.ruleset === ruleset)
          .map((entry) =>
            this.#radio(
              "scenario",
              entry.name,
              entry === scenario,
              html("b", {}, capital(spoken(entry.name))),
              html("small", {}, entry.family ? "varied" : entry.units.join(" v ")),
            ),
          ),
      );
    const file = html("input", {
      type: "file",
      accept: ".yaml,.yml,.json",
      hidden: true,
      onchange: () => this.#attempt(() => this.#read(file)),
    });
    const last = !app.view && recall("last");
    const { scrollTop } = $("setup").querySelector(".shelves") ?? {};
    fill(
      $("setup"),
      html("h2", {}, "New battle"),
      html(
        "div",
        { class: "shelves" },
        [...new Set(this.scenarios.map(({ ruleset }) => ruleset))].map(shelf),
      ),
      html(
        "div",
        { class: "about" },
        this.#preview,
        html(
          "div",
          {},
          html("h3", {}, capital(spoken(scenario.name))),
          html("p", {}, scenario.description),
          html(
            "p",
            { class: "faint" },
            scenario.family
              ? "Each battle draws a new map and new armies. This is one of them."
              : `${counted(scenario.rounds, "round")}. Score by holding objectives and destroying enemies.`,
          ),
          this.#armies,
        ),
      ),
      html(
        "div",
        { class: "terms" },
        this.#pills("seat", "Side", seats, chosen.seat),
        chosen.seat === "none" && bots("rival", capital(first)),
        chosen.seat !== "both" && bots("bot", chosen.seat === "none" ? capital(second) : "Opponent"),
        chosen.seat !== "both" &&
          html("small", {}, app.bots.find(({ name }) => name === this.#bot("bot"))?.description),
        html(
          "label",
          { class: "check" },
          html("input", {
            type: "checkbox",
            checked: chosen.dice,
            onchange: ({ target }) => (chosen.dice = target.checked),
          }),
          "I will roll real dice, and type them in",
        ),
      ),
      this.#problem,
      html(
        "div",
        { class: "buttons" },
        file,
        button("Open a file…", () => file.click(), null, {
          title: "Your own scenario (.yaml), a saved battle or a replay (.json)",
        }),
        html("small", {}, "a scenario, a saved battle or a replay"),
        html("span", { class: "gap" }),
        app.view && button("Cancel", () => $("setup").close()),
        last &&
          button(
            `Continue ${spoken(last.save.position.scenario.name)}, round ${last.save.position.round}`,
            () => this.#attempt(() => app.resume(last.battle)),
          ),
        button(
          app.inPlay ? "Abandon this battle and start" : "Start",
          () => this.#attempt(() => this.#start()),
          "primary",
          { autofocus: true },
        ),
      ),
    );
    $("setup").querySelector(".shelves").scrollTop = scrollTop;
    if (this.previewed !== scenario)
      this.#showPreview(scenario).catch((error) => fill(this.#problem, error.message));
  }

  async #showPreview(entry) {
    this.previewed = entry;
    const { scenario, position } = await post("/scenario", { scenario: entry.whole ?? entry.name });
    const cast = new Cast(scenario, await post("/art", { position }), position.units);
    if (this.previewed !== entry) return;
    new Board(this.#preview, cast, position.map, false).show(position.units);
    fill(
      this.#armies,
      scenario.sides.map(({ units }, side) => {
        const squads = units.map(({ type, count }) => `${count > 1 ? `${count} × ` : ""}${spoken(type)}`);
        return html("p", {}, cast.sideTag(side), html("small", {}, ` ${squads.join(", ")}`));
      }),
    );
  }

  async #attempt(job) {
    fill(this.#problem);
    $("setup").inert = true;
    await job().catch((error) => fill(this.#problem, error.message));
    $("setup").inert = false;
  }

  #start() {
    const bot = this.#bot("bot");
    const players = { 0: [null, bot], 1: [bot, null], both: [null, null], none: [this.#bot("rival"), bot] }[
      this.chosen.seat
    ];
    remember("setup", { ...this.chosen, seed: undefined });
    const { whole, name } = this.#scenario;
    return this.app.begin({
      scenario: whole ?? name,
      players,
      dice: this.chosen.dice ? "external" : "internal",
      seed: this.chosen.seed,
    });
  }

  async #read(input) {
    const [file] = input.files;
    if (!file) return;
    try {
      if (file.size > LARGEST_FILE) throw new Error("it is larger than the limit of 32 MB");
      await this.#take(await file.text(), /\.json$/i.test(file.name));
    } catch (error) {
      const hint = error.message.includes("works only in a file")
        ? `\nOr start with: hexwar play --scenario ${file.name}`
        : "";
      throw new Error(`${file.name}: ${error.message.replace(/^yaml: /, "")}${hint}`);
    } finally {
      input.value = "";
    }
  }

  async #take(text, isJson) {
    const data = isJson ? JSON.parse(text) : null;
    if (data?.moments) return this.app.review(data);
    if (data?.position) return this.app.begin(data);
    if (data?.scenario) return this.app.begin({ position: data, players: [null, null] });
    const { scenario, position } = await post("/scenario", { yaml: text });
    const units = [0, 1].map((side) => position.units.filter((unit) => unit.side === side).length);
    const entry = { ...scenario, sides: scenario.sides.map(({ name }) => name), units, whole: scenario };
    this.scenarios = [entry, ...this.scenarios.filter(({ name }) => name !== entry.name)];
    this.chosen.scenario = entry.name;
    this.#draw();
  }
}
