"""Which battle is which, and which have just begun, for an agent that remembers what it has seen."""

import heapq
import threading
import weakref
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from hexwar_env.runtime.batch import Batch, Indices

NEVER = -1


class Identities(NamedTuple):
    """Each has an entry for each battle asked about."""

    battles: NDArray[np.int64]  # the same throughout a battle, and different for its two sides
    begun: NDArray[np.bool_]  # this is the agent's first decision there, and the number may be an old one's
    again: NDArray[np.bool_]  # it has been asked about this very decision already


class _Ledger:
    """What each agent was last asked, by battle and side. Its numbers are free again when its batch goes."""

    def __init__(self, batch: "Batch") -> None:
        with _LOCK:
            numbers = [heapq.heappop(_free) if _free else next(_fresh) for _ in range(2 * batch.size)]
        self.numbers = np.reshape(numbers, (batch.size, 2))
        self.asked: dict[int, tuple[object, NDArray[np.int64]]] = {}  # by id, which holding the agent keeps
        weakref.finalize(batch, _release, numbers)


_LOCK, _fresh, _free = threading.RLock(), count(), list[int]()
_LEDGERS = weakref.WeakKeyDictionary["Batch", _Ledger]()
_ORIGINALS = weakref.WeakKeyDictionary["Batch", tuple["Batch", "Indices"]]()


def _release(numbers: list[int]) -> None:
    with _LOCK:
        for number in numbers:
            heapq.heappush(_free, number)


def stand_for(copies: "Batch", batch: "Batch", battles: "Indices") -> None:
    """A question about these copies is one about those battles."""
    _ORIGINALS[copies] = batch, battles


def identify(agent: object, batch: "Batch", battles: "Indices") -> Identities:
    """It also notes that the agent has now been asked about these battles."""
    while original := _ORIGINALS.get(batch):
        batch, battles = original[0], original[1][battles]
    ledger = _LEDGERS[batch] = _LEDGERS.get(batch) or _Ledger(batch)
    if id(agent) not in ledger.asked:
        ledger.asked[id(agent)] = agent, np.full((batch.size, 2, 3), NEVER)
    asked, seats = ledger.asked[id(agent)][1], (battles, batch.sides[battles])
    seeds, decisions = batch.seeds[battles], batch.decisions[battles]
    old_seeds, first, last = asked[seats].T
    is_new = (seeds != old_seeds) | (decisions < last)
    first = np.where(is_new, decisions, first)
    asked[seats] = np.column_stack([seeds, first, decisions])
    return Identities(ledger.numbers[seats], decisions == first, ~is_new & (decisions == last))


def forget(batch: "Batch", battles: "Indices") -> None:
    """Call it when these begin again, perhaps from the seeds that they had."""
    if ledger := _LEDGERS.get(batch):
        for _, asked in ledger.asked.values():
            asked[battles] = NEVER
