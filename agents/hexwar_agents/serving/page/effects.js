// What the server's events do to the units on show, for the moments that no position covers.

/** Each unit with what the briefing says of it: its `vital` location, or its `fuel`. */
export const withStandings = (position, standings) => ({
  ...position,
  units: position.units.map((unit) => ({ ...unit, ...standings[unit.name] })),
});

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
