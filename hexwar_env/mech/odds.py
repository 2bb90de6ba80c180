"""The odds of an attack, and how far the dice stray from them. No rule depends on these."""

from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lane_types import Floats, Ints
from hexwar_env.compiler.lanes import greater, lesser
from hexwar_env.core.dice import note_luck
from hexwar_env.mech.state import SHIELD, Ability, Game, Setup, Unit, design_of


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
def note_attack_luck(game: Game, weapon: Ability, target: Unit, dice_needed: int, hit: bool) -> None:
    """Call it before the hit is applied."""
    game.state.luck.attacks += 1
    unshielded = max(0, weapon.damage - weapon.energy_attack * target.ready[SHIELD])
    note_luck(game.state, target, unshielded, hit_chance(game.setup, weapon, dice_needed), hit)


@kernel
def note_location_luck(game: Game, target: Unit, side: int, location: int, damage: int) -> None:
    """A hit is unlucky if it falls on a vital or wrecked location. Call it before AP are lost."""
    soft = design_of(game, target).locations[location].vital or target.ap[location] == 0
    note_luck(game.state, target, damage, target.soft[side], soft)
