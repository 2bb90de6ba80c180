// The engine's names, as a player would say them.
export const spoken = (name) => String(name).replaceAll("_", " ");
export const capital = (words) => words.charAt(0).toUpperCase() + words.slice(1);
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;
export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);
export const joined = (...parts) => parts.filter(Boolean).join(" · ");

/** Never rounds a chance to a certainty. */
export function percent(chance) {
  const whole = Math.round(100 * chance);
  return `${whole === 0 && chance > 0 ? "<1" : whole === 100 && chance < 1 ? ">99" : whole}%`;
}

/** Nodes or words, with commas between. */
export const commas = (items) => items.map((item, place) => [place ? ", " : "", item]);

/** An action without its unit. Ending a volley means different things, so it needs the `decision`. */
export function actionWords(cast, action, { volley = [], fired = {} } = {}) {
  switch (action.kind) {
    case "allocation":
      return `${spoken(action.ability)}: ${counted(action.charges || "no", "charge")}${action.extra_crew ? `, +${action.extra_crew} crew` : ""}`;
    case "movement":
      return `move to [${action.to.join(", ")}]`;
    case "deployment":
      return `deploy at [${action.to.join(", ")}]`;
    case "facing":
      return `face ${action.face}`;
    case "targeting":
      if (action.weapon) return `${spoken(action.weapon)} at ${cast.name(action.target)}`;
      if (volley.length) return `fire the ${counted(volley.length, "shot")} declared, and no more`;
      return Object.values(fired).some(Boolean) ? "stop shooting" : "hold fire";
    case "activation":
      return action.unit
        ? `${cast.short(action.unit)}, ${action.first === "move" ? "moving" : "shooting"} first`
        : "end the turn";
    case "melee":
      return action.target ? `fight ${cast.name(action.target)}` : "do not fight";
    default: {
      const subject = "target" in action ? action.target : action.unit;
      return action.choice ?? `${spoken(action.kind)} ${subject ? cast.name(subject) : "nobody"}`;
    }
  }
}

const SEQUENCES = {
  shoot_first: "cannot fire after moving",
  move_first: "cannot move after firing",
  stationary: "either fires or moves",
};

/** A weapon's effects, in either game. */
const effectWords = ({ critical, flanking, drain, blast, indirect, only_against }) =>
  joined(
    critical && `critical ×${critical.times} on ${critical.roll}+`,
    flanking && `flanking ${signed(flanking.side)} side, ${signed(flanking.rear)} rear`,
    drain && `drains ${drain} E`,
    blast && `blast ${blast}`,
    indirect && "indirect",
    only_against && `only against ${only_against.join(" or ")}`,
  );

/** What one charge of a mech's ability does. */
export function abilityWords(ability) {
  switch (ability.kind) {
    case "weapon":
      return joined(
        ability.launches
          ? `launches ${spoken(ability.launches)}`
          : `${ability.damage} ${ability.energy_attack ? "energy " : ""}damage`,
        `range ${ability.min_range ? `${ability.min_range}–` : ""}${ability.range}`,
        `${ability.arc} arc`,
        effectWords(ability),
      );
    case "drive":
      return `move ${ability.move} on ${ability.mode}`;
    case "turn":
      return `turn ${counted(ability.faces, "face")}`;
    case "shield":
      return `absorbs ${ability.absorbs} energy damage`;
    case "sensors":
      return `${signed(ability.bonus)} to attack rolls`;
    case "repair":
      return `repairs ${ability.restores} AP`;
    case "reactor":
      return `${ability.output} E a round`;
    default:
      return "vital: the unit falls at 0 AP here";
  }
}

export const aimWords = (weapon) =>
  joined(
    weapon.dice !== "4d6" && weapon.dice,
    weapon.accuracy && `accuracy ${signed(weapon.accuracy)}`,
    weapon.recoil && `recoil ${weapon.recoil}`,
    weapon.falloff && `−1 every ${weapon.falloff} hexes`,
  );

/** A model's weapon in Galactic Warfare. */
export const weaponWords = (weapon) =>
  joined(
    weapon.range && `range ${weapon.range}`,
    weapon.shots > 1 && `${weapon.shots} shots`,
    weapon.damage !== 1 && `${weapon.damage} damage`,
    weapon.penetration && `penetration ${weapon.penetration}`,
    SEQUENCES[weapon.sequence],
    effectWords(weapon),
  );
