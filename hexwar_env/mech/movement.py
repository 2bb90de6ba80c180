"""The Movement Phase (M11, M12)."""

from hexwar_env.board.hexes import steps_within
from hexwar_env.board.paths import (
    ALL_FACES,
    hex_after,
    list_destinations,
    log_path,
    mark_reached,
    spread,
    survey,
)
from hexwar_env.board.pieces import move
from hexwar_env.core.events import MOVED
from hexwar_env.core.kernels import kernel
from hexwar_env.core.log import log
from hexwar_env.mech.abilities import longest_move
from hexwar_env.mech.state import JETS, LEGS, THRUSTERS, Game, Unit


@kernel
def faces_allowed(unit: Unit, mode: int) -> int:
    """Thrusters leave by the face ahead or one next to it."""
    if mode != THRUSTERS:
        return ALL_FACES
    faces = 0b111 << (unit.facing + 3 * unit.side + 5) % 6
    return (faces | faces >> 6) & ALL_FACES


@kernel
def list_moves(game: Game) -> None:
    actor = game.state.actor
    unit = game.units[actor]
    survey(game, actor, longest_move(unit))
    for mode in range(LEGS, THRUSTERS + 1):
        if unit.ready[mode] > 0:
            spread(game, actor, unit.ready[mode], mode == JETS, faces_allowed(unit, mode))
            mark_reached(game, unit.ready[mode])
    list_destinations(game, actor, longest_move(unit))


@kernel
def log_move(game: Game, step: int) -> None:
    actor = game.state.actor
    unit = game.units[actor]
    survey(game, actor, longest_move(unit))
    for mode in range(LEGS, THRUSTERS + 1):
        points = unit.ready[mode]
        if step < steps_within(points):
            spread(game, actor, points, mode == JETS, faces_allowed(unit, mode))
            if game.work.spent[step] <= points:
                log_path(game, step, points, faces_allowed(unit, mode))
                break
    log(game, MOVED, actor, 0, 0, 0)


@kernel
def make_move(game: Game, step: int) -> None:
    if step > 0:
        if game.work.recording:
            log_move(game, step)
        unit = game.units[game.state.actor]
        move(game, unit, hex_after(game, unit, step))
