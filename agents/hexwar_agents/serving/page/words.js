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

export const PHASES = {
  mech: {
    initiative: "Initiative",
    allocation: "Allocation",
    movement: "Movement",
    first_shooting: "Shooting I",
    shortest: "Turning",
    second_shooting: "Shooting II",
    restoration: "Restoration",
  },
  galactic: { activation: "Move and shoot", melee: "Hand to hand" },
};

export const phaseName = (ruleset, phase) => PHASES[ruleset]?.[phase] ?? capital(spoken(phase));

export const SEQUENCES = {
  shoot_first: "cannot fire after moving",
  move_first: "cannot move after firing",
  stationary: "either fires or moves",
};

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
      return "destroyed at 0 AP";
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
    weapon.damage > 1 && `${weapon.damage} damage`,
    weapon.penetration && `penetration ${weapon.penetration}`,
    SEQUENCES[weapon.sequence],
  );

// What it means for an option to have more of a feature than the others, and less.
const FEATURES = {
  absorbed: ["shields take more", "shields take less"],
  acts: ["it does something", "it does nothing"],
  aimed: ["more is aimed there already", "less is aimed there so far"],
  amount: ["it goes further, or gains more", "it goes less far, or gains less"],
  angle: ["it faces away from the enemy", "it faces the nearest enemy"],
  best_damage: ["a better shot, for what the target is worth", "a worse shot, for what the target is worth"],
  charge_chance: ["the charge is likelier to arrive", "the charge may fall short"],
  core_damage: ["more damage to the enemy's core", "less damage to the enemy's core"],
  core_threat: ["more risk to its own core", "less risk to its own core"],
  cover: ["better cover", "less cover"],
  crew_short: ["its weapons will lack crew", "it leaves crew for its weapons"],
  damage: ["it deals more damage", "it deals less damage"],
  damage_forgone: ["its later weapons will deal less", "it leaves energy for its later weapons"],
  damage_potential: ["it could deal more at best", "it could deal less at best"],
  distance: ["the enemy is further away", "the enemy is closer"],
  enemy_progress: ["further along the way to the enemy", "less far along the way to the enemy"],
  energy: ["it costs more energy", "it saves energy"],
  energy_short: ["its weapons will lack energy", "it leaves energy for its weapons"],
  energy_wasted: ["energy would go to waste", "less energy goes to waste"],
  exposure: ["more exposed if enemies move", "less exposed if enemies move"],
  forfeits_move: ["it gives up its move", "it keeps its move"],
  goal_progress: ["further along the way to its objective", "less far along the way to its objective"],
  hazard: ["the terrain hurts", "it avoids harmful terrain"],
  hit_chance: ["a better chance to hit", "a worse chance to hit"],
  kill_chance: ["a better chance of a kill", "a worse chance of a kill"],
  lethality: ["it may finish off an enemy", "it is less likely to finish off an enemy"],
  looming: ["enemies yet to move can get at it", "it keeps clear of enemies yet to move"],
  melee_damage: ["it sets up a charge", "no good charge from there"],
  melee_threat: ["more risk in hand to hand", "less risk in hand to hand"],
  next_damage: ["it saves energy for next round", "it will have less to fire next round"],
  objective_distance: ["further from the objective", "closer to the objective"],
  objective_gain: ["it swings an objective", "it swings no objective"],
  recoil_saved: ["the shot would be better later", "little is gained by waiting"],
  shielded: ["its shield will stop more", "its shield will stop less"],
  shoots_first: ["it shoots before moving", "it moves before shooting"],
  shot_damage: ["it adds damage from a hex in reach", "it adds less damage from a hex in reach"],
  shot_route: ["further from a hex with a shot", "closer to a hex with a shot"],
  sure_damage: ["it fires on an enemy that cannot get away", "it has less fire on enemies that have moved"],
  sure_threat: ["enemies that have moved can fire on it", "it avoids the enemies that have moved"],
  target_damage: ["the target is more damaged", "the target is less damaged"],
  target_danger: ["the target is more dangerous", "the target is less dangerous"],
  target_worth: ["the target is worth more", "the target is worth less"],
  threat: ["it takes more fire", "it takes less fire"],
};

export const featureWords = (name, higher) =>
  FEATURES[name]?.[higher ? 0 : 1] ?? `${higher ? "more" : "less"} ${spoken(name)}`;
