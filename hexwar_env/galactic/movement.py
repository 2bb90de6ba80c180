"""Moving (G4), and leaving a fight (G13)."""

from hexwar_env.board.foes import list_foes_within
from hexwar_env.board.paths import close, flood, hex_after, list_ends, log_route, neighbour
from hexwar_env.board.units import move
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.events import MOVED
from hexwar_env.core.log import log
from hexwar_env.engine.asking import ask
from hexwar_env.galactic.engagement import count_opponents, is_engaged
from hexwar_env.galactic.events import WITHDREW
from hexwar_env.galactic.state import TARGET, Game


@kernel
def walk(game: Game, mover: int, where: int) -> None:
    """If events are wanted, the path comes from the last `flood`."""
    if game.work.recording:
        log_route(game, mover, where)
        log(game, MOVED, mover, 0, 0, 0)
    move(game, game.units[mover], where)


@kernel
def list_moves(game: Game) -> None:
    """A move cannot end next to an enemy."""
    setup, actor = game.setup, game.state.actor
    unit = game.units[actor]
    points = setup.designs[unit.design].move
    flood(game, actor, points)
    for rank in range(list_foes_within(game, unit, points + 1)):
        for face in range(6):
            close(game, neighbour(game, game.units[game.work.foes[rank]].hex, unit.side, face))
    list_ends(game, actor, points, 0)


@kernel
def withdraw(game: Game, mover: int) -> None:
    unit, first = game.units[mover], game.setup.first_unit
    unit.withdrew = True
    log(game, WITHDREW, mover, 0, 0, 0)
    count_opponents(game, unit, -1)
    for index in range(first[unit.side], first[unit.side + 1]):
        game.units[index].prospect.stale = True  # its opponents may now shoot, and be shot at


@kernel
def make_move(game: Game, step: int) -> None:
    state, actor = game.state, game.state.actor
    unit = game.units[actor]
    if step > 0:
        points, state.moved = game.setup.designs[unit.design].move, True
        if is_engaged(unit):
            withdraw(game, actor)
        if game.work.recording:
            flood(game, actor, points)
        walk(game, actor, hex_after(game, unit, step))
    if not state.shoots_first:
        ask(game, TARGET, unit.side, actor)
