"""Where a unit can go on foot (B4).

The search covers a band of the map's rows around the unit. Each pass lets every path take one more step,
with the same few operations on every hex of the band, which the processor does dozens of hexes at a time.
"""

from typing import Annotated, Any, TypeAlias

import numpy as np

from hexwar_env.board.hexes import DIRECTIONS, steps_within, view_sign
from hexwar_env.core import game
from hexwar_env.core.kernels import kernel
from hexwar_env.core.limits import MAX_MAP_SIDE
from hexwar_env.core.log import STEP, log
from hexwar_env.core.records import Byte, Table
from hexwar_env.core.tables import MAX_REACH, OFF_MAP, Setup

TOO_FAR = 63  # more than any unit can pay; all ones in binary; twice this fits in a byte
LANES = 64  # a band is a multiple of this long, so that no pass has a slow remainder
MAX_CELLS = 2 * (MAX_REACH + 2) * (MAX_MAP_SIDE + 2) + LANES


class Work(game.Work):
    cell_shift: int  # a hex's cell in the band, less the hex
    terrain_tolls: Annotated[Table[Byte], OFF_MAP + 1]
    tolls: Annotated[Table[Byte], MAX_CELLS]
    costs: Annotated[Table[Byte], MAX_CELLS]  # of the cheapest path to each cell
    next_costs: Annotated[Table[Byte], MAX_CELLS]
    closed: Annotated[Table[Byte], MAX_CELLS]  # TOO_FAR where a path may not end, and 0 elsewhere


Game: TypeAlias = game.GameOf[game.State, game.Piece, Setup, Work]


@kernel
def flood(game: Game, mover: int, points: int) -> None:
    """Find the cheapest paths that cost at most `points`. They may cross friends, but not enemies."""
    setup, work, unit = game.setup, game.work, game.units[mover]
    stride, half = setup.stride, points * setup.stride
    size = (2 * half // LANES + 1) * LANES
    work.cell_shift = shift = 2 * stride + half - unit.hex  # two rows of margin come first
    for cell in range(size + 4 * stride):
        work.tolls[cell] = work.costs[cell] = work.next_costs[cell] = TOO_FAR
        work.closed[cell] = 0
    work.terrain_tolls[OFF_MAP] = TOO_FAR
    for terrain in range(setup.terrain_count):
        cost = setup.terrains[terrain].cost
        work.terrain_tolls[terrain] = min(cost, TOO_FAR) if cost else TOO_FAR
    first = max(unit.hex - half, 0)
    first_cell = max(first + shift, 0)  # so the compiler knows that no index is negative
    for rank in range(min(unit.hex + half + 1, setup.hex_count) - first):
        work.tolls[first_cell + rank] = work.terrain_tolls[game.hexes[first + rank].terrain]
    for index in range(setup.unit_count):
        other = game.units[index]
        present = other.alive & (not other.reserve) & (abs(other.hex - unit.hex) <= half)
        cell = (other.hex + shift) * present  # cell 0 is in the margin
        work.closed[cell] = TOO_FAR
        work.tolls[cell] = max(work.tolls[cell], TOO_FAR * (other.side != unit.side))
    work.costs[unit.hex + shift] = 0
    for _ in range((points + 1) >> 1):
        extend_paths(work.costs, work.next_costs, work.tolls, stride, size)
        extend_paths(work.next_costs, work.costs, work.tolls, stride, size)


@kernel
def extend_paths(costs: Any, extended: Any, tolls: Any, stride: int, size: int) -> None:
    stride = max(stride, 1)
    for cell in range(size):
        above, here, below = cell + stride, cell + 2 * stride, cell + 3 * stride
        beside = min(costs[here - 1], costs[here + 1])
        best = min(beside, min(costs[above], costs[above + 1]), min(costs[below - 1], costs[below]))
        extended[here] = min(costs[here], np.int8(best + tolls[here]))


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
def list_ends(game: Game, mover: int, points: int) -> None:
    """Offer each step on which a path of the last `flood` can end."""
    setup, work, unit = game.setup, game.work, game.units[mover]
    sign, start, count = view_sign(unit.side), unit.hex, 1
    narrow = setup.columns <= 2 * points  # so a step past one edge may name a hex in reach by the other
    for number in range(1, steps_within(points)):
        step = setup.steps[number]
        allowed = cost_to_end(game, start + sign * step.hex_shift) <= points
        if narrow and allowed:
            allowed = setup.places[start + sign * step.hex_shift].r == unit.r + sign * step.dr
        work.options[count] = number
        count += allowed
    work.option_count, game.state.about = count, start


@kernel
def log_route(game: Game, mover: int, where: int) -> None:
    """Log a cheapest path of the last `flood`, from its end back to the unit."""
    work, unit, shift = game.work, game.units[mover], game.work.cell_shift
    log(game, STEP, where, 0, 0, 0)
    while where != unit.hex:
        for face in range(len(DIRECTIONS)):
            before = neighbour(game, where, 1 - unit.side, face)
            if work.costs[before + shift] + work.tolls[where + shift] == work.costs[where + shift]:
                where = before
                break
        log(game, STEP, where, 0, 0, 0)
