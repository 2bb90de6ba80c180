// Draws a position on a canvas. A hex is [column, row]; odd rows sit half a hex to the right.

const RADIUS = 100; // of a hex, before the canvas is scaled
const WIDTH = RADIUS * Math.sqrt(3);
const FACES = ["E", "SE", "SW", "W", "NW", "NE"];
const SIDES = ["#d8452f", "#2a6fd0"];
const GOLD = "#ffdf6e";
const GROUND = {
  open: "#7d9460", scrub: "#9aa05c", woods: "#4c7a4b", jungle: "#356247", rubble: "#948b78", ruins: "#857a6b",
  wall: "#414850", rock: "#414850", asteroid: "#414850", river: "#3b78a0", ford: "#82b0b4", chasm: "#392f45",
  lava: "#b8562a", ion_storm: "#6f6cb0", nebula: "#8d649a", power_node: "#3fa69a",
};

export const colourOf = (name) =>
  Object.hasOwn(GROUND, name) ? GROUND[name] : `hsl(${[...name].reduce((sum, c) => sum + 37 * c.codePointAt(0), 0)} 28% 45%)`;
export const same = (a, b) => String(a) === String(b);
const centreOf = ([column, row]) => [WIDTH * (column + 0.5 + (row % 2) / 2), RADIUS * (1 + 1.5 * row)];
const between = (a, b, share) => a.map((value, axis) => value + (b[axis] - value) * share);
const towards = ([x, y], sixths, far) => [x + far * Math.cos((sixths * Math.PI) / 3), y + far * Math.sin((sixths * Math.PI) / 3)];
const corners = (centre, radius) => FACES.map((_, corner) => towards(centre, corner + 0.5, radius));

function distance([c1, r1], [c2, r2]) {
  const [q, r] = [c1 - (r1 >> 1) - c2 + (r2 >> 1), r1 - r2];
  return Math.max(Math.abs(q), Math.abs(r), Math.abs(q + r));
}

// "Ada" stays as it is, and "red-lancer-1" becomes "L1".
function initials(name) {
  const words = name.split("-").slice(-2);
  return words.length === 1 ? [...name].slice(0, 3).join("") : words[0].slice(0, 1).toUpperCase() + words[1].slice(0, 2);
}

export class Board {
  constructor(canvas, scenario, map) {
    const terrains = new Map(Object.entries(scenario.terrain).map(([name, terrain]) => [terrain.symbol, { name, terrain }]));
    this.tiles = map.flatMap((line, row) =>
      [...line].flatMap((symbol, column) => (symbol === "-" ? [] : { at: [column, row], ...terrains.get(symbol) })),
    );
    this.objectives = scenario.objectives;
    this.size = [WIDTH * ([...map[0]].length + 0.5), RADIUS * (1.5 * map.length + 0.5)];
    const scale = 1800 / Math.max(...this.size);
    [canvas.width, canvas.height] = this.size.map((length) => length * scale);
    this.pen = canvas.getContext("2d");
    this.pen.scale(scale, scale);
    Object.assign(this.pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round", lineCap: "round" });
    this.tiles.forEach((tile) => this.#tile(tile));
    this.objectives.forEach((objective) => this.#objective(objective));
    this.ground = Object.assign(document.createElement("canvas"), { width: canvas.width, height: canvas.height });
    this.ground.getContext("2d").drawImage(canvas, 0, 0);
  }

  tileUnder({ offsetX, offsetY, target }) {
    const [x, y] = [offsetX, offsetY].map((pixels) => (pixels * this.size[0]) / target.clientWidth);
    const gap = (tile) => Math.hypot(centreOf(tile.at)[0] - x, centreOf(tile.at)[1] - y);
    return this.tiles.filter((tile) => gap(tile) < RADIUS).sort((a, b) => gap(a) - gap(b))[0];
  }

  // `offered` are the hexes that can be picked. `event` is drawn `share` of the way through.
  draw(units, { offered = [], active, event = {}, share = 0 } = {}) {
    const placeOf = (name) => centreOf(units.find((unit) => unit.name === name).at);
    this.pen.clearRect(0, 0, ...this.size);
    this.pen.drawImage(this.ground, 0, 0, ...this.size);
    for (const at of offered) this.#shape(corners(centreOf(at), 86), "#fff3", "#fff", 7);
    for (const unit of units.filter((unit) => unit.alive)) {
      let centre = centreOf(unit.at);
      if (event.path && event.unit === unit.name) {
        const steps = event.path.map(centreOf);
        const gone = share * (steps.length - 1);
        centre = between(steps[Math.floor(gone)], steps[Math.ceil(gone)], gone % 1);
      }
      this.pen.globalAlpha = event.event === "destroyed" && event.unit === unit.name ? 1 - share : 1;
      this.#unit(unit, centre, unit.name === active);
    }
    this.pen.globalAlpha = 1;
    const float = (text, [x, y], colour) => this.#text(text, [x, Math.max(40, y - 50 - 50 * share)], 72, colour);
    if (event.event === "attack") {
      const [from, to] = [placeOf(event.unit), placeOf(event.target)];
      this.#shape([from, between(from, to, Math.min(1, 3 * share))], null, event.hit ? GOLD : "#fff9", 12);
      float(event.hit ? "hit" : "miss", to, event.hit ? GOLD : "#fff");
    }
    if (event.event === "save" && event.saved) float("saved", placeOf(event.unit), "#fff");
    if (event.event === "damage") float(`−${event.amount}`, placeOf(event.unit), "#ff9482");
    if (event.event === "objective") float(`+${event.points}`, centreOf(event.at), ["#ff9482", "#86bfff"][event.side]);
  }

  #tile({ at, name, terrain }) {
    const [x, y] = centreOf(at);
    this.#shape(corners([x, y], 98), colourOf(name));
    this.#shape(corners([x, y], 98), `rgb(0 0 0 / ${(at[0] * 7 + at[1] * at[1] * 3) % 5}%)`);
    if (terrain.impassable && terrain.blocks_sight) {
      this.#shape(corners([x, y + 8], 74), "#0005");
      this.#shape(corners([x, y - 8], 74), "#7b848e");
    } else if (terrain.cover) {
      for (const corner of [4.5, 2.5, 0.5]) {
        const spot = towards([x, y], corner, 38);
        if (terrain.blocks_sight) this.#shape([4.5, 2.5, 0.5].map((tip) => towards(spot, tip, 36)), "#0005");
        else this.#disc(spot, 10 + 5 * Math.min(terrain.cost, 2), "#0003");
      }
    } else if (terrain.impassable || terrain.cost > 1 || terrain.effect) {
      for (const down of [-25, 25]) this.#shape([-2, -1, 0, 1, 2].map((i) => [x + 22 * i, y + down + (i % 2 ? -6 : 6)]), null, "#fff4", 7);
    }
  }

  #objective({ at, radius, points }) {
    const inside = this.tiles.filter((tile) => distance(tile.at, at) <= radius).map((tile) => centreOf(tile.at));
    for (const centre of inside) {
      this.#shape(corners(centre, 98), `${GOLD}22`);
      FACES.forEach((_, face) => {
        const [x, y] = towards(centre, face, WIDTH);
        if (inside.some((other) => Math.hypot(other[0] - x, other[1] - y) < 1)) return;
        this.#shape([towards(centre, face - 0.5, RADIUS), towards(centre, face + 0.5, RADIUS)], null, GOLD, 10);
      });
    }
    this.#text(`★${points}`, centreOf(at), 60, GOLD);
  }

  #unit(unit, [x, y], active) {
    const radius = unit.kind === "missile" ? 20 : 60;
    if (unit.kind === "missile") [x, y] = [x + 48, y - 52]; // it may share a hex
    this.#disc([x, y + 9], radius + 4, "#0006");
    if (unit.facing) {
      const face = FACES.indexOf(unit.facing);
      this.#shape([-0.5, 0, 0.5].map((turn) => towards([x, y], face + turn, turn ? radius : 1.6 * radius)), "#fff");
    }
    this.#disc([x, y], radius + (active ? 16 : 5), active ? GOLD : "#fff");
    this.#disc([x, y], radius, SIDES[unit.side]);
    if (unit.kind === "missile") return;
    this.#text(initials(unit.name), [x, y + 3], 0.78 * radius, "#fff", null);
    if (unit.full_health > 1) {
      this.#shape([[x - 50, y + 72], [x + 50, y + 72]], null, "#141a20", 22);
      this.#shape([[x - 50, y + 72], [x - 50 + (100 * unit.health) / unit.full_health, y + 72]], null, "#8be07a", 12);
    }
  }

  #shape(points, fill, stroke, lineWidth) {
    Object.assign(this.pen, { fillStyle: fill, strokeStyle: stroke, lineWidth }).beginPath();
    for (const point of points) this.pen.lineTo(...point);
    if (fill) this.pen.closePath();
    if (fill) this.pen.fill();
    if (stroke) this.pen.stroke();
  }

  #disc(centre, radius, fillStyle) {
    Object.assign(this.pen, { fillStyle }).beginPath();
    this.pen.arc(...centre, radius, 0, 2 * Math.PI);
    this.pen.fill();
  }

  #text(text, centre, size, fillStyle, strokeStyle = "#141a20") {
    Object.assign(this.pen, { font: `bold ${size}px system-ui, sans-serif`, fillStyle, strokeStyle, lineWidth: 12 });
    if (strokeStyle) this.pen.strokeText(text, ...centre);
    this.pen.fillText(text, ...centre);
  }
}
