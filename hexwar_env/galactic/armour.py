"""Whether a hit gets through: infantry's saves (G7), and penetrating vehicles (G8)."""

from hexwar_env.board.weapons import may_aim_at
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.dice import purpose, roll
from hexwar_env.galactic.events import log_penetration, log_save
from hexwar_env.galactic.state import Design, Game, Unit, Weapon, design_of

D100 = 100
FOR_SAVE, FOR_PENETRATION = purpose("save", follows=True), purpose("penetration", follows=True)


@kernel
def gets_through(game: Game, attacker: Unit, weapon: Weapon, target: Unit, modifier: int) -> bool:
    if design_of(game, target).vehicle:
        return penetrates(game, attacker, weapon, target, modifier)
    return not saves(game, target, modifier)


@kernel
def piercing(weapon: Weapon) -> int:
    """G7: a weapon with a `penetration` other than 0 lowers the saving roll by 100 − `penetration`."""
    return D100 - weapon.penetration if weapon.penetration > 0 else 0


@kernel
def usual_armour_modifier(weapon: Weapon, target: Design) -> int:
    """G7, G8: the weapon's piercing comes off a save, and a vehicle's `armour` off the roll to penetrate."""
    return -target.armour if target.vehicle else -piercing(weapon)


@kernel
def saves(game: Game, target: Unit, modifier: int) -> bool:
    """G7: infantry that is hit rolls to save, and needs at least its `armour`."""
    dice, needed = roll(game, FOR_SAVE, target.number, 1, D100), design_of(game, target).armour
    saved = dice + modifier >= needed
    log_save(game, target, dice, modifier, needed, saved)
    return saved


@kernel
def penetrates(game: Game, attacker: Unit, weapon: Weapon, vehicle: Unit, modifier: int) -> bool:
    """G8: the attacker rolls, and needs at least the weapon's `penetration`."""
    dice = roll(game, FOR_PENETRATION, attacker.number, 1, D100)
    through = dice + modifier >= weapon.penetration
    log_penetration(game, attacker, vehicle, dice, modifier, weapon.penetration, through)
    return through


@kernel
def can_harm(weapon: Weapon, target: Design) -> bool:
    """G8: a vehicle is safe from a weapon with a `penetration` of 0, or one that fails even on 100."""
    return not target.vehicle or 0 < weapon.penetration <= D100 - target.armour


@kernel
def can_target(weapon: Weapon, target: Design) -> bool:
    """G8, G14: a weapon is used only on what it can harm, and on the kinds that it is for."""
    return can_harm(weapon, target) & may_aim_at(weapon, target.vehicle)
