// Between HexWar's [column, row] and other ways to name a hex. In all of them, y grows downwards.

// Pointy-topped axial [q, r]: q grows to the east, and r to the south-east. Faces keep their names.
export const fromAxial = ([q, r]) => [q + (r >> 1), r];
export const toAxial = ([column, row]) => [column - (row >> 1), row];

// Flat-topped axial [q, r]: q grows to the south-east, and r to the south. The board is turned a quarter clockwise.
// `height` is your map's, in hexes, and keeps the columns from going below 0.
export const fromFlat = ([q, r], height) => fromAxial([height - q - r, q]);
export function toFlat(hex, height) {
  const [q, r] = toAxial(hex);
  return [r, height - q - r];
}
export const FACE_FROM_FLAT = { N: "E", NE: "SE", SE: "SW", S: "W", SW: "NW", NW: "NE" };

// Flat-topped [x, y] with odd columns shifted down, to flat-topped axial.
export const flatAxial = ([x, y]) => [x, y - (x >> 1)];
