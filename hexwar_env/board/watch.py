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
