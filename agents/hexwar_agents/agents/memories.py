"""A recurrent network's memory of each battle that it is playing."""

import numpy as np
from numpy.typing import NDArray

from hexwar_env.runtime.batch import Batch

Memory = NDArray[np.float32]

MAX_MEMORY = 65_536  # numbers for each battle


class Memories:
    """Threads can share it, since no two battles under way have the same number."""

    def __init__(self, size: int) -> None:
        self._blank = np.zeros(size, np.float32)
        self._before: dict[int, Memory] = {}  # its last decision, so that asking twice changes nothing
        self._after: dict[int, Memory] = {}

    def recall(self, batch: Batch) -> tuple[list[int], Memory]:
        """The battles' numbers, and the memory that goes into each one's decision."""
        battles, begun, again = (each.tolist() for each in batch.identify(self))
        for battle, is_new, is_repeated in zip(battles, begun, again, strict=True):
            if not is_repeated:
                self._before[battle] = self._after[battle] = self._blank if is_new else self._after[battle]
        return battles, np.stack([self._before[battle] for battle in battles])

    def keep(self, battles: list[int], memory: Memory) -> None:
        """What came out of those decisions."""
        self._after.update(zip(battles, memory.copy(), strict=True))
