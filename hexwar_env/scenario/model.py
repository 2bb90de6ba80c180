"""The Scenario: everything about a battle that is settled before the first die is rolled."""

import hashlib
import json
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Self, cast

from pydantic import BaseModel, Field

from hexwar_env.core.limits import MAX_ROUNDS
from hexwar_env.errors import InputError
from hexwar_env.files.fields import WHOLE, Name, Named, Text, between
from hexwar_env.files.meta import Meta
from hexwar_env.files.model import CONFIG, FORMAT, plain
from hexwar_env.files.overrides import Override, overrides_from
from hexwar_env.files.problems import Problems
from hexwar_env.files.suggest import quote
from hexwar_env.scenario.armies import Recruit, Side, muster
from hexwar_env.scenario.battlefield import Exit, Grid, Map, Objective, Terrain
from hexwar_env.scenario.changes import check_effect, with_overrides
from hexwar_env.scenario.discovery import declared_ruleset, schema_of
from hexwar_env.scenario.fog import Fog
from hexwar_env.scenario.resolving import resolve
from hexwar_env.scenario.unit_type import UnitType


class Scenario(BaseModel):
    """A validated, read-only scenario. `Scenario(name=..., ruleset=..., ...)` takes the keys of a file.

    The result is of the ruleset's own subclass, and holds just the unit types and terrain in play.
    """

    model_config = CONFIG

    name: Name
    ruleset: str = Field(description="Which game is played.")
    description: Text = Field("", description="One line on what the scenario is about.")
    rounds: Annotated[int, between(1, MAX_ROUNDS), WHOLE] = Field(description="The battle's length.")
    fog: Fog | None = Field(None, description="With it, a side knows only of the enemies that it sees.")
    terrain: Named[Terrain] = Field({}, description="Terrain beyond the library's, or in place of it.")
    map: Map
    objectives: tuple[Objective, ...] = ()
    exits: tuple[Exit, ...] = Field((), description="Where units leave the table.")
    units: Named[UnitType] = Field({}, description="Unit types beyond the library's, or in place of them.")
    sides: tuple[Side, Side] = Field(description="The first deploys in the west, the second in the east.")
    meta: Meta = None

    def __new__(cls, /, **keys: Any) -> Self:
        if cls is Scenario:
            return cast(Self, super().__new__(schema_of(declared_ruleset(keys, Problems())).Scenario))
        return super().__new__(cls)

    def __init__(self, /, **keys: Any) -> None:
        self._fill(keys, Problems())

    def _fill(self, written: dict[str, Any], problems: Problems, file: Path | None = None) -> None:
        super().__init__(**resolve(declared_ruleset(written, problems), written, problems, file))

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> "Scenario":
        """The scenario that plain data describes. It may name library units, but no file is opened for it."""
        if not isinstance(data, Mapping):
            raise InputError(f"a scenario is a mapping of keys to values, not {quote(data)}")
        return build(dict(data), Problems(), [])

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON that needs no library. Keep its keys in order: the first location is the core."""
        given = {key: getattr(self, key) for key in type(self).model_fields} | {"exits": self.exits or None}
        data = {"format": FORMAT} | {key: plain(value) for key, value in given.items() if value is not None}
        if generate := self.map.generate:
            for objective in cast(list[dict[str, Any]], data["objectives"]):
                if objective["at"] == [generate.radius] * 2:
                    objective["at"] = "centre"  # so that it stays there when the radius is varied
        return data

    def vary(self, changes: Mapping[str, Any]) -> "Scenario":
        """A validated copy with values changed by dotted path: `{"units.lancer.battery": 8}`."""
        return build(self.to_dict(), Problems(), overrides_from(changes))

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """Unlike pydantic's own, this copy is validated."""
        return cast(Self, self.vary(update or {}))

    @cached_property
    def digest(self) -> str:
        """The same for equal scenarios, in every process."""
        return hashlib.sha256(json.dumps(self.to_dict()).encode()).hexdigest()[:16]

    @property
    def foggy(self) -> bool:
        return self.fog is not None

    @cached_property
    def grid(self) -> Grid:
        """[row][column]: a terrain's name, or None off the map. A generated map is all open here."""
        return self.map.grid(self.terrain)

    @cached_property
    def roster(self) -> tuple[Recruit, ...]:
        """Every unit of the two armies, the first side's first."""
        squads = (muster(index, side.name, side.units) for index, side in enumerate(self.sides))
        return tuple(recruit for side in squads for squad in side for recruit in squad)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Scenario) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        return f"<Scenario {self.name!r}: {self.ruleset}, {len(self.roster)} units, {self.rounds} rounds>"

    __str__ = __repr__

    def _repr_html_(self) -> str:
        from hexwar_env.battle import Battle  # late, since a scenario needs no engine
        from hexwar_env.render import notebook

        return notebook.picture(Battle(self, seed=0).to_dict(), caption=self.description)


def build(
    written: dict[str, Any], problems: Problems, overrides: list[Override], file: Path | None = None
) -> Scenario:
    """The scenario in a document, whose problems so far are `problems`. With no `file`, none is opened."""
    written = with_overrides(written, declared_ruleset(written, problems), overrides)
    problems = problems.about(written)
    scenario = Scenario.__new__(Scenario, ruleset=declared_ruleset(written, problems))
    scenario._fill(written, problems, file)
    check_effect(written, {"units": scenario.units, "terrain": scenario.terrain}, overrides)
    return scenario
