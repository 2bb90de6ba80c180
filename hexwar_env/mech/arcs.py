"""What a bearing means to a unit that faces one way: weapon arcs (M16) and the side struck (M20)."""

import numpy as np

from hexwar_env.board.hexes import SAME_HEX, bearing
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lane_types import Flags, Ints
from hexwar_env.compiler.lanes import either, lesser
from hexwar_env.core.game import Unit

ARCS = ("front", "wide", "broadside", "turret")
SIDES = ("front", "left", "right", "rear")
FRONT, LEFT, RIGHT, REAR = range(4)

# Angles off the facing are in steps of 30°. An arc includes its borders.
AHEAD, AT_60, AT_120, ASTERN = 0, 2, 4, 6
_BORDERS = np.array([[AHEAD, AT_60], [AHEAD, AT_120], [AT_60, AT_120], [AHEAD, ASTERN]], np.int32)


@kernel
def bearing_to(one: Unit, other: Unit) -> int:
    return bearing(other.q - one.q, other.r - one.r)


@kernel
def turned(facing: Ints, faces: Ints) -> Ints:
    """After so many faces clockwise."""
    return either(facing + faces < 6, facing + faces, facing + faces - 6)


@kernel
def about_face(facing: int) -> int:
    """A bearing means to this facing what the reverse bearing means to the other."""
    return turned(facing, 3)


@kernel
def clockwise_angle(facing: Ints, towards: Ints) -> Ints:
    """The same hex is dead ahead."""
    angle = towards - 2 * facing
    return either(towards == SAME_HEX, AHEAD, either(angle < 0, angle + 2 * ASTERN, angle))


@kernel
def off_angle(facing: Ints, towards: Ints) -> Ints:
    """From AHEAD to ASTERN, either way round."""
    angle = clockwise_angle(facing, towards)
    return lesser(angle, 2 * ASTERN - angle)


@kernel
def bears(arc: int, off: Ints) -> Flags:
    """M16: the angle off the facing is within the arc. A target exactly on the limit is inside."""
    return (_BORDERS[arc, 0] <= off) & (off <= _BORDERS[arc, 1])  # type: ignore[no-any-return]


@kernel
def could_bear(arc: int, off: Ints, faces: int) -> Flags:
    """Now, or after a turn of at most so many faces."""
    return (_BORDERS[arc, 0] - 2 * faces <= off) & (off <= _BORDERS[arc, 1] + 2 * faces)  # type: ignore[no-any-return]


@kernel
def side_struck(facing: Ints, towards_shooter: Ints) -> Ints:
    """M20: up to 60° off the target's facing is its front, up to 120° a flank, and beyond that its rear."""
    off = off_angle(facing, towards_shooter)
    flank = either(clockwise_angle(facing, towards_shooter) < ASTERN, RIGHT, LEFT)
    return either(off <= AT_60, FRONT, either(off > AT_120, REAR, flank))
