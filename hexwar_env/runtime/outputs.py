"""The arrays that a call of the engine fills: observations, legal options and advice."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hexwar_env.compiler.lanes import LANES
from hexwar_env.compiler.records import Record
from hexwar_env.engine.players import Player
from hexwar_env.engine.reports import Advice, LegalOption
from hexwar_env.runtime.policy import Policy
from hexwar_env.runtime.tables import Tables

if TYPE_CHECKING:
    from hexwar_env.runtime.observer import Form

Observations: TypeAlias = dict[str, NDArray[Any]]
OptionsForm: TypeAlias = (
    bool | Literal["compact"]
)  # the options' rows: by flat action, none, or the legal ones

BY_OPTION = ("options", "owners", "actions")  # the keys of a compact observation that list legal options
AMPLE_OPTIONS = 32  # for a decision, on average
_FLOAT = np.dtype(np.float32)
_NO_LEGAL_OPTIONS, _NO_ADVICE, _NO_ADVISER = LegalOption.zeros(0), Advice.zeros(0), Player.zeros(0)


def _empty(record: type[Record], count: int) -> NDArray[Any]:
    """Made as bytes, since NumPy looks through every field whenever it makes records."""
    return np.ndarray(count, record.dtype, np.empty(count * record.dtype.itemsize, np.uint8))


class LegalOptions:
    """Those of many battles, end to end. Each call of the engine adds to them, and they grow as needed."""

    def __init__(self, tables: Tables, expected: int, features: bool = True, in_order: bool = True) -> None:
        """Unless they are wanted `in_order`, the battles' options are listed as the battles stop."""
        self.in_order = in_order
        self.tables, self.count, self._described = tables, 0, features
        self._make_room(expected)

    def _make_room(self, expected: int) -> None:
        room, row = expected + self.tables.action_count + LANES, self.tables.ruleset.rows["options"]
        self._entries = _empty(LegalOption, room)
        self._features = np.empty((room if self._described else 0, len(row.columns)), _FLOAT)
        self.arrays = self._entries, np.ndarray(len(self._features), row.dtype, self._features)

    def grow(self, least: int = 0) -> None:
        entries, features = self._entries[: self.count], self.features
        self._make_room(max(least, 2 * len(self._entries)))
        self.count = 0
        self._append(entries, features)

    def extend(self, other: "LegalOptions") -> None:
        if self.count + other.count > len(self._entries):
            self.grow(self.count + other.count)
        self._append(other._entries[: other.count], other.features)

    def _append(self, entries: NDArray[Any], features: NDArray[np.float32]) -> None:
        self._entries[self.count :][: len(entries)].view(np.uint8)[:] = entries.view(np.uint8)
        self._features[self.count :][: len(features)] = features
        self.count += len(entries)

    def like(self, battles: int, out_of: int) -> "LegalOptions":
        """An empty list, with the share of the room that so many battles of a call need."""
        each = min(len(self._entries) // out_of + 1, AMPLE_OPTIONS)  # a rollout's has room for many calls
        return LegalOptions(self.tables, battles * each, self._described)

    def as_observed(self) -> Observations:
        """Their part of a compact observation."""
        return {"options": self.features, "owners": self.owners.copy(), "actions": self.actions.copy()}

    @property
    def features(self) -> NDArray[np.float32]:
        return self._features[: self.count]

    @property
    def owners(self) -> NDArray[np.int64]:
        """Each option's battle, as a row of the call that listed it."""
        return self._entries["owner"][: self.count]

    @property
    def actions(self) -> NDArray[np.int64]:
        return self._entries["action"][: self.count]

    @property
    def scores(self) -> NDArray[np.float32]:
        """The adviser's."""
        return self._entries["score"][: self.count]


def empty_tables(tables: Tables, count: int | None, options: OptionsForm) -> Observations:
    """For so many observations; with None, for one that has no batch axis."""
    battles = () if count is None else (count,)
    wanted = tables.outputs if options is True else tables.outputs[:-1]
    return {key: np.empty(battles + shape, _FLOAT) for key, shape, *_ in wanted}


class Outputs:
    def __init__(
        self,
        tables: Tables,
        count: int,
        observed: Mapping[str, NDArray[np.float32]] = {},
        legal: LegalOptions | None = None,
        adviser: Policy | None = None,
        extras: "Form | None" = None,
    ) -> None:
        """For `count` battles. `observed` has contiguous tables: none, all, or all but `options`.

        The `adviser` is asked about each battle that stops for a decision, and its answers go in `advice`.
        `extras` is the form of an observation that has more than features.
        """
        self.observed, self.legal, self.adviser, self.extras = observed, legal, adviser, extras
        # Floats, seen as rows by the engine: NumPy takes a long time to make an array of records.
        self._rows = [
            np.ndarray((count, rows), row, observed[key]) if key in observed else unwanted
            for key, _, rows, row, unwanted in tables.outputs
        ]
        self.advice = _NO_ADVICE if adviser is None else Advice.zeros(count)
        self._unlisted = _NO_LEGAL_OPTIONS, tables.no_option_rows
        self.arrays = self.arrays_with(legal)

    def arrays_with(self, legal: LegalOptions | None) -> tuple[NDArray[Any], ...]:
        """As the loop takes them."""
        adviser = _NO_ADVISER if self.adviser is None else self.adviser.records
        return *self._rows, *(self._unlisted if legal is None else legal.arrays), self.advice, adviser
