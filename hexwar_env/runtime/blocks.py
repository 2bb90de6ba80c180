"""The memory of a batch: a block of bytes for each battle, seen as arrays of its parts."""

from collections.abc import Callable
from functools import cache, cached_property
from itertools import accumulate
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from hexwar_env.board.atlas import route_entries
from hexwar_env.compiler.cache import compile_entry
from hexwar_env.compiler.lanes import BYTE_LANES
from hexwar_env.compiler.records import CACHE_LINE, sparse_zeros
from hexwar_env.core.game import Hex
from hexwar_env.engine.blocks import MASK, ROUTES, Header, Layout, copy_blocks
from hexwar_env.engine.ruleset import Ruleset
from hexwar_env.runtime.stock import Stock

KEPT_FREE = 31 << 20  # bytes; glibc's limit is 32 MB


@cache
def _copier() -> Callable[..., int]:
    # glibc keeps up to twice as much free memory as the largest block that it has freed. Without this one,
    # it would hand back a search's copies as they are dropped, and new pages cost ten times the copying.
    np.empty(KEPT_FREE, np.uint8)
    blocks = np.zeros((0, 0), np.uint8)
    return compile_entry(
        copy_blocks, "engine", (blocks, blocks, np.zeros(0, np.int64), Layout.zeros(1)), quick=True
    )


class Part(NamedTuple):
    start: int
    kind: np.dtype[Any]
    length: int


class BlockLayout:
    """With room for a battle in any of some scenarios or families."""

    def __init__(self, ruleset: Ruleset, stocks: list[Stock], action_count: int) -> None:
        units, hexes = max(s.most_units for s in stocks), max(s.most_hexes for s in stocks) + BYTE_LANES
        self.unit_rows, self.foggy = units, any(stock.source.foggy for stock in stocks)
        units *= 1 + self.foggy  # for a memory of each
        routes = max(route_entries(stock.most_objectives, stock.most_hexes) for stock in stocks)
        parts = {
            "header": (Header.dtype, 1),
            "mask": (MASK, action_count),
            "state": (ruleset.state.dtype, 1),
            "units": (ruleset.unit.dtype, units),
            "hexes": (Hex.dtype, hexes),
            "routes": (ROUTES, routes),
        }
        lines = [0, *accumulate(-(-kind.itemsize * count // CACHE_LINE) for kind, count in parts.values())]
        self.parts = {
            name: Part(CACHE_LINE * lines[n], *part) for n, (name, part) in enumerate(parts.items())
        }
        # An odd number of lines, or the same part of every block would compete for one place in the cache.
        self.size = CACHE_LINE * (lines[-1] | 1)
        mask, state = self.parts["mask"], self.parts["state"]
        self.mask, self.state = (
            slice(mask.start, mask.start + action_count),
            slice(state.start, self.parts["units"].start),
        )
        self.records = Layout.zeros(1)
        for name, part in list(self.parts.items())[1:]:
            self.records[name] = part.start
        counts = {
            "action_count": action_count,
            "unit_count": units,
            "hex_count": hexes,
            "route_count": routes,
        }
        for name, count in counts.items():
            self.records[name] = count


class Blocks:
    def __init__(self, layout: BlockLayout, data: NDArray[np.uint8]) -> None:
        """`data` is (battles, layout.size)."""
        self.layout, self.data = layout, data

    @classmethod
    def zeros(cls, layout: BlockLayout, count: int) -> Self:
        spacious = np.zeros(count * layout.size + CACHE_LINE, np.uint8)
        return cls(
            layout, np.ndarray((count, layout.size), np.uint8, spacious, -spacious.ctypes.data % CACHE_LINE)
        )

    @classmethod
    def copied(
        cls, layout: BlockLayout, blocks: NDArray[np.uint8], rows: NDArray[np.int64], sparse: bool = False
    ) -> Self:
        """Some rows of `blocks`. If they are `sparse`, only the pages that are written take memory."""
        shape = len(rows), layout.size
        copies = sparse_zeros(blocks.dtype, *shape) if sparse else np.empty(shape, np.uint8)
        _copier()(copies, blocks, rows, layout.records)
        return cls(layout, copies)

    def table(self, name: str) -> NDArray[Any]:
        """(battles, entries) of one part."""
        start, kind, length = self.layout.parts[name]
        strides = self.layout.size, kind.itemsize
        return np.ndarray((len(self.data), length), kind, self.data, start * bool(len(self.data)), strides)

    def quick_views(self) -> tuple[memoryview, memoryview]:
        """The first battle's mask, and its state as whole numbers. They are quicker to read than arrays."""
        block = self.data.data.cast("B")
        return block[self.layout.mask], block[self.layout.state].cast("i")

    @cached_property
    def headers(self) -> NDArray[Any]:
        return self.table("header")[:, 0]

    @cached_property
    def origins(self) -> NDArray[Any]:
        return self.headers["origin"]

    @cached_property
    def seats(self) -> NDArray[Any]:
        return self.headers["seats"]

    @cached_property
    def episodes(self) -> NDArray[Any]:
        return self.headers["episode"]

    @cached_property
    def masks(self) -> NDArray[np.int8]:
        return self.table("mask")

    @cached_property
    def states(self) -> NDArray[Any]:
        return self.table("state")[:, 0]

    @cached_property
    def units_and_memories(self) -> NDArray[Any]:
        return self.table("units")

    @cached_property
    def units(self) -> NDArray[Any]:
        """Past a battle's last unit come any memories, and then what earlier battles left."""
        return self.units_and_memories[:, : self.layout.unit_rows]

    @cached_property
    def hexes(self) -> NDArray[Any]:
        return self.table("hexes")

    @cached_property
    def routes(self) -> NDArray[np.int16]:
        return self.table("routes")
