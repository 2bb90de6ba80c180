"""Moving (G4)."""

from hexwar_env.board.foes import list_foes_within
from hexwar_env.board.paths import close, flood, hex_after, list_ends, log_route, neighbour
from hexwar_env.board.units import move, take_exit
from hexwar_env.compiler.kernels import kernel
from hexwar_env.galactic.engagement import is_engaged, withdraw
from hexwar_env.galactic.state import Game, Unit, design_of


@kernel
def list_moves(game: Game, unit: Unit) -> None:
    """G4: each step takes its hex's `cost` off the model's `move`. A move cannot end beside an enemy."""
    points = design_of(game, unit).move
    flood(game, unit.number, points)
    for rank in range(list_foes_within(game, unit, points + 1)):
        foe = game.units[game.work.foes[rank]]
        for face in range(6):
            close(game, neighbour(game, foe.hex, unit.side, face))
    list_ends(game, unit.number, points, 0)


@kernel
def make_move(game: Game, unit: Unit, step: int) -> None:
    """To another hex: staying in the same one is not a move (G3)."""
    game.state.moved = True
    if is_engaged(unit):
        withdraw(game, unit)
    where = hex_after(game, unit, step)
    log_move(game, unit, where)
    move(game, unit, where)
    if take_exit(game, unit):
        unit.withdrew = False


@kernel
def log_move(game: Game, unit: Unit, where: int) -> None:
    if game.work.recording:
        flood(game, unit.number, design_of(game, unit).move)
        log_route(game, unit.number, where)
