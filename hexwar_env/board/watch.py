"""The hexes in which a side would see an enemy, under fog (B16)."""

from hexwar_env.board.hexes import length, locate
from hexwar_env.board.sight import (
    LINES,
    conceals,
    each_in_sight,
    in_sight,
    line_number,
    look_around,
    range_of_sight,
)
from hexwar_env.board.units import GONE, marked_q, marked_r
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lanes import (
    BYTE_LANES,
    LANES,
    across,
    bits,
    byte_span,
    first_bit,
    numbers,
    span,
)
from hexwar_env.core.game import Game, Unit
from hexwar_env.core.setups import NOBODY

SEVERAL = -2  # in place of a unit


@kernel
def sees(game: Game, watcher: Unit, q: int, r: int, concealing: int) -> bool:
    """The hex is within the longest sight."""
    line = LINES[line_number(watcher, q, r)]
    if line.distance > range_of_sight(watcher, concealing):
        return False
    look_around(game, watcher, q, r, 0)
    return in_sight(game, line)


@kernel
def is_watched(game: Game, side: int, where: int) -> bool:
    """B16: a side sees an enemy that any of its units has in sight."""
    setup, (q, r), past = game.setup, locate(game.setup, where), game.setup.first_unit[side + 1]
    for first in range(setup.first_unit[side], past, LANES):
        marks = game.state.marks[span(first)]
        in_play = (marks & GONE == 0) & (numbers(span(first)) < past)
        near = bits(in_play & (length(marked_q(marks) - q, marked_r(marks) - r) <= setup.longest_sight))
        while near:
            if sees(game, game.units[first + first_bit(near)], q, r, conceals(game, where)):
                return True
            near &= near - 1
    return False


@kernel
def note_shifts(game: Game, afresh: bool) -> None:
    """Put in `work.shifted` each side's unit that has moved, come or gone since the last call.

    Usually that is one unit of one side, and only its lines of sight need tracing.
    """
    shifted = game.work.shifted
    shifted[0] = shifted[1] = SEVERAL if afresh else NOBODY
    for index in range(game.setup.unit_count):
        unit = game.units[index]
        lookout = (unit.hex << 8 | int(unit.sight)) * unit.alive
        if lookout != unit.lookout:
            unit.lookout = lookout
            shifted[unit.side] = index if shifted[unit.side] == NOBODY else SEVERAL


@kernel
def has_shifted(game: Game, unit: Unit) -> bool:
    """It may have, at least."""
    shifted = game.work.shifted[unit.side]
    return shifted == SEVERAL or shifted == unit.number


@kernel
def is_watched_now(game: Game, side: int, where: int, before: bool) -> bool:
    """As `is_watched`, for a hex that was, or was not, before the shifts."""
    shifted = game.work.shifted[side]
    if shifted == NOBODY:
        return before
    if before or shifted == SEVERAL:
        return is_watched(game, side, where)
    watcher, (q, r) = game.units[shifted], locate(game.setup, where)
    is_near = watcher.alive and length(watcher.q - q, watcher.r - r) <= watcher.sight
    return is_near and sees(game, watcher, q, r, conceals(game, where))


@kernel
def survey(game: Game, first: int, past: int) -> None:
    """Mark in `work.surveyed` every hex that is watched by one of the units from `first` up to `past`."""
    for here in range(0, game.setup.hex_count, BYTE_LANES):
        game.work.surveyed[byte_span(here)] = 0
    for index in range(first, past):
        if game.units[index].alive:
            mark_watched(game, game.units[index])


@kernel
def mark_watched(game: Game, watcher: Unit) -> None:
    setup, watched, sight = game.setup, game.work.surveyed, int(watcher.sight)
    look_around(game, watcher, watcher.q, watcher.r, sight)
    for r in range(max(watcher.r - sight, 0), min(watcher.r + sight + 1, setup.rows)):
        first = max(watcher.q - sight + max(watcher.r - r, 0), -(r >> 1))
        past = min(watcher.q + sight + min(watcher.r - r, 0) + 1, setup.columns - (r >> 1))
        for q in range(first, past, LANES):
            these, line = (
                span(r * setup.stride + q + setup.origin),
                across(LINES, span(line_number(watcher, q, r))),
            )
            concealing = across(setup.terrains, across(game.hexes, these).terrain).conceals
            near = (numbers(span(q)) < past) & (line.distance <= range_of_sight(watcher, concealing))
            watched[these] = (watched[these] != 0) | (near & each_in_sight(game, line))
