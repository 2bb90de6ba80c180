"""The rules of one shot or blow: its modifiers, the total that it needs, and its damage (G6 to G11, G14).

The dice and every figure that a player or a bot is shown go by these same functions.
"""

from typing import Generic, NamedTuple, TypeVar

from hexwar_env.board.units import distance
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lane_types import Ints
from hexwar_env.compiler.rules import number_rule
from hexwar_env.core.limits import MAX_RULE_NUMBER
from hexwar_env.galactic.armour import usual_armour_modifier
from hexwar_env.galactic.state import Game, Unit, Weapon, design_of

CHARGE_BONUS = 5

Number = TypeVar("Number", bound=Ints, covariant=True)


class Shot(NamedTuple, Generic[Number]):
    """The facts of a shot. Bots weigh moves not yet made, so rules read these, and not the models."""

    hexes: Number  # from the shooter to the target
    cover: Number  # the target's
    moved: Number  # true if the shooter has moved before this shot, or charged before this blow
    blow: bool  # it is a blow in hand to hand


@number_rule(-MAX_RULE_NUMBER, MAX_RULE_NUMBER)
def attack_modifier(game: Game, shooter: Unit, weapon: Weapon, target: Unit, shot: Shot[Ints]) -> Ints:
    """G6, G10, G11: `cover` comes off the roll of a shot. A blow ignores it, and gains 5 after a charge."""
    return CHARGE_BONUS * shot.moved if shot.blow else -shot.cover


@number_rule(-MAX_RULE_NUMBER, MAX_RULE_NUMBER)
def total_needed(game: Game, shooter: Unit, weapon: Weapon, target: Unit, shot: Shot[Ints]) -> Ints:
    """G6, G11: a shot needs at least the model's `skill`, and a blow its `melee_skill`."""
    design = design_of(game, shooter)
    return design.melee_skill if shot.blow else design.skill


@number_rule(-MAX_RULE_NUMBER, MAX_RULE_NUMBER)
def armour_modifier(game: Game, shooter: Unit, weapon: Weapon, target: Unit, shot: Shot[Ints]) -> Ints:
    """G7, G8: what is added to infantry's saving roll, or to the roll to penetrate a vehicle."""
    return usual_armour_modifier(weapon, design_of(game, target))


@number_rule(0, MAX_RULE_NUMBER)
def attack_damage(
    game: Game, shooter: Unit, weapon: Weapon, target: Unit, shot: Shot[Ints], damage: int
) -> Ints:
    """G9, G14: a hit that gets through takes the weapon's `damage` in wounds, as written or as rolled."""
    return damage


@kernel
def blast_damage(damage: int) -> int:
    """G14: a blast deals half the hit's damage, rounded down, but at least one wound."""
    return min(damage, max(damage // 2, 1))


@kernel
def shot_from(hexes: Ints, cover: Ints, moved: Ints) -> Shot[Ints]:
    return Shot(hexes, cover, moved, False)


@kernel
def shot_at(shooter: Unit, target: Unit, moved: bool) -> Shot[int]:
    """As the two stand."""
    return shot_from(distance(shooter, target), target.cover, moved)


@kernel
def blow_at(cover: Ints, charged: Ints) -> Shot[Ints]:
    return Shot(1, cover, charged, True)
