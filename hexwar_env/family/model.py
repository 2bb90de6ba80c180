"""The Family: a range of scenarios, of which each seed draws one."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hexwar_env.errors import InputError
from hexwar_env.family.planning import make_plan
from hexwar_env.family.playability import check_troops, duellist
from hexwar_env.family.reading import Contents, read_contents
from hexwar_env.family.settings import MAX_SEED, Settings
from hexwar_env.family.sketch import Sketch
from hexwar_env.family.troops import Troops, raise_troops
from hexwar_env.family.writing_up import write_up
from hexwar_env.files.document import lookup
from hexwar_env.files.fields import FrozenDict
from hexwar_env.files.model import FORMAT, plain
from hexwar_env.files.overrides import Override, overrides_from
from hexwar_env.files.problems import Problems
from hexwar_env.files.suggest import quote
from hexwar_env.scenario.battlefield import Terrain
from hexwar_env.scenario.changes import check_effect, with_overrides
from hexwar_env.scenario.discovery import declared_ruleset
from hexwar_env.scenario.model import Scenario
from hexwar_env.scenario.unit_type import UnitType


@dataclass(frozen=True, eq=False, repr=False)
class Family:
    """A validated, read-only family. `load_family` and `Family.from_dict` make one."""

    _contents: Contents
    _troops: Troops
    _duellist: str

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> "Family":
        """The family that plain data describes. It may name library units, but no file is opened for it."""
        if not isinstance(data, Mapping):
            raise InputError(f"a family is a mapping of keys to values, not {quote(data)}")
        return build(dict(data), Problems(), [])

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON that needs no library. Variants are left out: they follow from the rest."""
        definitions = {"terrain": plain(self.terrain), "units": plain(self._contents.units)}
        return {"format": FORMAT} | self.settings.to_dict() | definitions

    def vary(self, changes: Mapping[str, Any]) -> "Family":
        """A validated copy with values changed by dotted path: `{"objectives": [0, 0]}`."""
        return build(self.to_dict(), Problems(), overrides_from(changes))

    def draw(self, seed: int) -> Scenario:
        """The scenario of a seed, named such as `any-mech#7`."""
        [sketch] = self.sketch([seed])
        return write_up(sketch, f"{self.name}#{seed}", self.ruleset, self.terrain, self.units)

    def sketch(self, seeds: ArrayLike, out: NDArray[Any] | None = None) -> NDArray[Any]:
        """A `Sketch` of each seed's scenario, in the first rows of `out` if it is given. Thread-safe."""
        from hexwar_env.family.drawing import draw_sketches  # late, since it imports Numba

        numbers = np.asarray(seeds)
        whole = numbers.ndim == 1 and (numbers.dtype.kind in "iu" or not numbers.size)
        if not whole or not 0 <= numbers.min(initial=0) <= numbers.max(initial=0) <= MAX_SEED:
            raise InputError(f"seeds are whole numbers from 0 to {MAX_SEED}, not {quote(seeds)}")
        out = Sketch.zeros(len(numbers)) if out is None else out
        if out.dtype != Sketch.dtype or out.ndim != 1 or len(out) < len(numbers) or not out.flags.carray:
            raise InputError(f"`out` must be made by Sketch.zeros(n), with n at least {len(numbers)}")
        draw_sketches(self._plan, numbers.astype(np.int64), out)
        return out[: len(numbers)]

    @property
    def settings(self) -> Settings:
        return self._contents.settings

    @property
    def name(self) -> str:
        return self.settings.name

    @property
    def ruleset(self) -> str:
        return self.settings.ruleset

    @property
    def description(self) -> str:
        return self.settings.description

    @cached_property
    def terrain(self) -> dict[str, Terrain]:
        return FrozenDict(self._contents.terrain)

    @cached_property
    def units(self) -> dict[str, UnitType]:
        """All that a draw may field or launch, variants included."""
        return FrozenDict(self._troops.units)

    @property
    def most_units(self) -> int:
        """On a side, counting a missile for each launcher."""
        return self.settings.most_units

    @property
    def most_objectives(self) -> int:
        """Exits included."""
        settings = self.settings
        in_mission = 1 + max(settings.side_objectives or [0]) if settings.missions else 0
        return max(settings.objectives[1], in_mission)

    @property
    def deploys(self) -> bool:
        """Whether the players may deploy in a draw."""
        return bool(self.settings.missions and self.settings.missions.deployment)

    @property
    def foggy(self) -> bool:
        """Whether any draw may have fog."""
        return bool(self.settings.fog and self.settings.fog.share)

    @property
    def most_columns(self) -> int:
        return self.settings.size[1]

    most_rows = most_columns

    @cached_property
    def digest(self) -> str:
        """The same for equal families, in every process."""
        return hashlib.sha256(json.dumps(self.to_dict()).encode()).hexdigest()[:16]

    @cached_property
    def _plan(self) -> NDArray[Any]:
        from hexwar_env.family.drawing import why_undrawable  # late, since it imports Numba

        plan = make_plan(self.settings, self.terrain, self._troops, self._duellist)
        if fault := why_undrawable(plan):
            raise InputError(f"family {quote(self.name)}: {fault}")
        return plan

    def __reduce__(self) -> tuple[Any, ...]:
        return Family, (self._contents, self._troops, self._duellist)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Family) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        low, high = self.settings.size
        return f"<Family {self.name!r}: {self.ruleset}, {low} to {high} hexes across>"


def build(written: dict[str, Any], problems: Problems, overrides: list[Override]) -> Family:
    """The family in a document, whose problems so far are `problems`."""
    own_units = lookup(written, "units")
    written = with_overrides(written, declared_ruleset(written, problems), overrides)
    problems = problems.about(written)
    contents = read_contents(declared_ruleset(written, problems), written, own_units, problems)
    check_effect(written, {"units": contents.units, "terrain": contents.terrain}, overrides)
    check_troops(contents.settings, contents.units, problems)
    last_resort = duellist(contents.settings, contents.units, problems)
    return Family(contents, raise_troops(contents.settings, contents.units), last_resort)
