"""What a bearing means to a unit that faces one way: weapon arcs (M16) and the side struck (M20)."""

import numpy as np

from hexwar_env.board.hexes import SAME_HEX, bearing
from hexwar_env.core.game import Piece
from hexwar_env.core.kernels import kernel

ARCS = ("front", "wide", "broadside", "turret")
SIDES = ("front", "left", "right", "rear")
FRONT, LEFT, RIGHT, REAR = range(4)

# The arcs divide the circle into four sectors. At exactly 60° every arc bears.
AHEAD, AT_60, ABEAM, ASTERN = range(4)
_SECTORS_OF_ARC = np.array([[1, 1, 0, 0], [1, 1, 1, 0], [0, 1, 1, 0], [1, 1, 1, 1]], np.int8)

# By [facing, bearing], in steps of 30° clockwise. The same hex is dead ahead.
_TURNED = (np.arange(SAME_HEX + 1) - 2 * np.arange(6)[:, None]) % 12
_TURNED[:, SAME_HEX] = 0
_OFF = np.minimum(_TURNED, 12 - _TURNED).astype(np.int8)
_SECTORS = np.select([_OFF < 2, _OFF == 2, _OFF <= 4], [AHEAD, AT_60, ABEAM], ASTERN).astype(np.uint8)
_STRUCK = np.select([_OFF <= 2, _OFF > 4, _TURNED < 6], [FRONT, REAR, RIGHT], LEFT).astype(np.uint8)


@kernel
def bearing_to(one: Piece, other: Piece) -> int:
    return bearing(other.q - one.q, other.r - one.r)


@kernel
def about_face(facing: int) -> int:
    """A bearing means to this facing what the reverse bearing means to the other."""
    return facing + 3 if facing < 3 else facing - 3


@kernel
def off_angle(facing: int, towards: int) -> int:
    """From 0 (dead ahead) to 6 (dead astern)."""
    return int(_OFF[facing, towards])


@kernel
def sector(facing: int, towards: int) -> int:
    return int(_SECTORS[facing, towards])


@kernel
def bears(arc: int, in_sector: int) -> bool:
    return bool(_SECTORS_OF_ARC[arc, in_sector])


@kernel
def side_struck(facing: int, towards_shooter: int) -> int:
    return int(_STRUCK[facing, towards_shooter])
