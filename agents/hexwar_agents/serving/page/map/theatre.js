// Acting events out on the map, one after another.
import { $, calm, fill, pause, svg } from "../dom.js";
import { unitAfter } from "../effects.js";
import { translate } from "./tokens.js";

/** 1 is normal speed, and 0 shows nothing. */
export const pace = () => (document.hidden ? 0 : Number($("pace").value));

const line = (points) => `M${points.map((point) => point.join(" ")).join("L")}`;

export class Theatre {
  outcome = []; // the units as they will be once the events are played

  constructor(board) {
    this.board = board;
  }

  /** Each event leaves its trail or line of fire on the map, until `clear` or one of a later `moment`. */
  async play(event, speed = pace(), moment = this.moment) {
    this.#bringOn(event);
    const token = this.board.tokens.get(event.unit);
    if (!token && event.event !== "objective") return;
    this.speed = speed;
    if (["moved", "attack", "launched"].includes(event.event)) {
      if (moment !== this.moment) this.clear();
      this.moment = moment;
      if (speed) this.board.reveal(token.unit.at);
    }
    if (event.event === "exited") return this.#leave(event);
    if (token) this.board.tokens.update(unitAfter(token.unit, event));
    switch (event.event) {
      case "moved":
        return this.#move(event, token);
      case "arrived":
        if (speed) this.board.reveal(event.at);
        return event.round > 1 ? this.#say(event.unit, "arrives", "plain") : this.#wait(200);
      case "blocked":
        return this.#say(event.unit, "blocked!", "harm");
      case "turned":
        return this.#wait(320);
      case "attack":
      case "launched":
        return this.#shoot(event);
      case "damage":
        return this.#say(event.unit, `−${event.amount}`, "harm");
      case "absorbed":
        return this.#say(event.unit, `shield −${event.amount}`, "guard");
      case "critical":
        return this.#say(event.target, "critical!", "harm");
      case "blast":
        return this.#say(event.target, "blast", "harm");
      case "energy_drained":
        return this.#say(event.unit, `−${event.amount} E`, "plain");
      case "repaired":
        return this.#say(event.unit, `+${event.amount}`, "heal");
      case "save":
        return event.saved && this.#say(event.unit, "saved", "guard");
      case "penetration":
        return !event.through && this.#say(event.target, "stopped", "guard");
      case "charge":
        return this.#say(
          event.unit,
          event.arrived ? "charge!" : "falls short",
          event.arrived ? "harm" : "plain",
        );
      case "destroyed":
        this.#flash(svg("circle", { class: "blast", r: 120 }), this.board.tokens.point(event.unit), [
          "scale(.3)",
          "scale(1.7)",
        ]);
        return this.#wait(700);
      case "objective":
        return this.#float(this.board.centre(event.at), `${event.side_name} +${event.points}`, "goal");
    }
  }

  clear() {
    fill(this.board.layers.trails);
  }

  /** A unit that comes onto the table, or out of the fog, needs a token for its event. */
  #bringOn({ event, unit, target, by, path, at }) {
    const { tokens } = this.board;
    for (const later of this.outcome.filter(({ name }) => [unit, target, by].includes(name))) {
      const start = later.name === unit && (event === "arrived" ? at : path?.[0]);
      const where = start || (["attack", "launched", "blocked"].includes(event) && later.at);
      const shown = tokens.get(later.name)?.unit;
      if (where && (!shown || shown.unseen) && (start || later.kind !== "missile"))
        tokens.update({ ...later, ...shown, at: where, alive: true, away: null, unseen: false });
    }
  }

  #leave({ unit, points }) {
    const shown = this.#say(unit, points ? `out! +${points}` : "out!", "goal");
    this.board.tokens.remove(unit);
    return shown;
  }

  #wait(milliseconds) {
    return this.speed ? pause(milliseconds * this.speed) : undefined;
  }

  #trail(event, kind, points) {
    const style = { color: this.board.cast.colour(event.unit) };
    this.board.layers.trails.append(svg("path", { class: kind, d: line(points), style }));
  }

  async #move(event, token) {
    const points = event.path.map((at) => this.board.tokens.point(event.unit, at));
    const duration = Math.min(170 * points.length, 1100);
    this.#trail(event, "route", points);
    if (this.speed && !calm.matches) {
      const frames = points.map((point) => ({ transform: translate(point) }));
      for (const part of [token.element, token.label])
        part.animate(frames, { duration: duration * this.speed, easing: "ease-in-out" });
    }
    await this.#wait(duration + 120);
  }

  async #shoot(event) {
    if (!this.board.tokens.get(event.target)) return;
    const ends = [event.unit, event.target].map((name) => this.board.tokens.point(name));
    const kind = event.hit ? "hit" : "miss";
    this.#trail(event, kind, ends);
    const style = { color: this.board.cast.colour(event.unit) };
    this.#flash(svg("path", { class: `beam ${kind}`, d: line(ends), style }), [0, 0], ["", ""]);
    await (event.event === "attack" && !event.hit
      ? this.#say(event.target, "miss", "plain")
      : this.#wait(380));
  }

  #say(name, words, kind) {
    return this.board.tokens.get(name) && this.#float(this.board.tokens.point(name), words, kind);
  }

  #float(point, words, kind) {
    this.#flash(
      svg("text", { class: `float ${kind}` }, words),
      point,
      ["translateY(-40px)", "translateY(-190px)"],
      1200,
    );
    return this.#wait(480);
  }

  #flash(element, point, [from, to], milliseconds = 700) {
    if (!this.speed) return;
    this.board.layers.effects.append(element);
    const start = `${translate(point)} ${from}`;
    const end = calm.matches ? start : `${translate(point)} ${to}`;
    const frames = [
      { transform: start, opacity: 1 },
      { opacity: 1, offset: 0.6 },
      { transform: end, opacity: 0 },
    ];
    element.animate(frames, {
      duration: milliseconds * this.speed,
      easing: "ease-out",
      fill: "forwards",
    }).onfinish = () => element.remove();
  }
}
