"""The choices already made in a search's simulations, which are alike until dice part them.

A position's key follows from the last one's and the option played. After a roll it is a hash of the whole.
"""

from typing import Annotated, Any

from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.memory import copy_bytes, digest, table_in, wipe_record
from hexwar_env.compiler.records import Long, Record, Table
from hexwar_env.core.game import Game
from hexwar_env.engine.blocks import Layout

NO_KEY = 0
UNKNOWN, ASKED = -1, -2  # in place of an option
KEY_BITS, PLACE_BITS = 62, 13
KEY_STEP = 0x2545F4914F6CDD1D  # odd and irregular


class Memo(Record):
    searches: Long  # so far. It is part of every key, so nothing need be forgotten
    keys: Annotated[Table[Long], 1 << PLACE_BITS]
    options: Annotated[Table[int], 1 << PLACE_BITS]


@kernel
def key_after(key: int, number: int) -> int:
    return ((int(key) ^ int(key) >> 29) + int(number) + 1) * KEY_STEP & (1 << KEY_BITS) - 1


@kernel
def key_of(memo: Memo, game: Game, block: Any, layout: Layout, spare: Any) -> int:
    """The same however the position was reached, and whatever dice are to come."""
    size = layout.units - layout.state
    copy_bytes(spare, block[layout.state :], size)
    state = table_in(spare, 0, game.state, 1)[0]
    wipe_record(state.dice)
    wipe_record(state.luck)
    for side in range(2):
        wipe_record(state.agent_streams[side])
    key = key_after(key_after(memo.searches, 0), digest(spare, size))
    return key_after(key, digest(block[layout.units :], layout.hexes - layout.units))


@kernel
def recall(memo: Memo, key: int) -> int:
    place = key >> KEY_BITS - PLACE_BITS
    return memo.options[place] if key != NO_KEY and memo.keys[place] == key else UNKNOWN


@kernel
def remember(memo: Memo, key: int, option: int) -> None:
    place = key >> KEY_BITS - PLACE_BITS
    memo.keys[place], memo.options[place] = key, option
