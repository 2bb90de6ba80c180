"""What one call works with, and how it is refused."""

from typing import Annotated, Any, NamedTuple

import numpy as np

from hexwar_env.compiler.kernels import inlined_kernel, kernel
from hexwar_env.compiler.memory import address_of, table_at
from hexwar_env.compiler.records import Long, Record, Table
from hexwar_env.compiler.strings import give_up
from hexwar_env.core.game import Game
from hexwar_env.embedded.contents import Contents, Shape, Stocked
from hexwar_env.embedded.handles import Memory, Registry, make_room
from hexwar_env.embedded.interface import FULL, INVALID, Request
from hexwar_env.engine.blocks import game_in
from hexwar_env.engine.loop import Progress
from hexwar_env.engine.players import Player
from hexwar_env.engine.position_reading import Listed
from hexwar_env.engine.reports import Advice
from hexwar_env.text.document import ABSENT, MAX_TEXT, Document, Letter
from hexwar_env.text.glossary import UNKNOWN, find_word
from hexwar_env.text.reading import Reading, refuse_name
from hexwar_env.text.writer import BYTES, Writer, put_text

LONGEST_ACTION = 4096  # bytes of JSON


class Workspace(Record):
    """Each thread that is in a call has one, and the ruleset's `Work` follows it."""

    library: int  # these two are the slots that the call holds, or NO_SLOT
    battle: int
    is_new: bool  # the call made what it holds, so a refusal frees it
    backed_up: bool
    contents: Long  # these three are addresses
    stocked: Long
    block: Long
    out: Writer
    backup: Memory
    copies: Memory
    battles: Annotated[Table[Long], 1]
    orders: Annotated[Table[Long], 1]
    adviser: Player
    advice: Advice
    listed: Listed
    wanted: Writer  # the action that the host gave, and one to compare with it
    offered: Writer
    wanted_letters: Annotated[Table[Letter], LONGEST_ACTION]
    offered_letters: Annotated[Table[Letter], LONGEST_ACTION]
    crc_table: Annotated[Table[Long], 256]
    document: Document
    progress: Progress


class Kinds(NamedTuple):
    """The ruleset's records."""

    state: Any
    unit: Any
    setup: Any
    work: Any


class Session(NamedTuple):
    request: Request
    registry: Registry
    space: Workspace
    kinds: Kinds


WORKSPACE, CONTENTS, STOCKED, SHAPE = Workspace.dtype, Contents.dtype, Stocked.dtype, Shape.dtype
WORKSPACE_SIZE, LONGS, INTS = WORKSPACE.itemsize, np.dtype(np.int64), np.dtype(np.int32)


@kernel
def reject(space: Workspace, code: int, field: str, fault: str) -> None:
    space.document.code = code
    put_text(space.document.where, field)
    put_text(space.document.fault, fault)
    give_up()


@kernel
def require_room(space: Workspace, memory: Memory, size: int) -> None:
    if not make_room(memory, size):
        reject(space, FULL, "", "there is no memory left")


@kernel
def length_of(space: Workspace, address: int, field: str) -> int:
    """Of a text that ends in a zero byte."""
    if address == 0:
        reject(space, INVALID, field, "is missing")
    for length in range(MAX_TEXT):
        if table_at(address + length, BYTES, 1)[0] == 0:
            return length
    reject(space, INVALID, field, "is longer than the limit, which is 4 MB")
    return 0


@inlined_kernel
def text_at(space: Workspace, address: int, field: str) -> Any:
    return table_at(address, BYTES, length_of(space, address, field))


@kernel
def contents_of(space: Workspace) -> Contents:
    contents: Contents = table_at(space.contents, CONTENTS, 1)[0]
    return contents


@kernel
def stocked_of(space: Workspace) -> Stocked:
    stocked: Stocked = table_at(space.stocked, STOCKED, 1)[0]
    return stocked


@inlined_kernel
def library_glossary(space: Workspace) -> Any:
    return table_at(contents_of(space).glossary, BYTES, contents_of(space).glossary_size)


@inlined_kernel
def glossary_of(space: Workspace) -> Any:
    return table_at(stocked_of(space).glossary, BYTES, stocked_of(space).glossary_size)


@inlined_kernel
def block_of(space: Workspace) -> Any:
    return table_at(space.block, BYTES, stocked_of(space).block_size)


@inlined_kernel
def works_of(session: Session) -> Any:
    return table_at(address_of(session.space) + WORKSPACE_SIZE, session.kinds.work, 1)


@inlined_kernel
def game_of(session: Session) -> Game:
    stocked, kinds = stocked_of(session.space), session.kinds
    setup, work = table_at(stocked.setup, kinds.setup, 1)[0], works_of(session)[0]
    return game_in(block_of(session.space), stocked.layout, kinds.state, kinds.unit, setup, work)


@kernel
def find_in_library(space: Workspace, name: Any, which: int, field: str, what: str) -> int:
    number = find_word(library_glossary(space), which, name)
    if number == UNKNOWN:
        put_text(space.document.where, field)
        refuse_name(Reading(space.document, library_glossary(space)), ABSENT, what, name, which)
    return number
