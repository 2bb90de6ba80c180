"""Hex geometry (B1, B2). Inside the engine a hex has axial coordinates: `r` is its row, `q` runs east."""

from functools import cache
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lane_types import Flags, Ints
from hexwar_env.compiler.records import Table
from hexwar_env.core.setups import MAX_REACH, Objective, Setup, Step

FACES = ("E", "SE", "SW", "W", "NW", "NE")
DIRECTIONS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))

# A bearing runs clockwise from east: 2 × face along that face's direction, odd anywhere between two.
SAME_HEX = 12


def axial(column: int, row: int) -> tuple[int, int]:
    """B2: a hex is written [column, row], and every odd row sits half a hex further right."""
    return column - (row >> 1), row


@kernel
def length(dq: Ints, dr: Ints) -> Ints:
    """How many hexes an offset is long."""
    return (abs(dq) + abs(dr) + abs(dq + dr)) >> 1


@kernel
def steps_within(reach: int) -> int:
    return 3 * reach * (reach + 1) + 1


@kernel
def _signs(dq: Ints, dr: Ints) -> Ints:
    ds = dq + dr
    return 13 + 9 * (dq > 0) - 9 * (dq < 0) + 3 * (dr > 0) - 3 * (dr < 0) + 1 * (ds > 0) - 1 * (ds < 0)


_BEARINGS: Any = np.full(27, SAME_HEX, np.int32)
for _face, (_q, _r) in enumerate(DIRECTIONS):
    _next_q, _next_r = DIRECTIONS[(_face + 1) % 6]
    _BEARINGS[[_signs(_q, _r), _signs(_q + _next_q, _r + _next_r)]] = 2 * _face, 2 * _face + 1


@kernel
def bearing(dq: Ints, dr: Ints) -> Ints:
    return _BEARINGS[_signs(dq, dr)]  # type: ignore[no-any-return]


@kernel
def view_sign(side: int) -> int:
    """B9: the second side sees the board rotated by 180°, so that both sides see the same game."""
    return 1 - 2 * side


@cache
def spiral() -> NDArray[np.int64]:
    """(dq, dr) of each step: the centre, then ring after ring, each clockwise from east."""
    rings = [np.zeros((1, 2), np.int64)]
    corners = np.array(DIRECTIONS)
    for radius in range(1, MAX_REACH + 1):
        along = np.arange(radius)[:, None] * np.roll(corners, -2, axis=0)[:, None]
        rings.append((radius * corners[:, None] + along).reshape(-1, 2))
    return np.concatenate(rings)


STEPS = cast(Table[Step], spiral().astype(np.int16).view(Step.dtype).ravel())


@kernel
def locate(setup: Setup, where: int) -> tuple[int, int]:
    """A hex's q and r. Every two rows, the map's first column moves one hex back."""
    r = 2 * (where - setup.origin) // (2 * setup.stride - 1)
    return where - setup.origin - r * setup.stride, r


@kernel
def covers(objective: Objective, q: Ints, r: Ints) -> Flags:
    """Whether a hex is within its radius."""
    return length(objective.q - q, objective.r - r) <= objective.radius
