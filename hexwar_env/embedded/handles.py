"""The libraries, battles and workspaces of a host's process. Any thread may make any call.

A slot's word is its generation and its number of users. The generation is odd while the slot is taken, and a
handle names a slot and a generation, so that one which was freed never finds what came after it.
"""

from typing import Annotated

from hexwar_env.compiler.export_calls import allocate, release, swap_if
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.memory import address_of
from hexwar_env.compiler.records import CACHE_LINE, Long, Record, Table

MAX_HANDLES, MAX_THREADS = 1 << 14, 256
NO_SLOT, IN_USE = -1, -2
LIBRARY, BATTLE = range(2)
USERS = 0xFFFF  # the bits of a word, and of a handle, below its generation. So many users shut out any other


class Memory(Record):
    """It is kept for the next owner, so that memory stays flat even where nothing can be given back."""

    allocation: Long
    address: Long  # of its first whole cache line
    room: Long


class Slot(Record):
    word: Annotated[Table[Long], 1]
    kind: int
    library: int  # a battle's: the slot of that, and its scenario's number there
    scenario: int
    memory: Memory


class Registry(Record):
    first_free: int  # only a guess, so threads need not agree on it
    workspaces: Annotated[Table[Slot], MAX_THREADS]
    slots: Annotated[Table[Slot], MAX_HANDLES]


@kernel
def give_back(memory: Memory) -> None:
    release(memory.allocation)
    memory.allocation = memory.address = memory.room = 0


@kernel
def make_room(memory: Memory, size: int) -> bool:
    """False if there is no memory. What it held before may be gone, or still there."""
    if memory.room < size:
        give_back(memory)
        memory.allocation = allocate(size + CACHE_LINE)
        if memory.allocation:
            memory.address, memory.room = memory.allocation + -memory.allocation % CACHE_LINE, size
    return memory.room >= size


@kernel
def word_of(slot: Slot) -> int:
    return swap_if(address_of(slot.word), -1, -1)


@kernel
def replace_word(slot: Slot, old: int, new: int) -> bool:
    return swap_if(address_of(slot.word), old, new) == old


@kernel
def take(slot: Slot) -> bool:
    """If it is free. It is then the caller's alone."""
    word = word_of(slot)
    return word >> 16 & 1 == 0 and replace_word(slot, word, word + (1 << 16) + USERS)


@kernel
def vacate(slot: Slot) -> None:
    """By its only user."""
    word = word_of(slot)
    replace_word(slot, word, (word | USERS) + 1)


@kernel
def add_users(slot: Slot, count: int) -> None:
    word = word_of(slot)
    while not replace_word(slot, word, word + count):
        word = word_of(slot)


@kernel
def take_any(registry: Registry) -> int:
    first = registry.first_free
    for step in range(MAX_HANDLES):
        number = (first + step) % MAX_HANDLES
        if take(registry.slots[number]):
            registry.first_free = number + 1
            return number
    return NO_SLOT


@kernel
def free_slot(registry: Registry, number: int) -> None:
    vacate(registry.slots[number])
    registry.first_free = min(registry.first_free, number)


@kernel
def mark_of(registry: Registry) -> int:
    """It is in every handle, so that those of two games' libraries in one process differ."""
    return address_of(registry) // CACHE_LINE << 20


@kernel
def handle_of(registry: Registry, number: int) -> int:
    return (word_of(registry.slots[number]) & ~USERS | number) ^ mark_of(registry)


@kernel
def hold(registry: Registry, handle: int, kind: int) -> int:
    """Become a user of a library, or the only user of a battle. Returns its slot, or NO_SLOT or IN_USE."""
    number = handle & USERS
    if number >= MAX_HANDLES or handle >> 16 & 1 == 0:
        return NO_SLOT
    slot = registry.slots[number]
    while True:
        word = word_of(slot)
        if word >> 16 != (handle ^ mark_of(registry)) >> 16 or slot.kind != kind:
            return NO_SLOT
        if word & USERS == USERS:
            return IN_USE
        if replace_word(slot, word, word + (USERS if kind == BATTLE else 1)):
            return number


@kernel
def shut_out_others(slot: Slot) -> bool:
    """False unless the caller is its only user."""
    alone = word_of(slot) & ~USERS | 1
    return replace_word(slot, alone, alone | USERS)
