// The units on the map. Each keeps its element, so that it can be moved and turned smoothly.
import { drawing, fill, svg } from "../dom.js";
import { lifeOf } from "../cast.js";
import { FACES } from "./hexes.js";

const MISSILE_PLACES = [
  [44, -52],
  [-44, 52],
  [60, 30],
  [-60, -30],
  [0, -70],
  [0, 70],
]; // it may share its hex
const BEACON = "M0-112l-52-76h104z"; // an arrowhead, above the badge

export const translate = ([x, y]) => `translate(${x}px, ${y}px)`;

function gauge(y, height, share, kind) {
  const rect = (width, name) => svg("rect", { class: name, x: -44, y, width, height, rx: height / 2 });
  return [rect(88, "trough"), share > 0 && rect(Math.max(88 * Math.min(share, 1), 6), kind)];
}

/** It grows away from the line `y` when the map is small: upwards, or else `down`. */
function badge(words, y, down) {
  const [width, top] = [20 + 24 * words.length, down ? 0 : -48];
  const shapes = [
    svg("rect", { x: -width / 2, y: top, width, height: 48, rx: 20 }),
    svg("text", { y: top + 38 }, words),
  ];
  return svg("g", { transform: `translate(0 ${y})` }, svg("g", { class: "badge" }, shapes));
}

export class Tokens {
  #tokens = new Map();

  /** Labels have a layer of their own, so that no neighbour covers them. */
  constructor({ units: layer, labels }, cast, centre) {
    Object.assign(this, { layer, labels, cast, centre });
  }

  get = (name) => this.#tokens.get(name);

  /** Where a unit's token would be in a hex. */
  point(name, at = this.get(name).unit.at) {
    return this.centre(at).map((value, axis) => value + this.get(name).shift[axis]);
  }

  show(units, acting) {
    const shown = units.filter((unit) => unit.at && (unit.alive || unit.kind !== "missile"));
    const names = new Set(shown.map(({ name }) => name));
    for (const name of this.#tokens.keys()) if (!names.has(name)) this.remove(name);
    const missiles = new Map();
    for (const unit of shown) {
      const token = this.get(unit.name) ?? this.#make(unit);
      if (unit.kind === "missile") {
        const earlier = missiles.get(String(unit.at)) ?? 0;
        missiles.set(String(unit.at), earlier + 1);
        token.shift = MISSILE_PLACES[earlier % MISSILE_PLACES.length];
      }
      this.update(unit);
      token.element.classList.toggle("acting", unit.name === acting);
      if (token.label.classList.toggle("acting", unit.name === acting)) this.labels.append(token.label);
    }
  }

  remove(name) {
    for (const part of ["element", "label"]) this.get(name)[part].remove();
    this.#tokens.delete(name);
  }

  update(unit) {
    const token = this.get(unit.name) ?? this.#make(unit);
    token.unit = unit;
    token.element.style.transform = token.label.style.transform = translate(this.point(unit.name));
    const heading = unit.facing ? 60 * FACES.indexOf(unit.facing) : 180 * unit.side;
    token.heading += ((((heading - token.heading) % 360) + 540) % 360) - 180; // the short way round
    token.body.style.transform = token.pointer.style.transform = `rotate(${token.heading}deg)`;
    const look = String([
      unit.alive,
      unit.health,
      unit.energy,
      unit.shield,
      unit.engaged,
      unit.vital?.left,
      unit.fuel,
      unit.unseen,
    ]);
    if (look !== token.look) this.#draw(token, unit);
    token.look = look;
  }

  #make(unit) {
    const [body, gauges, pointer] = [svg("g", { class: "body" }), svg("g"), svg("g", { class: "pointer" })];
    const element = svg(
      "g",
      { class: "token", style: { color: this.cast.colour(unit.name) } },
      body,
      gauges,
      pointer,
    );
    const label = svg("g", { class: "label", style: { color: this.cast.colour(unit.name) } });
    this.layer.append(element);
    this.labels.append(label);
    this.#tokens.set(unit.name, { element, label, body, gauges, pointer, heading: 0, shift: [0, 0] });
    return this.get(unit.name);
  }

  #draw({ element, label, body, gauges, pointer }, unit) {
    const plain = !unit.alive || unit.kind === "missile";
    const wasBehind = element.matches(".wreck, .unseen");
    element.classList.toggle("wreck", !unit.alive);
    element.classList.toggle("engaged", Boolean(unit.engaged));
    for (const part of [element, label]) part.classList.toggle("unseen", Boolean(unit.unseen));
    if (!unit.alive || unit.unseen) this.layer.prepend(element);
    else if (wasBehind) this.layer.append(element);
    fill(
      body,
      !plain && unit.shield > 0 && svg("circle", { class: "shield", r: 93 }),
      unit.alive && svg("circle", { class: "base", r: plain ? 46 : 78 }),
      svg("g", { transform: `scale(${unit.kind === "missile" ? 0.8 : 0.88})` }, this.cast.figure(unit)),
    );
    const mark = unit.alive
      ? unit.facing && !plain && svg("path", { class: "facing", d: "M70-30l48 30-48 30 9-30z" })
      : svg("path", { class: "cross", d: "M-30-30l60 60m0-60l-60 60" });
    fill(pointer, mark);
    const { left, full } = lifeOf(unit);
    fill(
      gauges,
      !plain &&
        !unit.unseen && [
          full > 1 && gauge(52, 17, left / full, left > full / 3 ? "health" : "danger"),
          unit.battery > 0 && gauge(70, 12, unit.energy / unit.battery, "energy"),
        ],
    );
    fill(
      label,
      unit.alive && [
        svg("path", { class: "beacon", d: BEACON }),
        plain
          ? unit.fuel != null && badge(`fuel ${unit.fuel}`, 36, true)
          : badge(this.cast.badge(unit.name) + (unit.unseen ? "?" : ""), -56),
        this.cast.isHunted(unit.name) &&
          svg(
            "g",
            { transform: "translate(-70 44)" },
            svg("g", { class: "crown" }, drawing(this.cast.art.crown)),
          ),
      ],
    );
  }
}
