"""The memory that compiled code works in. Each thread has its own for each ruleset."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray

from hexwar_env.compiler.records import sparse_zeros
from hexwar_env.core.game import Entry
from hexwar_env.engine.loop import Progress
from hexwar_env.engine.ruleset import Ruleset

NO_COPIES = np.zeros((0, 0), np.uint8)


class Scratch:
    """With views that are quick to read."""

    def __init__(self, ruleset: Ruleset) -> None:
        works, progresses = ruleset.work.zeros(1), Progress.sparse_zeros(1)
        self.work, self.progress, self.arrays = works[0], progresses[0], (works, progresses)
        self.logged, self.listed = works["logged"].data, progresses["listed"].data
        self.log = works["log"][0].view(np.int32).reshape(-1, Entry.dtype.itemsize // 4)
        self.orders = np.zeros(1, np.int64)
        self.order = self.orders.data
        self.spare: Scratch | None = None
        self._copies = NO_COPIES.ravel()

    def copies(self, count: int, size: int) -> NDArray[np.uint8]:
        """Room for search's copies of a battle."""
        if len(self._copies) < count * size:
            self._copies = sparse_zeros(NO_COPIES.dtype, count * size)
        return self._copies[: count * size].reshape(count, size)


class _OfThread(threading.local):
    def __init__(self) -> None:
        self.by_ruleset: dict[Ruleset, Scratch] = {}


_OF_THREAD = _OfThread()


def scratch_for(ruleset: Ruleset) -> Scratch:
    try:
        return _OF_THREAD.by_ruleset[ruleset]
    except KeyError:
        return _OF_THREAD.by_ruleset.setdefault(ruleset, Scratch(ruleset))


@contextmanager
def set_aside(ruleset: Ruleset) -> Iterator[None]:
    """For calling the engine while an earlier call waits to be resumed."""
    waiting = scratch_for(ruleset)
    waiting.spare = _OF_THREAD.by_ruleset[ruleset] = waiting.spare or Scratch(ruleset)
    try:
        yield
    finally:
        _OF_THREAD.by_ruleset[ruleset] = waiting
