"""The Python side of `observing`: which tables an observation has beyond its features, and their memory."""

import math
import threading
from collections.abc import Callable, Mapping
from itertools import accumulate
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Self

import numpy as np

from hexwar_env.arguments import check_choice
from hexwar_env.compiler.cache import compile_entry
from hexwar_env.compiler.records import sparse_zeros
from hexwar_env.core.setups import NOBODY
from hexwar_env.engine.ruleset import Ruleset
from hexwar_env.errors import InputError
from hexwar_env.files.suggest import unknown
from hexwar_env.observing.fields import raw_tables
from hexwar_env.observing.frames import Frame
from hexwar_env.observing.planes import PLANES
from hexwar_env.observing.pointers import POINTERS, pointings_of
from hexwar_env.observing.program import program_for
from hexwar_env.runtime.outputs import Observations, OptionsForm
from hexwar_env.runtime.scratch import scratch_for
from hexwar_env.runtime.tables import Tables

if TYPE_CHECKING:
    from hexwar_env.runtime.batch import Batch, Indices

# The keys that are not tables of the raw state: each one's type, axes, and value where nothing is written.
FURTHER: dict[str, tuple[type, int, int | None]] = {
    "map": (np.int8, 2, NOBODY),
    "zones": (np.int8, 3, None),
    "board": (np.float32, 3, None),
    "pointers": (np.int32, 2, NOBODY),
}
_UNWANTED: Observations = {key: np.zeros((0,) * (1 + axes), kind) for key, (kind, axes, _) in FURTHER.items()}
_COMPILED: dict[Ruleset, Callable[..., int]] = {}
_COMPILING = threading.Lock()


class Form(NamedTuple):
    """The environments' keywords that say what an observation holds."""

    observation: Literal["features", "raw"] = "features"
    options: OptionsForm = True
    board: bool = False
    pointers: bool = False

    @classmethod
    def of(cls, keywords: Mapping[str, Any]) -> Self:
        for keyword in keywords.keys() - cls._fields:
            raise unknown("keyword", keyword, cls._fields)
        return cls(**keywords).checked()

    def checked(self) -> Self:
        check_choice("observation", self.observation, ("features", "raw"))
        check_choice("options", self.options, (True, False, "compact"))
        check_choice("board", self.board, (False, True))
        check_choice("pointers", self.pointers, (False, True))
        if self.is_raw and self.options == "compact":
            raise InputError(
                "a raw observation has no `options` to make compact; leave out options='compact'"
            )
        return self

    @property
    def is_raw(self) -> bool:
        return self.observation == "raw"

    @property
    def has_extras(self) -> bool:
        """Whether it needs an `Observer`."""
        return self.is_raw or self.board or self.pointers

    def offered(self, ruleset: Ruleset) -> dict[str, tuple[str, ...]]:
        """The names of the columns, or planes, of every table that has them."""
        own = raw_tables(ruleset) if self.is_raw else ruleset.features
        return {key: tuple(names) for key, names in {**own, "board": PLANES, "pointers": POINTERS}.items()}

    def columns(self, tables: Tables) -> dict[str, tuple[str, ...]]:
        """The same, for the tables that these scenarios' observations have."""
        shapes = self.shapes(tables)
        return {key: names for key, names in self.offered(tables.ruleset).items() if key in shapes}

    def shapes(self, tables: Tables) -> dict[str, tuple[int, ...]]:
        """Of one battle's tables, with `options` by flat action."""
        if self.is_raw:
            shapes = _raw_shapes(tables) | {"map": _map_shape(tables)}
            shapes |= {"zones": (2, *_map_shape(tables))} if tables.room["zones"] else {}
        else:
            shapes = {key: shape for key, shape in tables.shapes.items() if self.options or key != "options"}
        shapes |= {"board": (len(PLANES), *_map_shape(tables))} if self.board else {}
        return shapes | ({"pointers": (tables.action_count, len(POINTERS))} if self.pointers else {})


def column_axis(key: str) -> int:
    """In a batch's table."""
    return 1 if key == "board" else -1


def _map_shape(tables: Tables) -> tuple[int, int]:
    return tables.room["r"], tables.room["q"]


def _raw_shapes(tables: Tables, empty: bool = False) -> dict[str, tuple[int, ...]]:
    """A table that would be `empty` is usually left out."""
    shapes = {
        key: (*(tables.room[each.axis.one] for each in next(iter(columns.values())).dimensions), len(columns))
        for key, columns in raw_tables(tables.ruleset).items()
    }
    return {key: shape for key, shape in shapes.items() if empty or 0 not in shape}


class Observer:
    """It keeps what each scenario or draw fixes, so one thread alone may use it."""

    def __init__(self, tables: Tables, form: Form) -> None:
        raw, wanted = _raw_shapes(tables, empty=True) if form.is_raw else {}, form.shapes(tables)
        starts = [0, *accumulate(math.prod(shape) for shape in raw.values())]
        self.raw = [(key, raw[key], start) for key, start in zip(raw, starts, strict=False) if key in wanted]
        self.further = {key: shape for key, shape in wanted.items() if key in FURTHER}
        self.starts, self.size = np.array(starts, np.int64), 4 * starts[-1]
        self.shapes = np.zeros((len(raw), max(map(len, raw.values()), default=0)), np.int64)
        for row, shape in zip(self.shapes, raw.values(), strict=True):
            row[: len(shape)] = shape
        self.pointings = pointings_of(tables.ruleset.actions)
        self._make_room(len(tables.scenarios))

    def _make_room(self, setups: int) -> None:
        self.frames = sparse_zeros(Frame.dtype, setups, 2)
        self.templates = sparse_zeros(np.dtype(np.uint8), setups, 2, self.size)

    def observe(self, batch: "Batch", battles: "Indices") -> Observations:
        tables, ruleset, count = batch.tables, batch.tables.ruleset, len(battles)
        if len(self.frames) < (setups := len(tables.scenarios) + len(batch.draws.setups)):
            self._make_room(setups)
        memory = np.empty(count * self.size, np.uint8)
        observed: Observations = {
            key: np.ndarray((count, *shape), np.float32, memory, 4 * count * start)
            for key, shape, start in self.raw
        }
        for key, shape in self.further.items():
            kind, _, blank = FURTHER[key]
            observed[key] = np.empty((count, *shape), kind)
            if blank is not None:
                observed[key].fill(blank)
        arguments = (
            battles, batch.blocks.data, tables.layout.records, batch.draws.setups, tables.setups,
            ruleset.state.dtype, ruleset.unit.dtype, scratch_for(ruleset).arrays[0],
            self.frames, self.templates, self.pointings, self.starts, self.shapes,
            not batch.is_unveiled, memory,
            *(observed.get(key, unwanted) for key, unwanted in _UNWANTED.items()),
        )  # fmt: skip
        if ruleset not in _COMPILED:
            with _COMPILING:
                if ruleset not in _COMPILED:
                    _COMPILED[ruleset] = compile_entry(
                        program_for(ruleset), ruleset, arguments, "observations"
                    )
        _COMPILED[ruleset](*arguments)
        return observed


def observer_for(tables: Tables, form: Form) -> Observer:
    observers: dict[Any, Observer] = vars(tables.of_thread).setdefault("observers", {})
    return observers.get(form) or observers.setdefault(form, Observer(tables, form))
