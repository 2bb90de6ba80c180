// The map: terrain, units, weapon arcs, and the hexes that can be chosen.
import { Camera } from "./camera.js";
import { classes, drawing, fill, html, svg } from "./dom.js";
import { TILE, covers, outline, same } from "./hexes.js";
import { Tokens } from "./tokens.js";
import { capital, joined } from "./words.js";

const LAYERS = ["arcs", "reach", "trails", "units", "lines", "choices", "advice", "effects"];

export class Board {
  onselect = () => {};
  #armed = null; // a finger cannot hover, so its first tap on a choice only shows it

  constructor(host, cast, map, interactive = true) {
    const { art } = cast;
    Object.assign(this, { host, cast, map, units: [] });
    this.centre = ([column, row]) => [art.column_step * (column + (row & 1) / 2), art.row_step * row];
    this.hexes = map.flatMap((line, row) =>
      [...line].flatMap((symbol, column) => (symbol === "-" ? [] : [[column, row]])),
    );
    this.layers = Object.fromEntries(LAYERS.map((name) => [name, svg("g", { class: name })]));
    this.tokens = new Tokens(this.layers.units, cast, this.centre);
    this.element = svg(
      "svg",
      { class: "board", viewBox: art.view_box.join(" ") },
      drawing(art.ground),
      Object.values(this.layers),
    );
    this.tip = html("div", { class: "tip", hidden: true });
    fill(host, this.element, interactive && [this.#legend(), this.#controls(), this.tip]);
  }

  show(units, acting) {
    Object.assign(this, { units, acting });
    this.tokens.show(units, acting);
  }

  /** The first time, a map whose hexes are too small to pick is zoomed in. */
  reveal(at, toPick) {
    const least = matchMedia("(pointer: coarse)").matches ? 28 : 22; // pixels across
    const across = toPick && !this.sized && this.element.getScreenCTM().a * this.cast.art.column_step;
    if (across && across < least) this.camera.zoom((1.4 * least) / across, this.centre(at));
    this.sized ||= toPick;
    this.camera.reveal(this.centre(at));
  }

  tiles = (hexes) => hexes.map((at) => `M${this.centre(at).join(" ")}${TILE}`).join("");

  /** What these weapons reach from there, sight aside. */
  showArcs(unit, weapons) {
    fill(
      this.layers.arcs,
      unit?.alive &&
        weapons.map((weapon) => {
          const hexes = this.hexes.filter((at) => covers(weapon, unit.at, unit.facing, at));
          const edge = outline(weapon.min_range > 1 ? hexes : [...hexes, unit.at], this.centre);
          const style = { color: this.cast.colour(unit.name) };
          return svg(
            "g",
            { style },
            svg("path", { class: "area", d: this.tiles(hexes) }),
            svg("path", { class: "edge", d: edge }),
          );
        }),
    );
  }

  /** Each shot is [from, to, class], by units' names. */
  showLines(shots) {
    fill(
      this.layers.lines,
      shots.map(([from, to, kind]) => {
        return svg("path", {
          class: kind,
          d: `M${this.tokens.point(from).join(" ")}L${this.tokens.point(to).join(" ")}`,
        });
      }),
    );
  }

  /** A choice has a `kind`, `words`, `choose()`, and `at` or a `unit`; perhaps a `label`, `turn`, `tip()` and `preview(on)`. */
  offer(choices) {
    this.#armed = null;
    this.#say(null);
    const places = choices.filter(({ kind }) => kind === "move").map(({ at }) => at);
    fill(this.layers.reach, places.length > 0 && svg("path", { d: this.tiles(places) }));
    const missilesLast = (choice) => (choice.unit?.kind === "missile" ? 1 : 0);
    fill(
      this.layers.choices,
      choices.toSorted((a, b) => missilesLast(a) - missilesLast(b)).map((choice) => this.#choice(choice)),
    );
  }

  /** Numbered pins, on hexes. */
  advise(pins) {
    fill(
      this.layers.advice,
      pins.toReversed().map(({ at, label, best }) => {
        const place = { class: classes("pin", best && "best"), transform: `translate(${this.centre(at)})` };
        return svg(
          "g",
          place,
          svg("path", { d: `M0 0${TILE}` }),
          svg("circle", { r: 36, cx: 48, cy: 34 }),
          svg("text", { x: 48, y: 51 }, label),
        );
      }),
    );
  }

  terrainWords([column, row]) {
    const { name, notes } = this.cast.art.terrain.find(({ symbol }) => symbol === [...this.map[row]][column]);
    return joined(capital(name), notes, `[${column}, ${row}]`);
  }

  #choice(choice) {
    const point = choice.unit ? this.tokens.point(choice.unit.name) : this.centre(choice.at);
    const look = () => {
      choice.preview?.(true);
      this.#say(choice.tip?.(), choice.unit && point);
    };
    const leave = () => {
      if (this.#armed === choice) return;
      choice.preview?.(false);
      this.#say(null);
    };
    const click = (event) => {
      event.stopPropagation();
      if (!this.touching || !choice.tip || this.#armed === choice) return choice.choose();
      this.#disarm();
      this.#armed = choice;
      element.classList.add("armed");
      look();
      this.tip.append(html("p", { class: "again" }, "Tap again to confirm"));
    };
    const element = svg(
      "g",
      {
        class: classes("choice", choice.kind, choice.marked && "marked"),
        transform: `translate(${point})`,
        role: "button",
        tabindex: 0,
        "aria-label": choice.words,
        onpointerenter: (event) => event.pointerType !== "touch" && look(),
        onpointerleave: leave,
        onfocus: () => element.matches(":focus-visible") && look(),
        onblur: leave,
        onclick: click,
        onkeydown: (event) => ["Enter", " "].includes(event.key) && (event.preventDefault(), choice.choose()),
      },
      choice.unit
        ? svg("circle", { class: "spot", r: choice.unit.kind === "missile" ? 52 : 90 })
        : svg("path", { class: "spot", d: `M0 0${TILE}` }),
      choice.kind === "move" && choice.marked && svg("path", { class: "sights", d: "M0-26v52M-26 0h52" }),
      choice.kind === "move" && svg("path", { class: "tick", d: "M-42 2l28 30 56-62" }),
      choice.turn != null &&
        svg(
          "g",
          { transform: `rotate(${60 * choice.turn})translate(-42)` },
          svg("circle", { class: "disc", r: 46 }),
          svg("path", { class: "arrow", d: "M-24-32l58 32-58 32 14-32z" }),
        ),
      choice.label && [
        svg("rect", { class: "plate", x: -72, y: -26, width: 144, height: 62, rx: 22 }),
        svg("text", { y: 22 }, choice.label),
      ],
    );
    return element;
  }

  #disarm() {
    this.#armed?.preview?.(false);
    this.#armed = null;
    this.layers.choices.querySelector(".armed")?.classList.remove("armed");
  }

  /** Beside a point, on the side away from the acting unit; without one, in the corner, where it hides nothing. */
  #say(content, point) {
    this.tip.hidden = !content;
    if (!content) return;
    fill(this.tip, content).classList.toggle("aside", !point);
    Object.assign(this.tip.style, { left: "", top: "", bottom: "" });
    if (!point) return;
    const matrix = this.element.getScreenCTM();
    const [{ x, y }, box] = [
      new DOMPoint(...point).matrixTransform(matrix),
      this.host.getBoundingClientRect(),
    ];
    const [clear, width, height] = [110 * matrix.a + 4, this.tip.offsetWidth, this.tip.offsetHeight + 24];
    const [fitsAbove, fitsBelow] = [y - box.top, box.bottom - y].map((room) => room > clear + height);
    const above = fitsAbove && (!fitsBelow || point[1] <= (this.#actingPoint() ?? point)[1]);
    this.tip.style.left = `${Math.max(4, Math.min(box.width - width - 4, x - box.left - width / 2))}px`;
    if (above) this.tip.style.bottom = `${box.bottom - y + clear}px`;
    else this.tip.style.top = `${y - box.top + clear}px`;
  }

  #inspect(event) {
    if (event.target.closest(".choice")) return;
    const [x, y] = this.camera.point(event);
    const away = (at) => Math.hypot(this.centre(at)[0] - x, this.centre(at)[1] - y);
    const at = this.hexes.find((hex) => away(hex) < 88);
    const here = at ? this.units.filter((unit) => unit.alive && same(unit.at, at)) : [];
    const health = (unit) => ` ${unit.health} of ${unit.full_health} ${unit.facing ? "AP" : "wounds"}`;
    const lines = here.map((unit) =>
      html("p", {}, this.cast.tag(unit.name), unit.full_health > 1 && health(unit)),
    );
    this.#say(at && [lines, html("p", { class: "faint" }, this.terrainWords(at))]);
    return here.find(({ kind }) => kind !== "missile") ?? here[0];
  }

  #controls() {
    this.camera = new Camera(this.element);
    this.camera.frame(this.cast.art.view_box);
    this.element.addEventListener("pointerdown", (event) => (this.touching = event.pointerType === "touch"));
    this.element.addEventListener(
      "pointermove",
      (event) => event.pointerType !== "touch" && this.#inspect(event),
    );
    this.element.addEventListener(
      "pointerleave",
      (event) => event.pointerType !== "touch" && this.#say(null),
    );
    this.element.addEventListener("click", (event) => {
      this.#disarm();
      this.onselect(this.#inspect(event)?.name);
    });
    const button = (sign, label, onclick) =>
      html("button", { "aria-label": label, title: label, onclick }, sign);
    return html(
      "div",
      { class: "zoom" },
      button("+", "Zoom in", () => this.camera.zoom(1.5, this.#actingPoint())),
      button("−", "Zoom out", () => this.camera.zoom(1 / 1.5)),
      button("⬡", "Show the whole map", () => this.camera.frame(this.cast.art.view_box)),
    );
  }

  #actingPoint() {
    return this.tokens.get(this.acting) && this.tokens.point(this.acting);
  }

  #legend() {
    const present = new Set(this.map.join(""));
    const swatch = (...shapes) => svg("svg", { viewBox: "-100 -100 200 200" }, shapes);
    const item = (icon, name, notes) => html("li", {}, icon, html("b", {}, name), notes);
    const terrain = this.cast.art.terrain.filter(({ symbol, notes }) => notes && present.has(symbol));
    const points = [...new Set(this.cast.scenario.objectives?.map((objective) => objective.points))];
    const often = this.cast.scenario.ruleset === "galactic" ? "turn" : "round";
    return html(
      "ul",
      { class: "legend" },
      terrain.map(({ name, notes, svg: art }) => item(swatch(drawing(art)), name, notes)),
      points.length > 0 &&
        item(
          swatch(svg("path", { class: "goal", d: `M0 0${TILE}` })),
          "objective",
          `${points.join(" or ")} points a ${often} to the stronger side in it`,
        ),
    );
  }
}
