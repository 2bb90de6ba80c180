"""The odds of an attack, and how far the dice stray from them. No rule depends on these."""

from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lane_types import Floats, Ints
from hexwar_env.core.dice import chance_in, note_luck
from hexwar_env.galactic.armour import D100, can_target, piercing
from hexwar_env.galactic.state import Design, Game, Unit, Weapon, design_of


@kernel
def pass_chance(modifier: Ints, needed: int) -> Floats:
    """That 1d100 + modifier is equal to what is needed, or higher."""
    return chance_in(D100 + 1 + modifier - needed, D100)


@kernel
def wound_chance(weapon: Weapon, target: Design) -> float:
    """That a hit is not saved, or goes through."""
    if target.vehicle:
        return pass_chance(-target.armour, weapon.penetration) * can_target(weapon, target)
    return 1 - pass_chance(-piercing(weapon), target.armour)


@kernel
def note_attack_luck(
    game: Game, weapon: Weapon, target: Unit, modifier: int, needed: int, wounded: bool
) -> None:
    """Call it before the wounds are lost."""
    game.state.luck.attacks += 1
    chance = pass_chance(modifier, needed) * wound_chance(weapon, design_of(game, target))
    note_luck(game.state, target, weapon.damage, chance, wounded)
