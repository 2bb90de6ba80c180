// Hex geometry: pointy-topped, [column, row], odd rows shifted to the right.
export const FACES = ["E", "SE", "SW", "W", "NW", "NE"];
export const TILE = "m0-96l83 48v96l-83 48-83-48v-96z";
const STEPS = [
  [1, 0],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [0, -1],
  [1, -1],
];
const CORNERS = [
  [87, -50],
  [87, 50],
  [0, 100],
  [-87, 50],
  [-87, -50],
  [0, -100],
]; // face n starts at corner n

const axial = ([column, row]) => [column - (row >> 1), row];
export const same = (a, b) => a[0] === b[0] && a[1] === b[1];

/** The hex at an axial offset from another. */
export function shifted(at, by) {
  const [q, r] = axial(at).map((value, axis) => value + by[axis]);
  return [q + (r >> 1), r];
}

export const neighbour = (at, face) => shifted(at, STEPS[face]);

function offset(from, to) {
  const start = axial(from);
  return axial(to).map((value, axis) => value - start[axis]);
}

export function distance(from, to) {
  const [q, r] = offset(from, to);
  return (Math.abs(q) + Math.abs(r) + Math.abs(q + r)) / 2;
}

/** An SVG path around a set of hexes. */
export function outline(hexes, centre) {
  const inside = new Set(hexes.map(String));
  return hexes
    .flatMap((at) => {
      const [x, y] = centre(at);
      const corner = (n) => `${x + CORNERS[n % 6][0]} ${y + CORNERS[n % 6][1]}`;
      return FACES.map((_, face) =>
        inside.has(String(neighbour(at, face))) ? "" : `M${corner(face)}L${corner(face + 1)}`,
      );
    })
    .join("");
}
