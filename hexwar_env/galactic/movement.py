"""Moving (G4), and leaving a fight (G13)."""

from hexwar_env.board.paths import (
    ALL_FACES,
    hex_after,
    list_destinations,
    log_path,
    mark_reached,
    spread,
    step_to,
    survey,
)
from hexwar_env.board.pieces import distance, move
from hexwar_env.core.events import MOVED
from hexwar_env.core.kernels import kernel
from hexwar_env.core.log import log
from hexwar_env.engine.asking import ask
from hexwar_env.galactic.engagement import count_opponents, is_engaged
from hexwar_env.galactic.events import WITHDREW
from hexwar_env.galactic.state import TARGET, Game


@kernel
def find_paths(game: Game, mover: int, points: int) -> None:
    survey(game, mover, points)
    spread(game, mover, points, False, ALL_FACES)


@kernel
def walk(game: Game, mover: int, step: int, points: int) -> None:
    """Go to a step. If events are wanted, the path comes from the last `find_paths`."""
    unit = game.units[mover]
    if game.work.recording:
        log_path(game, step, points, ALL_FACES)
        log(game, MOVED, mover, 0, 0, 0)
    move(game, unit, hex_after(game, unit, step))


@kernel
def list_moves(game: Game) -> None:
    """A move cannot end next to an enemy."""
    setup, actor = game.setup, game.state.actor
    unit = game.units[actor]
    points = setup.designs[unit.design].move
    find_paths(game, actor, points)
    mark_reached(game, points)
    for index in range(setup.first_unit[1 - unit.side], setup.first_unit[2 - unit.side]):
        foe = game.units[index]
        if distance(unit, foe) <= points + 1 and foe.alive:
            around = setup.steps[step_to(game, unit, foe.q, foe.r)].neighbours
            for face in range(6):
                game.work.reached[around[face]] = False
    list_destinations(game, actor, points)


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
            find_paths(game, actor, points)
        walk(game, actor, step, points)
    if not state.shoots_first:
        ask(game, TARGET, unit.side, actor)
