"""Which enemies the features look at."""

from hexwar_env.board.foes import list_foes, list_further_foes
from hexwar_env.board.pursuit import add_quarry
from hexwar_env.board.units import distance
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.setups import NOBODY
from hexwar_env.mech.state import Game, Unit


@kernel
def list_opponents(game: Game, unit: Unit) -> int:
    """The nearest enemies but for missiles, nearest first; for a missile, its target. There is always one."""
    if unit.target == NOBODY:
        return list_foes(game, unit)
    game.work.foes[0], game.work.foe_distances[0] = unit.target, distance(unit, game.units[unit.target])
    return 1


@kernel
def further_opponents(game: Game, unit: Unit, nearest: int, reach: int) -> int:
    """Replace the `nearest` that `list_opponents` found with the other targets within reach."""
    return list_further_foes(game, unit, nearest, reach) if unit.target == NOBODY else 0


@kernel
def list_quarries(game: Game, unit: Unit) -> None:
    """The enemies that it might go after: not missiles, which are gone too soon."""
    first, game.work.quarry_count = game.setup.first_unit, 0
    for index in range(first[1 - unit.side], first[2 - unit.side]):
        foe = game.units[index]
        if index == unit.target or (unit.target == NOBODY and foe.alive and not foe.reserve):
            add_quarry(game, index, unit.least_range, unit.reach)
