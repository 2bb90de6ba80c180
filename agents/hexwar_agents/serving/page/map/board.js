// The map: its terrain and units, and the layers that are drawn over them.
import { classes, drawing, fill, html, svg } from "../dom.js";
import { capital, joined } from "../words.js";
import { Arcs } from "./arcs.js";
import { Camera } from "./camera.js";
import { Choices } from "./choices.js";
import { TILE, same } from "./hexes.js";
import { legend } from "./legend.js";
import { siteNames, waysToWin } from "./mission.js";
import { Tip } from "./tip.js";
import { Tokens } from "./tokens.js";

const LAYERS = [
  "fog",
  "arcs",
  "reach",
  "trails",
  "pursuit",
  "sites",
  "units",
  "lines",
  "choices",
  "labels",
  "advice",
  "effects",
];
const [LEAST_HEX, ROOMY_HEX] = [27, 42]; // pixels across

export class Board {
  onselect = () => {};
  touching = false; // whether the last press was a finger's

  constructor(host, cast, map, interactive = true) {
    const { art } = cast;
    Object.assign(this, { host, cast, map, units: [], fogged: [] });
    this.centre = ([column, row]) => [art.column_step * (column + (row & 1) / 2), art.row_step * row];
    this.hexes = map.flatMap((line, row) =>
      [...line].flatMap((symbol, column) => (symbol === "-" ? [] : [[column, row]])),
    );
    this.layers = Object.fromEntries(LAYERS.map((name) => [name, svg("g", { class: name })]));
    this.tokens = new Tokens(this.layers, cast, this.centre);
    Object.assign(this, { arcs: new Arcs(this), choices: new Choices(this), tip: new Tip(this) });
    this.element = svg(
      "svg",
      { class: "board", viewBox: art.view_box.join(" "), role: "group", "aria-label": "Map" },
      drawing(art.ground),
      Object.values(this.layers),
    );
    this.caption = html("p", { class: "caption", hidden: true });
    this.aims = html("section", { class: "aims", "aria-label": "Victory conditions", tabindex: 0 });
    fill(this.layers.sites, siteNames(cast, this.centre));
    fill(
      host,
      this.element,
      interactive && cast.hasAims && this.aims,
      interactive && [legend(cast, map), this.#controls(), this.caption, this.tip.element],
    );
  }

  show(units, acting) {
    Object.assign(this, { units, acting });
    this.tokens.show(units, acting);
    const missiles = units.filter(({ alive, at, target }) => alive && at && this.tokens.get(target));
    fill(
      this.layers.pursuit,
      missiles.map(({ name, target }) =>
        this.#line(name, target, { style: { color: this.cast.colour(name) } }),
      ),
    );
  }

  /** What a position says beside its units: the fog, and how near each side is to winning. */
  showStanding({ in_sight: sight, progress }) {
    this.fogged = this.hexes.filter(([column, row]) => sight?.[row]?.[column] === "#");
    fill(this.layers.fog, this.fogged.length > 0 && svg("path", { d: this.tiles(this.fogged) }));
    fill(this.aims, this.cast.hasAims && waysToWin(this.cast, progress));
  }

  /** The first time, a map whose hexes are too small to pick is zoomed in. */
  reveal(at, toPick) {
    if (!at) return;
    const across = toPick && !this.sized && this.element.getScreenCTM().a * this.cast.art.column_step;
    if (across && across < LEAST_HEX) this.camera.zoom(ROOMY_HEX / across, this.centre(at));
    this.sized ||= toPick;
    this.camera.reveal(this.centre(at));
  }

  tiles = (hexes) => hexes.map((at) => `M${this.centre(at).join(" ")}${TILE}`).join("");

  /** Each shot is [from, to, class], by units' names. */
  showLines(shots) {
    fill(
      this.layers.lines,
      shots.map(([from, to, kind]) => this.#line(from, to, { class: kind })),
    );
  }

  /** Says that the map shows another moment; null when it is the present again. */
  showCaption(words) {
    fill(this.caption, words).hidden = !words;
    this.element.classList.toggle("past", Boolean(words));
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
    if (pins.length) this.reveal(pins[0].at);
  }

  terrainWords([column, row]) {
    const { name, notes } = this.cast.art.terrain.find(({ symbol }) => symbol === [...this.map[row]][column]);
    const isHere = (at) => same(at, [column, row]);
    const sites = this.cast.art.sites.filter(({ hexes }) => hexes.some(isHere));
    const places = sites.map((site) => `${site.name || site.kind}: ${site.notes}`);
    const sight = this.fogged.some(isHere) && "out of sight";
    return joined(capital(name), notes, `[${column}, ${row}]`, ...places, sight);
  }

  actingPoint() {
    return this.tokens.get(this.acting) && this.tokens.point(this.acting);
  }

  #line(from, to, attributes) {
    const [start, end] = [from, to].map((name) => this.tokens.point(name).join(" "));
    return svg("path", { ...attributes, d: `M${start}L${end}` });
  }

  /** Describes the hex under the pointer, and returns the unit there. */
  #inspect(event) {
    if (event.target.closest(".choice")) return;
    const [x, y] = this.camera.point(event);
    const away = (at) => Math.hypot(this.centre(at)[0] - x, this.centre(at)[1] - y);
    const at = this.hexes.find((hex) => away(hex) < 88);
    const here = at ? this.units.filter((unit) => unit.alive && unit.at && same(unit.at, at)) : [];
    const lines = here.map((unit) => html("p", {}, this.cast.tag(unit.name), " ", this.cast.condition(unit)));
    this.tip.show(at && [lines, html("p", { class: "faint" }, this.terrainWords(at))], [x, y]);
    return here.find(({ kind, unseen }) => kind !== "missile" && !unseen) ?? here[0];
  }

  #controls() {
    const on = (type, listener) => this.element.addEventListener(type, listener);
    this.camera = new Camera(this.element);
    this.camera.frame(this.cast.art.view_box);
    on("pointerdown", (event) => (this.touching = event.pointerType === "touch"));
    on("pointermove", (event) => event.pointerType !== "touch" && this.#inspect(event));
    on("pointerleave", (event) => event.pointerType !== "touch" && this.tip.hide());
    on("click", (event) => {
      this.choices.disarm();
      this.onselect(this.#inspect(event)?.name);
    });
    const button = (sign, label, onclick) =>
      html("button", { "aria-label": label, title: label, onclick }, sign);
    return html(
      "div",
      { class: "zoom" },
      button("+", "Zoom in", () => this.camera.zoom(1.5, this.actingPoint())),
      button("−", "Zoom out", () => this.camera.zoom(1 / 1.5)),
      button("⬡", "Show the whole map", () => this.camera.frame(this.cast.art.view_box)),
    );
  }
}
