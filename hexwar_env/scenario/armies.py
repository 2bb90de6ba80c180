"""The two sides as they are written, and the units that they stand for."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Literal, NamedTuple, get_args

from pydantic import Field

from hexwar_env.core.limits import MAX_UNITS
from hexwar_env.files.fields import WHOLE, Name, at_most, between, one_of
from hexwar_env.files.model import Model
from hexwar_env.files.problems import Problem
from hexwar_env.scenario.battlefield import Hex

Face = Literal["E", "SE", "SW", "W", "NW", "NE"]


class Recruit(NamedTuple):
    """One unit at the start of a battle."""

    name: str
    type: str
    side: int
    at: tuple[int, int] | None
    facing: Face | None


class Squad(Model):
    """One line of an army list."""

    type: Name = Field(description="A unit type from this file, an included file or the library.")
    count: Annotated[int, between(1, MAX_UNITS), WHOLE] = Field(1, description="How many.")
    name: Name | None = Field(None, description="Default: side-type-number.")
    at: Hex | None = Field(None, description="[column, row]. Default: placed by dice near the side's edge.")
    facing: Annotated[Face, one_of(*get_args(Face))] | None = Field(None, description="Default: the enemy.")

    @classmethod
    def shorthand(cls, written: Any) -> Any:
        return {"type": written} if isinstance(written, str) else written

    def check(self) -> Iterator[Problem]:
        if self.at and self.count > 1:
            yield Problem(("at",), f"{self.count} units cannot share one hex; drop `at`, or list them singly")


class Side(Model):
    name: Name
    units: Annotated[tuple[Squad, ...], at_most(MAX_UNITS, "units")]

    def check(self) -> Iterator[Problem]:
        if not self.units:
            yield Problem(("units",), "a side needs at least one unit")


def muster(side: int, side_name: str, squads: Iterable[Squad]) -> Iterator[list[Recruit]]:
    """The units of each squad, named."""
    numbers: Counter[str] = Counter()
    for squad in squads:
        stem = squad.name or f"{side_name}-{squad.type}"
        if squad.name and squad.count == 1:
            names = [stem]
        else:
            names = [f"{stem}-{numbers[stem] + n + 1}" for n in range(squad.count)]
            numbers[stem] += squad.count
        yield [Recruit(name, squad.type, side, squad.at, squad.facing) for name in names]
