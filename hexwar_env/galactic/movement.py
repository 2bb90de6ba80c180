"""Moving (G4)."""

from hexwar_env.board.foes import list_foes_within
from hexwar_env.board.paths import close, flood, hex_after, list_ends, neighbour
from hexwar_env.board.travel import follow_path, paths_matter, tell_path
from hexwar_env.board.units import move, take_exit
from hexwar_env.compiler.kernels import kernel
from hexwar_env.galactic.engagement import is_engaged, withdraw
from hexwar_env.galactic.state import Game, Unit, design_of

BERTH = 1  # hexes from an enemy within which a move cannot end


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
    if paths_matter(game):
        flood(game, unit.number, design_of(game, unit).move)
    where = follow_path(game, unit, hex_after(game, unit, step), False, BERTH, BERTH)
    game.state.moved = where != unit.hex
    if game.state.moved and is_engaged(unit):
        withdraw(game, unit)
    tell_path(game, unit)
    if game.state.moved:
        move(game, unit, where)
        if take_exit(game, unit):
            unit.withdrew = False
