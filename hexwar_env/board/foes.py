"""Which enemies are near. These read only `State.marks`, so a large army is a few lines of memory."""

import numpy as np

from hexwar_env.board.hexes import length
from hexwar_env.board.pieces import GONE, IN_RESERVE, marked_q, marked_r
from hexwar_env.core.game import Game, Piece
from hexwar_env.core.kernels import kernel, wide_kernel

FAR = 1 << 30
RANK_BITS = 8
FEW = 8  # enemies: too few to fill a vector


@kernel
def foe_key(mark: int, q: int, r: int, rank: int, ignored: int) -> int:
    """Distance and rank in one number, which sorts without a branch; FAR or more if it does not count."""
    return length(marked_q(mark) - q, marked_r(mark) - r) << RANK_BITS | rank | FAR * (mark & ignored != 0)


@wide_kernel
def key_many(game: Game, unit: Piece, first: int, count: int, ignored: int) -> None:
    q, r = unit.q, unit.r
    for rank in range(count):
        game.work.keys[rank] = foe_key(game.state.marks[first + rank], q, r, rank, ignored)


@wide_kernel
def next_key(game: Game, count: int, after: int) -> int:
    least, floor = np.int32(FAR), np.int32(after)
    for rank in range(count):
        least = min(least, np.int32(game.work.keys[rank] if game.work.keys[rank] > floor else FAR))
    return int(least)


@kernel
def list_foes(game: Game, unit: Piece, most: int, reserves: bool) -> int:
    """Put the nearest enemies in `work.foes`, nearest first, and count them."""
    work, first = game.work, game.setup.first_unit[1 - unit.side]
    count, ignored = game.setup.first_unit[2 - unit.side] - first, GONE if reserves else GONE | IN_RESERVE
    if count > FEW:
        key_many(game, unit, first, count, ignored)
        for place in range(most):
            work.foes[place] = next_key(game, count, work.foes[place - 1] if place else -1)
    else:
        for place in range(most):
            work.foes[place] = FAR
        for rank in range(count):
            key = foe_key(game.state.marks[first + rank], unit.q, unit.r, rank, ignored)
            for place in range(most):
                work.foes[place], key = min(work.foes[place], key), max(work.foes[place], key)
    found = 0
    for place in range(most):
        key = work.foes[place]
        found += key < FAR
        work.foes[place], work.foe_distances[place] = first + (key & (1 << RANK_BITS) - 1), key >> RANK_BITS
    return found


@kernel
def list_foes_within(game: Game, unit: Piece, reach: int) -> int:
    """Put the enemies within reach in `work.foes`, in the order listed, and count them."""
    work, first, found = game.work, game.setup.first_unit[1 - unit.side], 0
    count = game.setup.first_unit[2 - unit.side] - first
    if count > FEW:
        key_many(game, unit, first, count, GONE)
    for rank in range(count):
        key = (
            work.keys[rank]
            if count > FEW
            else foe_key(game.state.marks[first + rank], unit.q, unit.r, 0, GONE)
        )
        work.foes[found] = first + rank
        found += key >> RANK_BITS <= reach
    return found
