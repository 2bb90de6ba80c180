// What a battle and a replay have in common: the map, the heading, the record sheet and the orders panel.
import { $ } from "./dom.js";
import { showHeading, showOrder } from "./heading.js";
import { Board } from "./map/board.js";
import { Theatre } from "./map/theatre.js";
import { showPanel, showTab } from "./panel.js";
import { hideReasons } from "./reasons.js";
import { showRoster, showSheet } from "./sheet.js";

export class View {
  closed = false;
  picked = null; // the unit that the player last clicked
  acting = null;
  queue = null; // the order of play, where the server tells it

  constructor(cast, position, players) {
    Object.assign(this, { cast, position, players });
    this.board = new Board($("map"), cast, position.map);
    this.board.onselect = (name) => this.select(name);
    this.theatre = new Theatre(this.board);
    hideReasons(this.board);
    showTab("orders");
  }

  close() {
    this.closed = true;
  }

  unit = (name) => this.position.units.find((unit) => unit.name === name);

  get selected() {
    return this.unit(this.picked) ?? this.unit(this.acting);
  }

  closeReasons() {}

  select(name) {
    this.picked = name;
    this.closeReasons();
    if (name) showTab("sheet");
    this.draw();
  }

  draw() {
    const { cast, position, selected } = this;
    this.board.show(position.units, this.acting);
    this.board.showStanding(position);
    showHeading(cast, position, this.players);
    showOrder(this, (name) => {
      this.board.reveal(this.unit(name).at);
      this.select(name);
    });
    if (selected && cast.design(selected)) showSheet(cast, selected, (weapon) => this.showWeapon(weapon));
    else showRoster(cast, position.units);
    this.showArcs();
  }

  showArcs(unit = this.selected) {
    this.board.arcs.show(unit, unit ? this.cast.weapons(unit).map(([name]) => name) : []);
  }

  /** One weapon's arc, by its name; or without one, all of the selected unit's again. */
  showWeapon(weapon, unit = this.selected) {
    if (weapon) this.board.arcs.show(unit, [weapon]);
    else this.showArcs();
  }

  showPanel({ unit, title, ...parts }) {
    showPanel({ title: [title, unit && [" ", this.cast.tag(unit.name)]], ...parts });
  }

  verdict() {
    const { winner } = this.position;
    return winner == null ? "A draw" : [this.cast.sideTag(winner), " wins"];
  }
}
