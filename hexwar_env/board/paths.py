"""Where a unit can go (B4).

The search covers a band of the map's rows around the unit. Each pass lets every path take one more step,
with the same few operations on every hex of the band, which the processor does dozens of hexes at a time.
"""

from typing import Any

import numpy as np

from hexwar_env.board.hexes import steps_within, view_sign
from hexwar_env.board.pieces import GONE, marked_q, marked_r
from hexwar_env.core.game import LANES, Game, Piece
from hexwar_env.core.kernels import kernel, wide_kernel
from hexwar_env.core.log import STEP, log
from hexwar_env.core.tables import NOBODY, OFF_MAP

TOO_FAR = 63  # more than any unit can pay; all ones in binary; twice this fits in a byte
ANY_WAY = NOBODY


@kernel
def flood(game: Game, mover: int, points: int) -> None:
    """Find the cheapest paths on foot that cost at most `points`."""
    flood_by(game, mover, points, False, ANY_WAY)


@kernel
def flood_by(game: Game, mover: int, points: int, flying: bool, heading: int) -> None:
    """As `flood`, perhaps flying over everything, or leaving each hex by one face or those next to it."""
    work, unit, stride = game.work, game.units[mover], game.setup.stride
    half = points * stride
    size = (2 * half // LANES + 1) * LANES
    work.cell_shift = 2 * stride + half - unit.hex  # two rows of margin come first
    clear_band(game, size + 4 * stride)
    charge_tolls(game, unit, half, flying)
    work.costs[unit.hex + work.cell_shift] = 0
    for face in range(6):
        allowed = face if heading == ANY_WAY else (heading + 5 + face % 3) % 6
        work.ways[face] = game.setup.steps[1 + allowed].hex_shift
    for _ in range((points + 1) >> 1):
        extend_paths(game, work.costs, work.next_costs, size)
        extend_paths(game, work.next_costs, work.costs, size)


@wide_kernel
def clear_band(game: Game, size: int) -> None:
    work = game.work
    for cell in range((size // LANES + 1) * LANES):
        work.tolls[cell] = work.costs[cell] = work.next_costs[cell] = TOO_FAR
        work.closed[cell] = 0


@wide_kernel
def copy_tolls(game: Game, first: int, first_cell: int, count: int) -> None:
    for rank in range(count):
        game.work.tolls[first_cell + rank] = game.hexes[first + rank].toll


@kernel
def charge_tolls(game: Game, unit: Piece, half: int, flying: bool) -> None:
    """A path may cross friends but not enemies, and ends on a free, passable hex. A missile minds no unit."""
    setup, work, shift = game.setup, game.work, game.work.cell_shift
    first = max(unit.hex - half, 0)
    first_cell, count = first + shift, min(unit.hex + half + 1, setup.hex_count) - first
    copy_tolls(game, first, first_cell, count)
    for rank in range(count if flying else 0):
        terrain = game.hexes[first + rank].terrain
        work.closed[first_cell + rank] = TOO_FAR * (
            setup.terrains[game.hexes[first + rank].terrain].cost == 0
        )
        work.tolls[first_cell + rank] = TOO_FAR if terrain == OFF_MAP else 1
    for side in range(0 if unit.reserve else 2):
        barring = work.tolls if side != unit.side and not flying else work.closed
        for index in range(setup.first_unit[side], setup.first_unit[side + 1]):
            marked = game.state.marks[index]
            where = marked_r(marked) * setup.stride + marked_q(marked) + setup.origin
            near = (marked < GONE) & (abs(where - unit.hex) <= half)
            cell = (where + shift) * near  # cell 0 is in the margin
            work.closed[cell] = barring[cell] = TOO_FAR


@wide_kernel
def extend_paths(game: Game, costs: Any, extended: Any, size: int) -> None:
    ways, tolls, start = game.work.ways, game.work.tolls, 2 * game.setup.stride
    a, b, c, d, e, f = ways[0], ways[1], ways[2], ways[3], ways[4], ways[5]
    for cell in range(start, start + size):
        best = min(costs[cell - a], costs[cell - b], costs[cell - c])
        best = min(best, costs[cell - d], costs[cell - e], costs[cell - f])
        extended[cell] = min(costs[cell], np.int8(best + tolls[cell]))


@kernel
def cost_to_end(game: Game, where: int) -> int:
    """Of a path that ends on a hex at most two steps beyond the last `flood`; over its points if none can."""
    cell = where + game.work.cell_shift
    return game.work.costs[cell] | game.work.closed[cell]


@kernel
def close(game: Game, where: int) -> None:
    """No path may end on this hex, which is at most two steps beyond the last `flood`."""
    game.work.closed[where + game.work.cell_shift] = TOO_FAR


@kernel
def neighbour(game: Game, where: int, side: int, face: int) -> int:
    """The next hex by a face, in the side's view."""
    return where + view_sign(side) * game.setup.steps[1 + face].hex_shift


@kernel
def hex_after(game: Game, unit: Piece, step: int) -> int:
    return unit.hex + view_sign(unit.side) * game.setup.steps[step].hex_shift


@kernel
def can_end_on(game: Game, unit: Piece, step: int, points: int) -> bool:
    """Whether a path of the last `flood` can end on a step that is within its `points`."""
    setup, where = game.setup, hex_after(game, unit, step)
    allowed = cost_to_end(game, where) <= points
    if setup.columns <= 2 * points and allowed:  # a step past one edge may name a hex in reach by the other
        return setup.places[where].r == unit.r + view_sign(unit.side) * setup.steps[step].dr
    return allowed


@kernel
def list_ends(game: Game, mover: int, points: int, known: int) -> None:
    """Offer the steps where paths end: of the last `flood`, and of earlier ones among `known` steps."""
    work, unit, count = game.work, game.units[mover], 1
    for step in range(1, max(steps_within(points), known)):
        allowed = step < steps_within(points) and can_end_on(game, unit, step, points)
        work.reached[step] = allowed = allowed | (step < known and work.reached[step] != 0)
        work.options[count] = step
        count += allowed
    work.option_count, game.state.about = count, unit.hex


@kernel
def log_route(game: Game, mover: int, where: int) -> None:
    """Log a cheapest path of the last `flood`, from its end back to the unit."""
    work, unit, shift = game.work, game.units[mover], game.work.cell_shift
    log(game, STEP, where, 0, 0, 0)
    while where != unit.hex:
        for face in range(6):
            before = neighbour(game, where, 1 - unit.side, face)
            allowed = False
            for way in range(6):
                allowed |= before + work.ways[way] == where
            if (
                allowed
                and work.costs[before + shift] + work.tolls[where + shift] == work.costs[where + shift]
            ):
                where = before
                break
        log(game, STEP, where, 0, 0, 0)
