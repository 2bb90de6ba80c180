"""Where a unit can go (B4).

The search covers a band of the map's rows around the unit. Each pass lets every path take one more step,
with the same few operations on every hex of the band, which the processor does dozens of hexes at a time.
"""

from hexwar_env.board.hexes import STEPS, length, steps_within, view_sign
from hexwar_env.board.house import step_cost
from hexwar_env.board.units import GONE, IN_RESERVE, UNSEEN, marked_q, marked_r
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lane_types import Flags, Ints
from hexwar_env.compiler.lanes import (
    BYTE_LANES,
    LANES,
    across,
    append,
    bits,
    byte_span,
    either,
    lesser,
    numbers,
    span,
)
from hexwar_env.compiler.records import Table
from hexwar_env.compiler.rules import is_replaced
from hexwar_env.core.game import IMPASSABLE, Game, Unit
from hexwar_env.core.setups import NOBODY, OFF_MAP

TOO_FAR = IMPASSABLE  # more than any unit can pay; all ones in binary; twice this fits in a byte
ANY_WAY = NOBODY


@kernel
def flood(game: Game, mover: int, points: int) -> None:
    """Find the cheapest paths on foot that cost at most `points`."""
    flood_by(game, mover, points, False, ANY_WAY)


@kernel
def flood_by(game: Game, mover: int, points: int, flying: bool, heading: int) -> None:
    """As `flood`, perhaps flying over everything, or leaving each hex by one face or those next to it."""
    unit, half = game.units[mover], points * game.setup.stride
    clear_band(game, unit.hex - half, 2 * half + 1)
    charge_tolls(game, unit, half, flying)
    game.work.costs[unit.hex + game.work.cell_shift] = 0
    allow_ways(game, heading)
    for steps in range(2, points + 2, 2):
        rows = min(steps, points) * game.setup.stride
        take_two_steps(game, unit.hex - rows, unit.hex + rows + 1)


@kernel
def margin(game: Game) -> int:
    """Cells at either end of a band: two rows or more."""
    return (2 * game.setup.stride // BYTE_LANES + 1) * BYTE_LANES


@kernel
def clear_band(game: Game, first: int, count: int) -> None:
    """Begin a search of so many hexes from a first, with no path yet."""
    work = game.work
    work.cell_shift = margin(game) - first
    for cell in range(0, count + 2 * margin(game), BYTE_LANES):
        these = byte_span(cell)
        work.tolls[these] = work.costs[these] = work.next_costs[these] = TOO_FAR
        work.closed[these] = 0


@kernel
def allow_ways(game: Game, heading: int) -> None:
    for face in range(6):
        allowed = face if heading == ANY_WAY else (heading + 5 + face % 3) % 6
        game.work.ways[face] = game.setup.face_shifts[allowed]


@kernel
def charge_tolls(game: Game, unit: Unit, half: int, flying: bool) -> None:
    """B4, B5: a step costs its hex's `cost`, or 1 in flight. A move ends on passable ground."""
    setup, work, shift = game.setup, game.work, game.work.cell_shift
    first, past = max(unit.hex - half, 0), min(unit.hex + half + 1, setup.hex_count)
    for here in range(first, past, BYTE_LANES):
        ground, these = across(game.hexes, byte_span(here)), byte_span(here + shift)
        work.tolls[these] = ground.toll
        if flying:
            work.tolls[these] = either(ground.terrain == OFF_MAP, TOO_FAR, 1)
            work.closed[these] = either(ground.toll == IMPASSABLE, TOO_FAR, 0)
    if is_replaced(game, step_cost) and not flying:
        charge_own_tolls(game, unit, first, past)
    if not unit.reserve:  # a missile may enter hexes that hold other units (M22)
        close_occupied_hexes(game, unit, half, flying)


@kernel
def charge_own_tolls(game: Game, unit: Unit, first: int, past: int) -> None:
    """Where house rules make the unit pay other than the terrain's `cost`."""
    tolls = game.work.tolls
    for kind in range(game.setup.terrain_count):
        terrain = game.setup.terrains[kind]
        cost = step_cost(game, unit, terrain) if terrain.cost > 0 else 0
        if cost != terrain.cost:
            for here in range(first, past, BYTE_LANES):
                ground, these = across(game.hexes, byte_span(here)), byte_span(here + game.work.cell_shift)
                tolls[these] = either(ground.terrain == kind, cost, tolls[these])


@kernel
def close_occupied_hexes(game: Game, unit: Unit, half: int, flying: bool) -> None:
    """B4: two units never share a hex. A move can pass through friends, but only jets through enemies.

    B16: a move is chosen on what the side knows, so unseen enemies are in nobody's way here.
    """
    setup, work, shift = game.setup, game.work, game.work.cell_shift
    for side in range(2):
        barring = work.tolls if side != unit.side and not flying else work.closed
        ignored = GONE | IN_RESERVE | UNSEEN * (side != unit.side)
        for index in range(setup.first_unit[side], setup.first_unit[side + 1]):
            marked = game.state.marks[index]
            where = marked_r(marked) * setup.stride + marked_q(marked) + setup.origin
            near = (marked & ignored == 0) & (abs(where - unit.hex) <= half)
            cell = (where + shift) * near  # cell 0 is in the margin
            work.closed[cell] = barring[cell] = TOO_FAR


@kernel
def take_two_steps(game: Game, first: int, past: int) -> bool:
    """Onto the hexes from `first` up to `past`. False if no path can go further."""
    work = game.work
    first, past = (first + work.cell_shift) // BYTE_LANES * BYTE_LANES, past + work.cell_shift
    extend_paths(game, work.costs, work.next_costs, first, past)
    return extend_paths(game, work.next_costs, work.costs, first, past)


@kernel
def extend_paths(game: Game, costs: Table[int], extended: Table[int], first: int, past: int) -> bool:
    ways, changed = game.work.ways, 0
    for cell in range(first, past, BYTE_LANES):
        these, best = byte_span(cell), costs[byte_span(cell - ways[0])]
        for way in range(1, 6):
            best = lesser(best, costs[byte_span(cell - ways[way])])
        best = best + game.work.tolls[these]
        changed |= bits(best < costs[these])
        extended[these] = lesser(costs[these], best)
    return changed != 0


@kernel
def cost_to_end(game: Game, where: Ints) -> Ints:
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
    return where + view_sign(side) * game.setup.face_shifts[face]


@kernel
def hex_after(game: Game, unit: Unit, step: int) -> int:
    return unit.hex + view_sign(unit.side) * (STEPS[step].dq + STEPS[step].dr * game.setup.stride)


@kernel
def can_end_on(game: Game, unit: Unit, step: int, points: int) -> bool:
    """Whether a path of the last `flood`, which had these `points`, can end on a step."""
    return can_end_at(game, unit, STEPS[step].dq, STEPS[step].dr, points)


@kernel
def can_end_at(game: Game, unit: Unit, ahead: Ints, aside: Ints, points: int) -> Flags:
    """The same for an offset in the unit's own view."""
    dq, dr = view_sign(unit.side) * ahead, view_sign(unit.side) * aside
    column = unit.q + dq + (unit.r + dr >> 1)  # a step past one edge would name a hex by the other
    searched = (length(dq, dr) <= points) & (column >= 0) & (column < game.setup.columns)
    return searched & (cost_to_end(game, unit.hex + (dq + dr * game.setup.stride) * searched) <= points)


@kernel
def list_steps(game: Game, unit: Unit, points: int, known: int, steps: Table[int]) -> int:
    """Step 0 and those where paths end: of the last `flood`, and of earlier ones among `known` steps."""
    reached, count, steps[0] = game.work.reached, 1, 0
    for first in range(1, max(steps_within(points), known), LANES):
        these, step = span(first), across(STEPS, span(first))
        earlier = (reached[these] != 0) & (numbers(these) < known)
        reached[these] = allowed = can_end_at(game, unit, step.dq, step.dr, points) | earlier
        count = append(steps, count, numbers(these), allowed)
    return count


@kernel
def list_ends(game: Game, mover: int, points: int, known: int) -> None:
    """Offer the steps that `list_steps` finds."""
    game.work.option_count = list_steps(game, game.units[mover], points, known, game.work.options)
    game.state.about = game.units[mover].hex


@kernel
def trace_path(game: Game, unit: Unit, where: int) -> None:
    """Put in `work.path` a cheapest one of the last `flood`."""
    work, path, shift = game.work, game.work.path, game.work.cell_shift
    path.hexes[0], path.start, path.stop, path.blocker = where, 0, 0, NOBODY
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
        path.start += 1
        path.hexes[path.start] = where
