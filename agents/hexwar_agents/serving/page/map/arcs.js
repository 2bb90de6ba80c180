// What a unit's weapons reach, sight aside. The server says which hexes, once for each design and facing.
import { post } from "../api.js";
import { fill, svg } from "../dom.js";
import { outline, shifted } from "./hexes.js";

export class Arcs {
  #known = new Map();
  #wanted = null;

  constructor(board) {
    this.board = board;
    this.onMap = new Set(board.hexes.map(String));
  }

  async show(unit, weapons = []) {
    const { board } = this;
    const wanted = (this.#wanted = unit?.alive && unit.at && !unit.unseen && weapons.length > 0 ? {} : null);
    const reach = wanted && (await this.#reachOf(unit));
    if (wanted !== this.#wanted) return;
    const arc = (weapon) => {
      const hexes = reach[weapon]
        .map((by) => shifted(unit.at, by))
        .filter((at) => this.onMap.has(String(at)));
      return svg(
        "g",
        { style: { color: board.cast.colour(unit.name) } },
        svg("path", { class: "area", d: board.tiles(hexes) }),
        svg("path", { class: "edge", d: outline(hexes, board.centre) }),
      );
    };
    fill(board.layers.arcs, reach && weapons.map(arc));
  }

  /** Null if the server does not answer, which the next order will report. */
  #reachOf({ name, type, facing }) {
    const key = `${type} ${facing}`;
    if (!this.#known.has(key)) {
      const asked = post("/reach", { scenario: this.board.cast.scenario, unit: name, facing });
      const forget = () => (this.#known.delete(key), null);
      this.#known.set(
        key,
        asked.then(({ weapons }) => weapons, forget),
      );
    }
    return this.#known.get(key);
  }
}
