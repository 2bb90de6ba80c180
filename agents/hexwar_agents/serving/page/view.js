// What a battle and a replay have in common: the map, the heading, the record sheet and the orders panel.
import { Board } from "./board.js";
import { $, fill, html } from "./dom.js";
import { showHeading, showOrder } from "./heading.js";
import { closeReasons } from "./reasons.js";
import { showRoster, showSheet } from "./sheet.js";
import { Theatre } from "./theatre.js";

export class View {
  closed = false;
  picked = null; // the unit that the player last clicked
  acting = null;

  constructor(cast, position, players) {
    Object.assign(this, { cast, position, players });
    this.board = new Board($("map"), cast, position.map);
    this.board.onselect = (name) => this.select(name);
    this.theatre = new Theatre(this.board);
    closeReasons();
  }

  close() {
    this.closed = true;
  }

  unit = (name) => this.position.units.find((unit) => unit.name === name);

  get selected() {
    return this.unit(this.picked) ?? this.unit(this.acting);
  }

  select(name) {
    this.picked = name;
    if (name) {
      closeReasons(this.board);
      document.body.dataset.tab = "sheet";
    }
    this.draw();
  }

  draw() {
    const { cast, position, selected } = this;
    this.board.show(position.units, this.acting);
    showHeading(cast, position, this.players);
    showOrder(cast, position, selected?.name, (name) => {
      this.board.reveal(this.unit(name).at);
      this.select(name);
    });
    if (selected && cast.design(selected)) showSheet(cast, selected, (weapon) => this.showWeapon(weapon));
    else showRoster(cast, position.units);
    this.showArcs();
  }

  showArcs(unit = this.selected) {
    this.board.showArcs(unit, unit ? this.cast.weapons(unit).map(([, weapon]) => weapon) : []);
  }

  /** One weapon's arc; or without one, all of the selected unit's again. */
  showWeapon(weapon, unit = this.selected) {
    if (weapon) this.board.showArcs(unit, [weapon]);
    else this.showArcs();
  }

  showPanel({ unit, title, help, body, summary, buttons, aids }) {
    fill(
      $("orders"),
      html("h2", { "aria-live": "polite" }, title, unit && [" ", this.cast.tag(unit.name)]),
      html("div", { class: "scroll" }, help && html("p", { class: "faint help" }, help), body),
      summary && html("div", { class: "summary" }, summary),
      html("div", { class: "buttons" }, aids, html("span", { class: "gap" }), buttons),
    );
  }

  verdict() {
    const { winner } = this.position;
    return winner == null ? "A draw" : [this.cast.sideTag(winner), " wins"];
  }
}
