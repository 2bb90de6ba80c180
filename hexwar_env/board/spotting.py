"""Spotting for indirect fire (M24, G14). It traces sight, so it overwrites the last `look`."""

from hexwar_env.board.outlook import lines_from
from hexwar_env.board.sight import each_in_sight, in_sight, line_to, look
from hexwar_env.board.units import distance
from hexwar_env.board.weapons import Weapon
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lane_types import Flags
from hexwar_env.compiler.lanes import LANES, either, span
from hexwar_env.core.game import Game, Unit
from hexwar_env.core.limits import MAX_RANGE


@kernel
def has_sight(weapon: Weapon, seen: Flags, spotted: Flags) -> Flags:
    """M24, G14: the shooter must see its target, unless the weapon is `indirect` and a friend sees it."""
    return seen | (weapon.indirect & spotted)


@kernel
def can_spot(unit: Unit) -> bool:
    """M24: a missile spots for nobody."""
    return unit.alive and not unit.reserve


@kernel
def is_spotted(game: Game, target: Unit, but_for: Unit) -> bool:
    """Whether any of its enemies sees it, leaving one unit aside."""
    first = game.setup.first_unit
    for index in range(first[1 - target.side], first[2 - target.side]):
        spotter = game.units[index]
        if can_spot(spotter) and index != but_for.number and distance(spotter, target) <= MAX_RANGE:
            look(game, spotter, target.q, target.r, 0)
            if in_sight(game, line_to(spotter, target)):
                return True
    return False


@kernel
def spot_targets(game: Game, shooter: Unit, move: int) -> None:
    """If it has an indirect weapon, note in `work.spotted` which enemies within a move and a shot are."""
    if shooter.indirect:
        first = game.setup.first_unit
        for index in range(first[1 - shooter.side], first[2 - shooter.side]):
            foe = game.units[index]
            in_reach = foe.alive and not foe.unseen and distance(shooter, foe) <= shooter.reach + move
            game.work.spotted[index] = in_reach and is_spotted(game, foe, shooter)


@kernel
def faces_indirect_fire(game: Game, unit: Unit) -> bool:
    first = game.setup.first_unit
    for index in range(first[1 - unit.side], first[2 - unit.side]):
        if game.units[index].alive and game.units[index].indirect:
            return True
    return False


@kernel
def spot_both_ways(game: Game, unit: Unit) -> None:
    """As `spot_targets` where it stands, and also whether the enemy has spotted it."""
    spot_targets(game, unit, 0)
    game.work.spotted[unit.number] = faces_indirect_fire(game, unit) and is_spotted(game, unit, unit)


@kernel
def spot_destinations(game: Game, unit: Unit, move: int) -> None:
    """As `spot_targets`; and put in `work.watched` whether the enemy would spot it at each destination."""
    spot_targets(game, unit, move)
    if not faces_indirect_fire(game, unit):
        return
    work, first_unit = game.work, game.setup.first_unit
    for first in range(0, work.option_count, LANES):
        work.watched[span(first)] = 0
    for index in range(first_unit[1 - unit.side], first_unit[2 - unit.side]):
        spotter = game.units[index]
        if can_spot(spotter) and distance(spotter, unit) <= MAX_RANGE + move:
            look(game, spotter, unit.q, unit.r, move)
            for first in range(0, work.option_count, LANES):
                seen = each_in_sight(game, lines_from(game, spotter, unit, span(first)))
                work.watched[span(first)] = either(seen, 1, work.watched[span(first)])


@kernel
def was_spotted(game: Game, unit: Unit) -> bool:
    """What the last of the `spot_` functions found."""
    return game.work.spotted[unit.number] != 0
