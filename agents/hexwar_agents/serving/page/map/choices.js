// The hexes and units that can be picked on the map: by mouse, by finger or by key.
import { classes, fill, svg } from "../dom.js";
import { showConfirm } from "../panel.js";
import { TILE } from "./hexes.js";

/** A choice has a `kind`, `words`, `choose()`, and `at` or a `unit`; perhaps a `label`, `turn`, `tip()` and `preview(on)`. */
export class Choices {
  #armed = null; // a finger cannot hover, so its first tap on a choice only shows it
  #shown = new Map(); // each element's choice

  constructor(board) {
    this.board = board;
  }

  offer(choices) {
    const { board } = this;
    this.disarm();
    board.tip.hide();
    const places = choices.filter(({ kind }) => kind === "move").map(({ at }) => at);
    fill(board.layers.reach, places.length > 0 && svg("path", { d: board.tiles(places) }));
    const missilesLast = (choice) => (choice.unit?.kind === "missile" ? 1 : 0);
    const ordered = choices.toSorted((a, b) => missilesLast(a) - missilesLast(b));
    this.#shown = new Map(ordered.map((choice) => [this.#element(choice), choice]));
    fill(board.layers.choices, [...this.#shown.keys()]);
  }

  disarm() {
    this.#armed?.preview?.(false);
    this.#armed = null;
    this.board.layers.choices.querySelector(".armed")?.classList.remove("armed");
    showConfirm(null);
  }

  /** Moves the focus to the nearest hex in a direction: from the one that has it, or else from `start`. */
  steer(start, across, down) {
    const from = this.#shown.get(document.activeElement)?.at ?? start;
    const [x, y] = this.board.centre(from);
    const cost = ({ at }) => {
      const [dx, dy] = [this.board.centre(at)[0] - x, this.board.centre(at)[1] - y];
      const [ahead, aside] = [dx * across + dy * down, Math.abs(dx * down + dy * across)];
      return ahead > 0 ? ahead + 0.9 * aside + Math.abs(at[0] - from[0]) : Infinity;
    };
    const sameRow = ({ at }) => (across && at[1] === from[1] ? 0 : 1);
    const ahead = [...this.#shown].filter(([, choice]) => cost(choice) < Infinity);
    const [next] = ahead.sort(([, a], [, b]) => sameRow(a) - sameRow(b) || cost(a) - cost(b));
    if (next) {
      next[0].focus({ preventScroll: true });
      this.board.reveal(next[1].at);
    }
    return true;
  }

  #element(choice) {
    const { board } = this;
    const point = choice.unit ? board.tokens.point(choice.unit.name) : board.centre(choice.at);
    const look = () => {
      choice.preview?.(true);
      board.tip.show(choice.tip?.(), point, Boolean(choice.unit));
    };
    const leave = () => {
      if (this.#armed === choice) return;
      choice.preview?.(false);
      board.tip.hide();
    };
    const click = (event) => {
      event.stopPropagation();
      if (!board.touching || !choice.tip || this.#armed === choice) return choice.choose();
      this.disarm();
      this.#armed = choice;
      element.classList.add("armed");
      board.tip.hide();
      choice.preview?.(true);
      showConfirm(choice, () => this.disarm());
    };
    const element = svg(
      "g",
      {
        class: classes("choice", choice.kind, choice.marked && "marked"),
        transform: `translate(${point})`,
        role: "button",
        tabindex: -1,
        "aria-label": choice.words,
        onpointerenter: (event) => event.pointerType !== "touch" && look(),
        onpointerleave: leave,
        onfocus: () => element.matches(":focus-visible") && look(),
        onblur: leave,
        onclick: click,
        onkeydown: (event) => ["Enter", " "].includes(event.key) && (event.preventDefault(), choice.choose()),
      },
      shapes(choice),
    );
    return element;
  }
}

function shapes({ kind, unit, marked, turn, label }) {
  return [
    unit
      ? svg("circle", { class: "spot", r: unit.kind === "missile" ? 52 : 90 })
      : svg("path", { class: "spot", d: `M0 0${TILE}` }),
    kind === "move" && marked && svg("path", { class: "sights", d: "M0-26v52M-26 0h52" }),
    kind === "move" && svg("path", { class: "tick", d: "M-42 2l28 30 56-62" }),
    turn != null &&
      svg(
        "g",
        { transform: `rotate(${60 * turn})translate(-42)` },
        svg("circle", { class: "disc", r: 46 }),
        svg("path", { class: "arrow", d: "M-24-32l58 32-58 32 14-32z" }),
      ),
    label && [
      svg("rect", { class: "plate", x: -72, y: -26, width: 144, height: 62, rx: 22 }),
      svg("text", { y: 22 }, label),
    ],
  ];
}
