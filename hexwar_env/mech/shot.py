"""The rules of one shot: its modifier, the total that it needs, and its damage (M17, M18, M24).

The dice and every figure that a player or a bot is shown go by these same functions.
"""

from typing import Generic, NamedTuple, TypeVar

from hexwar_env.board.units import distance
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lane_types import Ints
from hexwar_env.compiler.lanes import either
from hexwar_env.compiler.rules import number_rule
from hexwar_env.core.limits import MAX_RULE_NUMBER
from hexwar_env.mech.arcs import FRONT, REAR, bearing_to, side_struck
from hexwar_env.mech.missiles import is_launcher
from hexwar_env.mech.state import SENSORS, Ability, Game, Unit, design_of

Number = TypeVar("Number", bound=Ints, covariant=True)


class Shot(NamedTuple, Generic[Number]):
    """The facts of a shot. Bots weigh moves not yet made, so rules read these, and not the units."""

    hexes: Number  # from the shooter to the target
    side: Number  # of the target that it strikes: FRONT, LEFT, RIGHT or REAR
    cover: Number  # the target's
    moved: Number  # true if the shooter has changed hex in this round
    target_moved: Number
    use: Number  # 1 for the weapon's first since recoil was cleared
    bonus: Number  # of sensors and extra crew


@number_rule(-MAX_RULE_NUMBER, MAX_RULE_NUMBER)
def attack_modifier(game: Game, shooter: Unit, weapon: Ability, target: Unit, shot: Shot[Ints]) -> Ints:
    """M17, M18, M24: what is added to the dice."""
    if is_launcher(weapon):  # it does not roll; this is for a guess at its missile's odds
        return weapon.accuracy
    range_penalty = shot.hexes // weapon.falloff if weapon.falloff else 0
    flanking = either(shot.side == REAR, weapon.from_rear, either(shot.side == FRONT, 0, weapon.from_side))
    return weapon.accuracy + shot.bonus - weapon.recoil * shot.use - range_penalty + flanking


@number_rule(-MAX_RULE_NUMBER, MAX_RULE_NUMBER)
def total_needed(game: Game, shooter: Unit, weapon: Ability, target: Unit, shot: Shot[Ints]) -> Ints:
    """M17: an attack has to beat the target's `to_hit` and cover. Matching them is a miss."""
    return design_of(game, target).to_hit + shot.cover + 1


@number_rule(0, MAX_RULE_NUMBER)
def critical_roll(game: Game, shooter: Unit, weapon: Ability, target: Unit) -> int:
    """M24: a hit is critical if its dice alone reach this."""
    return weapon.critical_roll


@number_rule(0, MAX_RULE_NUMBER)
def attack_damage(
    game: Game, shooter: Unit, weapon: Ability, target: Unit, shot: Shot[Ints], damage: int, critical: bool
) -> Ints:
    """M24: a hit deals the weapon's `damage`, as written or as rolled. A critical hit multiplies it."""
    return damage * weapon.critical_times if critical else damage


@kernel
def blast_damage(damage: int) -> int:
    """M24: a blast deals half the hit's damage, rounded down."""
    return damage // 2


@kernel
def shot_from(hexes: Ints, side: Ints, cover: Ints, moved: Ints, target_moved: Ints) -> Shot[Ints]:
    """Of no weapon yet: `use_of` completes it."""
    return Shot(hexes, side, cover, moved, target_moved, 1, 0)


@kernel
def shot_at(shooter: Unit, target: Unit) -> Shot[int]:
    """The same, as the two stand."""
    side = side_struck(target.facing, bearing_to(target, shooter))
    return shot_from(distance(shooter, target), side, target.cover, shooter.moved, target.moved)


@kernel
def use_of(shooter: Unit, slot: int, shot: Shot[Ints], later: int, more_bonus: Ints) -> Shot[Ints]:
    """The shot as a weapon's next use, after those declared; or as one so many uses `later`."""
    used = shooter.uses[slot]
    use, bonus = used.fired + used.declared + 1 + later, shooter.ready[SENSORS] + used.extra_crew + more_bonus
    return Shot(shot.hexes, shot.side, shot.cover, shot.moved, shot.target_moved, use, bonus)
