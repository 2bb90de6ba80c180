// Sentences for both games' decisions, actions and events.

export const spaced = (name) => name.replaceAll("_", " ");
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const rolled = (e) => `${e.roll + e.modifier}, needed ${e.needed}`;
const ARROWS = { E: "→", SE: "↘", SW: "↙", W: "←", NW: "↖", NE: "↗" };

export const BRIEFING = "You are red. Score by holding the gold zones and by destroying enemies.";

export const PROMPTS = {
  activation: () => "Pick one of your units",
  allocation: (d, unit) => `${d.unit} has ${unit.energy} energy. Charge its ${spaced(d.ability)}?`,
  movement: (d) => `${d.unit}: pick a hex to move to`,
  facing: (d) => `${d.unit}: which way to face?`,
  targeting: (d) => `${d.unit}: pick a target`,
  melee: (d) => `${d.unit}: pick an enemy to fight hand to hand`,
};

export const LABELS = {
  activation: (a) => ({ move: "Move, then shoot", shoot: "Shoot, then move" })[a.first] ?? "Done moving and shooting",
  allocation: (a) => counted(a.charges, "charge") + (a.extra_crew ? `, ${a.extra_crew} extra crew` : ""),
  movement: () => "Stay here",
  facing: (a) => `${ARROWS[a.face]} ${a.face}`,
  targeting: (a) => (a.weapon ? `Fire ${spaced(a.weapon)} at ${a.target}` : "Hold fire"),
  melee: (a) => (a.target ? `Fight ${a.target}` : "Do not fight"),
};

// An event that is not listed is left out of the log.
export const EVENTS = {
  moved: (e) => `${e.unit} moves.`,
  turned: (e) => `${e.unit} turns ${ARROWS[e.face]}`,
  allocated: (e) => `${e.unit} gives its ${spaced(e.ability)} ${counted(e.charges, "charge")}.`,
  launched: (e) => `${e.unit} launches a missile at ${e.target}.`,
  charge: (e) => `${e.unit} charges ${e.target}${e.arrived ? "" : ", but falls short"}.`,
  attack: (e) =>
    `${e.unit} ${e.blow ? "strikes" : `fires ${spaced(e.weapon)}`} at ${e.target}: ${e.hit ? "hit" : "miss"} (${rolled(e)}).`,
  save: (e) => `${e.unit}'s armour ${e.saved ? "holds" : "fails"} (${rolled(e)}).`,
  penetration: (e) => `${e.target}'s armour ${e.through ? "fails" : "holds"} (${rolled(e)}).`,
  absorbed: (e) => `${e.unit}'s ${spaced(e.ability)} absorbs ${e.amount}.`,
  damage: (e) => `${e.unit} takes ${e.amount} damage${e.location ? ` to the ${spaced(e.location)}` : ""}.`,
  ability_lost: (e) => `${e.unit} loses its ${spaced(e.ability)}.`,
  destroyed: (e) => `${e.unit} is destroyed!`,
  objective: (e) => `${e.side ? "The enemy holds" : "You hold"} an objective: +${e.points}.`,
};

export function aboutTerrain(name, { impassable, cost, cover, blocks_sight, effect }) {
  const effects = Object.entries(effect ?? {}).map(([what, amount]) => amount && `${what} ${amount}`);
  const facts = [impassable && "impassable", cost > 1 && `costs ${cost}`, cover && `cover ${cover}`, blocks_sight && "blocks sight"];
  return [spaced(name), ...facts, ...effects].filter(Boolean).join(", ");
}

export function aboutUnit(unit, type) {
  return `${unit.name}: ${spaced(unit.type)}, health ${unit.health} of ${unit.full_health}. ${type.role ?? ""}`;
}
