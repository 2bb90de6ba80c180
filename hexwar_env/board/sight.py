"""Line of sight (B6). Each blocking hex casts its shadow once; then any number of hexes can be looked up."""

from typing import Any, cast

import numpy as np

from hexwar_env.board.hexes import DIRECTIONS, bearing, length
from hexwar_env.core.game import LANES, Game, Piece
from hexwar_env.core.kernels import kernel, wide_kernel
from hexwar_env.core.records import Table
from hexwar_env.core.tables import NOBODY, Line

_CORNERS = (np.array(DIRECTIONS) + np.roll(DIRECTIONS, -1, axis=0)) / 3
_UNSHADED = np.array([127, 0, 0, 127], np.int8).repeat(LANES)  # windows on this mask the ends of a shadow
_SLACK = 1e-9  # far less than the angle between any two rays, far more than rounding


def _angle(dq: Any, dr: Any) -> Any:
    return np.arctan2(np.sqrt(3) * dr, 2 * dq + dr) % (2 * np.pi)


def fill_lines(setup: Any, longest_range: int, longest_move: int) -> None:
    """Tabulate the offsets at which a hex that one unit can move to may lie from a foe that matters."""
    radius = longest_range + 2 * longest_move
    stride = 2 * radius + 1
    setup.longest_range, setup.line_stride, setup.line_origin = longest_range, stride, radius * (stride + 1)
    dr, dq = cast(Any, np.indices((stride, stride)).reshape(2, -1) - radius)
    lines = setup.lines[: stride * stride]
    distance: Any = length(dq, dr)
    lines["distance"], lines["bearing"] = np.minimum(distance, 127), bearing(dq, dr)

    near = np.flatnonzero((distance > 0) & (distance <= longest_range))
    dq, dr = dq[near], dr[near]
    divisor = np.gcd(dq, dr)
    angle = _angle(dq // divisor, dr // divisor)
    rays, ray = np.unique(angle, return_inverse=True)
    setup.ray_count = len(rays)
    lines["ray"] = len(rays)  # a ray of no length, for the viewer's own hex and those out of range
    lines["ray"][near] = ray

    # A line that only touches a corner passes: so the shadow leaves out the rays through the outermost two.
    corners = _angle(dq[:, None] + _CORNERS[:, 0], dr[:, None] + _CORNERS[:, 1])
    spread = (corners - angle[:, None] + np.pi) % (2 * np.pi) - np.pi
    thrice = np.concatenate([rays - 2 * np.pi, rays, rays + 2 * np.pi])
    first = np.searchsorted(thrice, angle + spread.min(axis=1) + _SLACK)
    past = np.searchsorted(thrice, angle + spread.max(axis=1) - _SLACK)
    count, first = past - first, first % len(rays)
    unwrapped = np.minimum(count, len(rays) - first)
    lines["shade_from"][near], lines["shade_count"][near] = first, unwrapped
    lines["shade_wrapped"][near] = count - unwrapped

    # Only the six rays that leave by a corner run along edges, between two hexes equally far away.
    lines["edge_ray"] = NOBODY
    for face, (q, r) in enumerate(DIRECTIONS):
        next_q, next_r = DIRECTIONS[(face + 1) % 6]
        diagonal = q + next_q + (r + next_r) * stride
        for passed in range(longest_range // 2):
            line = lines[setup.line_origin + passed * diagonal + q + r * stride]
            line.edge_ray = lines[setup.line_origin + diagonal].ray
            line.edge_shift = next_q - q + (next_r - r) * setup.stride


@kernel
def link_blockers(game: Game) -> None:
    following = game.setup.hex_count - 2  # in the border, past every hex of the map
    for back in range(game.setup.hex_count):
        here = game.setup.hex_count - 1 - back
        if game.setup.terrains[game.hexes[here].terrain].blocks_sight:
            following = here
        game.hexes[here].next_blocker = following


@kernel
def look(game: Game, viewer: Piece, q: int, r: int, around: int) -> None:
    """Work out what the viewer sees, of the hexes within `around` of (q, r)."""
    look_over(game, viewer, q - around, q + around, r - around, r + around)


@kernel
def look_at_foes(game: Game, viewer: Piece, count: int) -> None:
    """Work out which of the first `count` of `work.foes` the viewer sees."""
    west, east, north, south = viewer.q, viewer.q, viewer.r, viewer.r
    for rank in range(count):
        foe = game.units[game.work.foes[rank]]
        west, east, north, south = min(west, foe.q), max(east, foe.q), min(north, foe.r), max(south, foe.r)
    look_over(game, viewer, west, east, north, south)


@kernel
def look_over(game: Game, viewer: Piece, west: int, east: int, north: int, south: int) -> None:
    """A line crosses only hexes whose q and r lie between those of its ends, so only they can block."""
    setup, hexes, horizon = game.setup, game.hexes, game.work.horizon
    farthest, rays = setup.longest_range, setup.ray_count
    for ray in range((rays // LANES + 1) * LANES):
        horizon[ray] = farthest
    horizon[rays] = 0
    west, east = max(min(west, viewer.q), viewer.q - farthest), min(max(east, viewer.q), viewer.q + farthest)
    north = max(min(north, viewer.r), viewer.r - farthest, 0)
    south = min(max(south, viewer.r), viewer.r + farthest, setup.rows - 1)
    queue, found = game.work.queue, 0
    for r in range(north, south + 1):
        row, first_column = r * setup.stride + setup.origin, -(r >> 1)
        last = row + min(east, first_column + setup.columns - 1)
        blocker = hexes[row + max(west, first_column)].next_blocker
        while True:
            for _ in range(3):  # few rows have more, so the processor seldom guesses the loop's end wrong
                queue[found] = blocker
                found += blocker <= last
                blocker = hexes[blocker + 1].next_blocker
            if blocker > last:
                break
    for rank in range(found):
        place = setup.places[queue[rank]]
        cast_shadow(game, queue[rank], setup.lines[line_from(game, viewer, place.q, place.r)])


@wide_kernel
def shade(horizon: Table[int], first: int, count: int, distance: int) -> None:
    """In fixed runs, each of which is a single operation for the processor."""
    for start in range(first & -LANES, first + count, LANES):
        before, past = LANES - max(first - start, 0), LANES - min(first + count - start, LANES)
        for lane in range(LANES):
            limit = max(np.int8(distance), _UNSHADED[before + lane], _UNSHADED[2 * LANES + past + lane])
            horizon[start + lane] = min(horizon[start + lane], limit)


@kernel
def cast_shadow(game: Game, blocker: int, line: Line) -> None:
    horizon, distance = game.work.horizon, line.distance
    shade(horizon, line.shade_from, line.shade_count, distance)
    if line.shade_wrapped:
        shade(horizon, 0, line.shade_wrapped, distance)
    if line.edge_ray != NOBODY:
        other_side = game.hexes[blocker + line.edge_shift]
        if game.setup.terrains[other_side.terrain].blocks_sight:
            horizon[line.edge_ray] = min(horizon[line.edge_ray], distance)


@kernel
def line_from(game: Game, viewer: Piece, q: int, r: int) -> int:
    """The index in `Setup.lines`. The hex must be within the longest range plus two moves."""
    return game.setup.line_origin + (q - viewer.q) + (r - viewer.r) * game.setup.line_stride


@kernel
def in_sight(game: Game, line: Line) -> bool:
    """Whether the last viewer to `look` sees along the line. Nothing past the longest range is seen."""
    return line.distance <= game.work.horizon[line.ray]
