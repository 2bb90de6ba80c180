"""Whether a hit gets through: infantry's saves (G7), and penetrating vehicles (G8)."""

from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.dice import purpose, roll
from hexwar_env.galactic.events import log_penetration, log_save
from hexwar_env.galactic.state import Design, Game, Unit, Weapon, design_of

D100 = 100
FOR_SAVE, FOR_PENETRATION = purpose("save", follows=True), purpose("penetration", follows=True)


@kernel
def gets_through(game: Game, attacker: Unit, weapon: Weapon, target: Unit) -> bool:
    if design_of(game, target).vehicle:
        return penetrates(game, attacker, weapon, target)
    return not saves(game, target, weapon)


@kernel
def piercing(weapon: Weapon) -> int:
    """G7: a weapon with a `penetration` other than 0 lowers the saving roll by 100 − `penetration`."""
    return D100 - weapon.penetration if weapon.penetration > 0 else 0


@kernel
def saves(game: Game, target: Unit, weapon: Weapon) -> bool:
    """G7: infantry that is hit rolls to save, and needs at least its `armour`."""
    modifier, needed = -piercing(weapon), design_of(game, target).armour
    dice = roll(game, FOR_SAVE, target.number, 1, D100)
    saved = dice + modifier >= needed
    log_save(game, target, dice, modifier, needed, saved)
    return saved


@kernel
def penetrates(game: Game, attacker: Unit, weapon: Weapon, vehicle: Unit) -> bool:
    """G8: the attacker rolls, subtracts the vehicle's `armour`, and needs at least the `penetration`."""
    modifier, needed = -design_of(game, vehicle).armour, weapon.penetration
    dice = roll(game, FOR_PENETRATION, attacker.number, 1, D100)
    through = dice + modifier >= needed
    log_penetration(game, attacker, vehicle, dice, modifier, needed, through)
    return through


@kernel
def can_target(weapon: Weapon, target: Design) -> bool:
    """G8: a vehicle is no target for a weapon with a `penetration` of 0, or one that fails even on 100."""
    return not target.vehicle or 0 < weapon.penetration <= D100 - target.armour
