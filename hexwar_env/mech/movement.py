"""The Movement Phase (M11, M12)."""

from hexwar_env.board.hexes import steps_within
from hexwar_env.board.paths import ANY_WAY, can_end_on, flood_by, hex_after, list_ends, log_route
from hexwar_env.board.units import move
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.events import MOVED
from hexwar_env.core.log import log
from hexwar_env.mech.state import JETS, LEGS, THRUSTERS, Game


@kernel
def find_paths(game: Game, mode: int, points: int) -> None:
    """Jets cross anything; thrusters leave each hex by the face ahead or one next to it."""
    unit = game.units[game.state.actor]
    flood_by(game, game.state.actor, points, mode == JETS, unit.facing if mode == THRUSTERS else ANY_WAY)


@kernel
def list_moves(game: Game) -> None:
    """A unit may go wherever one mode alone takes it."""
    unit, known = game.units[game.state.actor], 0
    for mode in range(LEGS, THRUSTERS + 1):
        if unit.ready[mode] > 0:
            find_paths(game, mode, unit.ready[mode])
            list_ends(game, game.state.actor, unit.ready[mode], known)
            known = max(known, steps_within(unit.ready[mode]))


@kernel
def log_move(game: Game, step: int) -> None:
    actor = game.state.actor
    unit = game.units[actor]
    for mode in range(LEGS, THRUSTERS + 1):
        if step < steps_within(unit.ready[mode]):
            find_paths(game, mode, unit.ready[mode])
            if can_end_on(game, unit, step, unit.ready[mode]):
                log_route(game, actor, hex_after(game, unit, step))
                break
    log(game, MOVED, actor, 0, 0, 0)


@kernel
def make_move(game: Game, step: int) -> None:
    if step > 0:
        if game.work.recording:
            log_move(game, step)
        unit = game.units[game.state.actor]
        move(game, unit, hex_after(game, unit, step))
