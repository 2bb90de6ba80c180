"""Line of sight (B6). Each blocking hex casts its shadow once; then any number of hexes can be looked up."""

from typing import Any, TypeAlias, cast

import numpy as np

from hexwar_env.board.atlas import BLOCKERS, BLOCKERS_LISTED
from hexwar_env.board.hexes import DIRECTIONS, bearing, length
from hexwar_env.board.units import mark_of, marked_q, marked_r
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lane_types import Across, Flags, Ints, Span
from hexwar_env.compiler.lanes import (
    LANES,
    across,
    append,
    bits,
    either,
    lesser,
    numbers,
    span,
)
from hexwar_env.compiler.records import Table
from hexwar_env.core.game import Game, Unit
from hexwar_env.core.limits import MAX_MOVE, MAX_RANGE
from hexwar_env.core.setups import Line

_CORNERS = (np.array(DIRECTIONS) + np.roll(DIRECTIONS, -1, axis=0)) / 3
Ends: TypeAlias = tuple[int, int]  # the least and the most of a coordinate

LINE_RADIUS = MAX_RANGE + 2 * MAX_MOVE  # how far a destination may lie from a foe that matters
LINE_STRIDE = 2 * LINE_RADIUS + 1
RAY_NUMBERS = 1 << 16  # a shadow across ray 0 runs on through the unused ones
_SLACK = 1e-9  # far less than the angle between any two rays, far more than rounding


def _angle(dq: Any, dr: Any) -> Any:
    return np.arctan2(np.sqrt(3) * dr, 2 * dq + dr) % (2 * np.pi)


def _tabulate_lines() -> Table[Line]:
    """A square of lines by (dr, dq), with the viewer in its middle."""
    radius, stride, longest_range = LINE_RADIUS, LINE_STRIDE, MAX_RANGE
    dr, dq = cast(Any, np.indices((stride, stride)).reshape(2, -1) - radius)
    lines = Line.zeros(stride * stride)
    distance: Any = length(dq, dr)
    lines["distance"], lines["bearing"] = np.minimum(distance, 127), bearing(dq, dr)

    near = np.flatnonzero((distance > 0) & (distance <= longest_range))
    dq, dr = dq[near], dr[near]
    divisor = np.gcd(dq, dr)
    angle = _angle(dq // divisor, dr // divisor)
    rays, ray = np.unique(angle, return_inverse=True)
    lines["ray"][near] = ray

    # A line that only touches a corner passes: so the shadow leaves out the rays through the outermost two.
    corners = _angle(dq[:, None] + _CORNERS[:, 0], dr[:, None] + _CORNERS[:, 1])
    spread = (corners - angle[:, None] + np.pi) % (2 * np.pi) - np.pi
    thrice = np.concatenate([rays - 2 * np.pi, rays, rays + 2 * np.pi])
    first = np.searchsorted(thrice, angle + spread.min(axis=1) + _SLACK)
    past = np.searchsorted(thrice, angle + spread.max(axis=1) - _SLACK)
    count, first = past - first, first % len(rays)
    lines["shade_from"][near] = first
    lines["shade_count"][near] = count + (RAY_NUMBERS - len(rays)) * (first + count > len(rays))

    # Only the six rays that leave by a corner run along edges, between two hexes equally far away.
    for face, (q, r) in enumerate(DIRECTIONS):
        next_q, next_r = DIRECTIONS[(face + 1) % 6]
        diagonal = q + next_q + (r + next_r) * stride
        for passed in range(longest_range // 2):
            line = lines[len(lines) // 2 + passed * diagonal + q + r * stride]
            other_q, other_r = passed * (q + next_q) + next_q, passed * (r + next_r) + next_r
            line.on_edge, line.other_q, line.other_r = 1, other_q, other_r
    return cast(Table[Line], lines)


LINES = _tabulate_lines()  # one table for every battle, so that it stays in the processor's cache


@kernel
def look(game: Game, viewer: Unit, q: int, r: int, around: int) -> None:
    """As `look_around`, for features: an unseen enemy counts only from where the actor would see it."""
    look_around(game, viewer, q, r, around)
    if viewer.unseen and game.state.known_to:
        actor = game.units[max(game.state.actor, 0)]
        game.work.shadows.horizon = range_of_sight(actor, conceals(game, viewer.hex))


@kernel
def conceals(game: Game, where: int) -> int:
    return game.setup.terrains[game.hexes[where].terrain].conceals


@kernel
def range_of_sight(watcher: Unit, concealing: Ints) -> Ints:
    """B16: a unit sees as far as its `sight`, but into terrain that `conceals` only from the next hex."""
    return either(concealing != 0, 1, watcher.sight)


@kernel
def look_around(game: Game, viewer: Unit, q: int, r: int, around: int) -> None:
    """Work out what the viewer sees, of the hexes within `around` of (q, r)."""
    look_over(
        game, viewer, (q - around, q + around), (r - around, r + around), (q + r - around, q + r + around)
    )


@kernel
def look_at_foes(game: Game, viewer: Unit, count: int) -> None:
    """Work out which of the first `count` of `work.foes` the viewer sees."""
    qs, rs, sums = (viewer.q, viewer.q), (viewer.r, viewer.r), (viewer.q + viewer.r, viewer.q + viewer.r)
    for rank in range(count):
        foe = game.units[game.work.foes[rank]]
        qs, rs, sums = stretched(qs, foe.q), stretched(rs, foe.r), stretched(sums, foe.q + foe.r)
    look_over(game, viewer, qs, rs, sums)


@kernel
def stretched(ends: Ends, to: int) -> Ends:
    return min(ends[0], to), max(ends[1], to)


@kernel
def within_range(game: Game, ends: Ends, start: int) -> Ends:
    """From the viewer's coordinate, as far towards the ends as any weapon reaches."""
    least, most = stretched(ends, start)
    return max(least, start - game.setup.longest_range), min(most, start + game.setup.longest_range)


@kernel
def look_over(game: Game, viewer: Unit, qs: Ends, rs: Ends, sums: Ends) -> None:
    """A line crosses only hexes whose q, r and q + r lie between those of its ends: only they can block."""
    if not game.routes[BLOCKERS_LISTED]:
        list_blockers(game)
    (west, east), (north, south) = within_range(game, qs, viewer.q), within_range(game, rs, viewer.r)
    least_sum, most_sum = within_range(game, sums, viewer.q + viewer.r)
    blockers, found = game.routes[BLOCKERS:], 0
    past = blockers[min(south + 1, game.setup.rows)]
    for first in range(blockers[max(north, 0)], past, LANES):
        q, r = marked_q(blockers[span(first)]), marked_r(blockers[span(first)])
        between = (west <= q) & (q <= east) & (least_sum <= q + r) & (q + r <= most_sum)
        found = append(
            game.work.queue, found, line_number(viewer, q, r), between & (numbers(span(first)) < past)
        )
    cast_shadows(game, viewer, found)


@kernel
def list_blockers(game: Game) -> None:
    """Where each row's start, and where the last row's end. Then the blockers, packed as units' marks are."""
    setup, blockers, count = game.setup, game.routes[BLOCKERS:], game.setup.rows + 1
    for r in range(setup.rows):
        blockers[r], past = count, setup.columns - (r >> 1)
        for first in range(-(r >> 1), past, LANES):
            ground, q = (
                across(game.hexes, span(r * setup.stride + first + setup.origin)),
                numbers(span(first)),
            )
            count = append(blockers, count, mark_of(q, r), (ground.blocks_sight != 0) & (q < past))
    blockers[setup.rows], game.routes[BLOCKERS_LISTED] = count, True


@kernel
def cast_shadows(game: Game, viewer: Unit, count: int) -> None:
    """B6: a hex that `blocks_sight` hides what is behind its interior. Along a border, both hexes must block.

    The lines to so many blockers are in the queue.
    """
    shadows = game.work.shadows
    for rank in range(count):
        line = LINES[game.work.queue[rank]]
        other_side = viewer.hex + line.other_q + line.other_r * game.setup.stride
        edge = line.on_edge & game.hexes[other_side].blocks_sight
        shadows.first_ray[rank], shadows.rays[rank] = line.shade_from, line.shade_count + edge
        shadows.distance[rank] = line.distance
    shadows.count, shadows.rays[span(count)], shadows.horizon = count, 0, game.setup.longest_range


@kernel
def line_number(viewer: Unit, q: Ints, r: Ints) -> Ints:
    """In LINES. The hex must be within LINE_RADIUS."""
    return (r - viewer.r + LINE_RADIUS) * LINE_STRIDE + q - viewer.q + LINE_RADIUS


@kernel
def line_to(viewer: Unit, other: Unit) -> Line:
    return LINES[line_number(viewer, other.q, other.r)]


@kernel
def lines_to(viewer: Unit, q: Ints, r: Ints) -> Across[Line]:
    return across(LINES, line_number(viewer, q, r))


@kernel
def horizon_behind(game: Game, shadow: int | Span, ray: Ints) -> Ints:
    """How far the viewer sees along the ray, if there were only this shadow."""
    shadows = game.work.shadows
    crosses = (ray - shadows.first_ray[shadow]) & (RAY_NUMBERS - 1) < shadows.rays[shadow]
    return either(crosses, shadows.distance[shadow], game.setup.longest_range)


@kernel
def in_sight(game: Game, line: Line) -> bool:
    """Whether the last viewer to `look` sees along the line. Nothing past the longest range is seen."""
    horizon = horizon_behind(game, span(0), line.ray)
    for first in range(LANES, game.work.shadows.count, LANES):
        horizon = lesser(horizon, horizon_behind(game, span(first), line.ray))
    return bits(horizon < line.distance) == 0


@kernel
def each_in_sight(game: Game, lines: Across[Line]) -> Flags:
    """The same for lanes of lines."""
    horizon: Ints = game.work.shadows.horizon
    for shadow in range(game.work.shadows.count):
        horizon = lesser(horizon, horizon_behind(game, shadow, lines.ray))
    return lines.distance <= horizon
