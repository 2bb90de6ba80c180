"""Which enemies the features look at."""

from hexwar_env.board.foes import list_foes
from hexwar_env.board.pieces import distance
from hexwar_env.core.kernels import kernel
from hexwar_env.core.tables import NOBODY
from hexwar_env.mech.state import Game, Unit


@kernel
def list_opponents(game: Game, unit: Unit) -> int:
    """The nearest enemies but for missiles, nearest first; for a missile, its target. There is always one."""
    if unit.target == NOBODY:
        return list_foes(game, unit)
    game.work.foes[0], game.work.foe_distances[0] = unit.target, distance(unit, game.units[unit.target])
    return 1
