// What the server's events do to the units on show, for the moments that no position covers.

/**
 * Each unit with what the briefing says of it, such as its `vital` location. One that is off the table, or has
 * never been seen, is `at` no hex; an `unseen` one is where it was last seen.
 */
export function withStandings(position, standings = {}) {
  const shown = (unit) => {
    const unseen = position.view != null && unit.seen === false;
    const at = unit.away || (unseen && !unit.last_seen) ? null : unit.at;
    return { ...unit, ...standings[unit.name], unseen, at };
  };
  return { ...position, units: position.units.map(shown) };
}

function healed(unit, location, amount) {
  const { health, ap, vital } = unit;
  return {
    health: health + amount,
    ap: ap && { ...ap, [location]: ap[location] + amount },
    vital: vital?.location === location && vital ? { ...vital, left: vital.left + amount } : vital,
  };
}

const CHANGES = {
  moved: (_, { path }) => ({ at: path.at(-1) }),
  arrived: (_, { at }) => ({ at, alive: true, away: null }),
  exited: () => ({ at: null, alive: false, away: "left" }),
  turned: (_, { face }) => ({ facing: face }),
  damage: (unit, { location, amount }) => healed(unit, location, -amount),
  repaired: (unit, { location, amount }) => healed(unit, location, amount),
  replenished: (_, { energy }) => ({ energy }),
  destroyed: () => ({ alive: false }),
  missile_spent: () => ({ alive: false }),
};

export const unitAfter = (unit, event) =>
  event.unit === unit.name ? { ...unit, ...CHANGES[event.event]?.(unit, event) } : unit;

export const positionAfter = (position, events) => ({
  ...position,
  round: events.at(-1)?.round ?? position.round,
  phase: events.at(-1)?.phase ?? position.phase,
  units: position.units.map((unit) => events.reduce(unitAfter, unit)),
});
