"""The two sides as they are written, and the units that they stand for."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Literal, NamedTuple, get_args

from pydantic import BeforeValidator, Field

from hexwar_env.core.limits import MAX_ABILITIES, MAX_CONDITIONS, MAX_LOCATIONS, MAX_UNITS
from hexwar_env.files.fields import (
    WHOLE,
    Amount,
    Name,
    Named,
    Positive,
    at_most,
    between,
    one_of,
    one_or_more,
)
from hexwar_env.files.meta import Meta
from hexwar_env.files.model import Model
from hexwar_env.files.problems import Problem
from hexwar_env.files.suggest import quote
from hexwar_env.scenario.battlefield import Hex
from hexwar_env.scenario.mission_keys import Condition, Orders, Round, Zone

Face = Literal["E", "SE", "SW", "W", "NW", "NE"]
Deployer = Literal["dice", "player"]
STATE_KEYS = ("ap", "energy", "ammo", "wounds")


class Recruit(NamedTuple):
    """One unit of an army."""

    name: str
    type: str
    side: int
    at: tuple[int, int] | None
    facing: Face | None
    entry: "Squad"

    @property
    def is_reinforcement(self) -> bool:
        return self.entry.is_reinforcement

    @property
    def meta(self) -> Any:
        return self.entry.meta


def _tactic(value: Any) -> Any:
    if isinstance(value, str) and value.strip():
        return value.strip()
    if isinstance(value, dict) and value:
        return value
    raise ValueError(f"expected a tactic's name, path or keys, found {quote(value)}")


class Squad(Model):
    """One line of an army list."""

    type: Name = Field(description="A unit type from this file, an included file or the library.")
    count: Annotated[int, between(1, MAX_UNITS), WHOLE] = Field(1, description="How many.")
    name: Name | None = Field(None, description="Default: side-type-number.")
    at: Hex | None = Field(None, description="[column, row]. Default: placed in the side's zone.")
    facing: Annotated[Face, one_of(*get_args(Face))] | None = Field(None, description="Default: the enemy.")
    arrives: Round | None = Field(None, description="It is off the table until this round begins.")
    orders: Orders | None = Field(None, description="What a bot must do with it.")
    tactic: Annotated[Any, BeforeValidator(_tactic, json_schema_input_type=str | dict[str, Any] | None)] = (
        Field(
            None,
            description="What a bot plays it by: a tactic's or a bot's name or path, or a tactic's keys.",
        )
    )
    ap: Annotated[Named[Amount], at_most(MAX_LOCATIONS, "locations")] | None = Field(
        None, description="In `mech`: what it starts with, by location. Default: full."
    )
    energy: Amount | None = Field(None, description="In `mech`: its store at the start. Default: full.")
    ammo: Annotated[Named[Amount], at_most(MAX_ABILITIES, "abilities")] | None = Field(
        None, description="In `mech`: what it starts with, by ability. Default: all."
    )
    wounds: Positive | None = Field(None, description="In `galactic`: left at the start. Default: all.")
    meta: Meta = None

    @classmethod
    def shorthand(cls, written: Any) -> Any:
        return {"type": written} if isinstance(written, str) else written

    def check(self) -> Iterator[Problem]:
        if self.at and self.count > 1 and not self.is_reinforcement:
            yield Problem(("at",), f"{self.count} units cannot share one hex; drop `at`, or list them singly")

    @property
    def is_reinforcement(self) -> bool:
        return (self.arrives or 1) > 1


class Side(Model):
    name: Name
    units: Annotated[tuple[Squad, ...], at_most(MAX_UNITS, "units")]
    victory: (
        Annotated[tuple[Condition, ...], at_most(MAX_CONDITIONS, "conditions"), BeforeValidator(one_or_more)]
        | None
    ) = Field(None, description="It wins at once when any of these holds.")
    zone: Zone | None = Field(None, description="Where it deploys. Default: along its edge of the map.")
    deploy: Annotated[Deployer, one_of(*get_args(Deployer))] | None = Field(
        None, description="Who places the units that have no `at`. Default: dice."
    )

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
        yield [Recruit(name, squad.type, side, squad.at, squad.facing, squad) for name in names]


def units_called(word: str, recruits: Iterable[Recruit]) -> list[Recruit]:
    """The unit of that name; or else those of the entry of that name; or else those of that type."""
    listed = list(recruits)
    return (
        [recruit for recruit in listed if recruit.name == word]
        or [recruit for recruit in listed if recruit.entry.name == word]
        or [recruit for recruit in listed if recruit.type == word]
    )
