"""All that one battle has is one block of bytes, so a copy of the block is a copy of the battle."""

from typing import Annotated, Any

import numpy as np

from hexwar_env.board.atlas import HEADING
from hexwar_env.compiler.kernels import inlined_kernel, kernel
from hexwar_env.compiler.lanes import wipe
from hexwar_env.compiler.memory import copy_bytes, table_in
from hexwar_env.compiler.records import Long, Record, Table
from hexwar_env.core.dice import AGENT_STREAM, DICE_STREAM, seed_stream
from hexwar_env.core.game import Game, GameOf, Hex, State
from hexwar_env.engine.episodes import Episode

OUTSIDE = -1  # a player that the engine does not play; lower numbers too, to tell such players apart


class Origin(Record):
    """Where a battle's scenario and dice come from."""

    seed: Long
    reseeded: bool  # the dice are yet to be made from the seed
    scenario: int  # or family, among those of the tables
    drawn: bool  # from a family
    draw: Long  # the seed that drew it, which copies keep when they get new dice
    draw_number: int  # among the draws that the batch holds


class Seats(Record):
    players: Annotated[Table[int], 2]  # by side: an index among the batch's players, or OUTSIDE
    viewer: int  # the side that sees the battle once it is over: an environment's learner
    illegal: bool  # the last action was not legal, and option 0 was played


class Header(Record):
    """It begins each block."""

    origin: Origin
    seats: Seats
    episode: Episode


class Layout(Record):
    """Where in a block each part starts, in this order, and how long its tables are."""

    mask: int
    state: int
    units: int
    hexes: int  # this and the routes stay true whatever is played
    routes: int
    action_count: int
    unit_count: int
    hex_count: int
    route_count: int


HEADER, HEX, MASK, ROUTES = Header.dtype, Hex.dtype, np.dtype(np.int8), np.dtype(np.int16)


@kernel
def header_in(block: Any) -> Header:
    header: Header = table_in(block, 0, HEADER, 1)[0]
    return header


@inlined_kernel
def mask_in(block: Any, layout: Layout) -> Table[int]:
    mask: Table[int] = table_in(block, layout.mask, MASK, layout.action_count)
    return mask


@inlined_kernel
def game_in(block: Any, layout: Layout, state_kind: Any, unit_kind: Any, setup: Any, work: Any) -> Game:
    return GameOf(
        table_in(block, layout.state, state_kind, 1)[0],
        table_in(block, layout.units, unit_kind, layout.unit_count),
        table_in(block, layout.hexes, HEX, layout.hex_count),
        table_in(block, layout.routes, ROUTES, layout.route_count),
        setup,
        work,
    )


def copy_blocks(copies: Any, blocks: Any, rows: Any, layouts: Any) -> int:
    """To be played from outside. Their routes, often most of a block, are left to be worked out again."""
    layout = layouts[0]
    for row in range(len(rows)):
        copy_bytes(copies[row], blocks[rows[row]], layout.routes)
        wipe(table_in(copies[row], layout.routes, ROUTES, HEADING))
        seats = header_in(copies[row]).seats
        seats.players[0], seats.players[1], seats.viewer = OUTSIDE, OUTSIDE, 0
    return len(rows)


@kernel
def seed_battle(state: State, seed: int, matched: bool) -> None:
    """Battles with one seed and `matched` luck give each unit the same rolls, however their play differs."""
    seed_stream(state.dice, seed, DICE_STREAM)
    for side in range(2):
        seed_stream(state.agent_streams[side], seed, AGENT_STREAM + side)
    state.luck.matched, state.luck.seed, state.luck.round_number = matched, seed, 0
    state.luck.attacks = state.luck.misfortune[0] = state.luck.misfortune[1] = 0
