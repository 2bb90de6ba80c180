"""The attack roll (M16-M18). The odds that observations show come from these same functions."""

from hexwar_env.board.units import distance
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lane_types import Flags, Floats, Ints
from hexwar_env.compiler.lanes import greater, lesser
from hexwar_env.core.dice import note_luck, purpose, roll
from hexwar_env.core.log import log, log_more
from hexwar_env.core.setups import NOBODY
from hexwar_env.mech.arcs import bearing_to, bears, side_struck
from hexwar_env.mech.damage import absorb, strike
from hexwar_env.mech.events import ATTACK
from hexwar_env.mech.state import SENSORS, SHIELD, Ability, Game, Setup, Unit, Use

FOR_ATTACK = purpose("attack")


@kernel
def can_reach(weapon: Ability, hexes: Ints, off: Ints) -> Flags:
    """In range and inside the arc (M16)."""
    return (weapon.min_range <= hexes) & (hexes <= weapon.range) & bears(weapon.arc, off)


@kernel
def attack_modifier(shooter: Unit, weapon: Ability, use: Use, hexes: Ints) -> Ints:
    """What is added to the dice for the weapon's next use, after those declared (M17, M18)."""
    if weapon.missile != NOBODY:
        return weapon.accuracy
    recoil = weapon.recoil * (use.fired + use.declared + 1)
    range_penalty = hexes // weapon.falloff if weapon.falloff else 0
    return weapon.accuracy + shooter.ready[SENSORS] + use.extra_crew - recoil - range_penalty


@kernel
def total_needed(setup: Setup, target: Unit, cover: Ints) -> Ints:
    """An attack must be higher than the to-hit: equal misses (M17)."""
    return setup.designs[target.design].to_hit + cover + 1


@kernel
def hit_chance(setup: Setup, weapon: Ability, dice_needed: Ints) -> Floats:
    return setup.odds[weapon.odds + lesser(greater(dice_needed, 0), weapon.dice * weapon.sides + 1)]


@kernel
def expected_damage(setup: Setup, weapon: Ability, dice_needed: Ints, uses: int) -> Floats:
    """Of so many uses in one phase, the first of which needs `dice_needed`."""
    hits: Floats = 0.0
    for earlier in range(uses):
        hits += hit_chance(setup, weapon, dice_needed + earlier * weapon.recoil)
    return hits * weapon.damage


@kernel
def attack(game: Game, shooter: int, slot: int, victim: int) -> None:
    unit, target = game.units[shooter], game.units[victim]
    weapon, hexes = game.setup.designs[unit.design].abilities[slot], distance(unit, target)
    modifier = attack_modifier(unit, weapon, unit.uses[slot], hexes)
    needed = total_needed(game.setup, target, target.cover)
    dice = roll(game, FOR_ATTACK, shooter, weapon.dice, weapon.sides)
    hit, side = dice + modifier >= needed, side_struck(target.facing, bearing_to(target, unit))
    log(game, ATTACK, shooter, slot, victim, dice)
    log_more(game, modifier, needed, 1 * hit, hexes, side)
    game.state.luck.attacks += 1
    unshielded = max(0, weapon.damage - weapon.energy_attack * target.ready[SHIELD])
    note_luck(game.state, target, unshielded, hit_chance(game.setup, weapon, needed - modifier), hit)
    if hit:
        damage = absorb(game, victim, weapon.damage) if weapon.energy_attack else weapon.damage
        if damage > 0:
            strike(game, victim, side, damage, shooter)
