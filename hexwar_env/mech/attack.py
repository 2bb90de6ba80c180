"""The attack roll (M16-M18). The odds that observations show come from these same functions."""

from hexwar_env.board.units import distance
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lane_types import Flags, Ints
from hexwar_env.core.dice import purpose, roll
from hexwar_env.mech.arcs import bearing_to, bears, side_struck
from hexwar_env.mech.damage import absorb, strike
from hexwar_env.mech.events import log_attack
from hexwar_env.mech.missiles import is_launcher
from hexwar_env.mech.odds import note_attack_luck
from hexwar_env.mech.state import SENSORS, Ability, Game, Setup, Unit, Use, design_of

FOR_ATTACK = purpose("attack")


@kernel
def can_reach(weapon: Ability, hexes: Ints, off: Ints) -> Flags:
    """M16: the target is no closer than `min_range`, no further than `range`, and within the `arc`."""
    return (weapon.min_range <= hexes) & (hexes <= weapon.range) & bears(weapon.arc, off)


@kernel
def attack_modifier(shooter: Unit, weapon: Ability, use: Use, hexes: Ints) -> Ints:
    """M17, M18: what is added to the dice for the weapon's next use, after those declared."""
    if is_launcher(weapon):
        return weapon.accuracy
    recoil = weapon.recoil * (use.fired + use.declared + 1)
    range_penalty = hexes // weapon.falloff if weapon.falloff else 0
    return weapon.accuracy + shooter.ready[SENSORS] + use.extra_crew - recoil - range_penalty


@kernel
def total_needed(setup: Setup, target: Unit, cover: Ints) -> Ints:
    """M17: an attack has to beat the target's `to_hit` and cover. Matching them is a miss."""
    return setup.designs[target.design].to_hit + cover + 1


@kernel
def attack(game: Game, shooter: Unit, slot: int, target: Unit) -> None:
    """M17: roll the weapon's dice, and add the modifiers. A hit goes on to the shields and a location."""
    weapon = design_of(game, shooter).abilities[slot]
    modifier = attack_modifier(shooter, weapon, shooter.uses[slot], distance(shooter, target))
    needed = total_needed(game.setup, target, target.cover)
    dice = roll(game, FOR_ATTACK, shooter.number, weapon.dice, weapon.sides)
    hit, side = dice + modifier >= needed, side_struck(target.facing, bearing_to(target, shooter))
    log_attack(game, shooter, slot, target, dice, modifier, needed, hit, side)
    note_attack_luck(game, weapon, target, needed - modifier, hit)
    if hit:
        damage = absorb(game, target, weapon.damage) if weapon.energy_attack else weapon.damage
        if damage > 0:
            strike(game, target, side, damage, shooter.number)
