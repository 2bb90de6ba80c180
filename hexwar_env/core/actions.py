"""Actions as Python sees them, and those that every ruleset has."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Annotated, Any, ClassVar, TypeAlias

from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.events import AnyUnitName, HexCoordinates, Names, Reader, UnitName, plain, reader_of
from hexwar_env.core.setups import NOBODY

Details: TypeAlias = tuple[int, int, int, int]  # an action's fields as the engine has them, then 0s
AnyAbilityName = Annotated[
    str | None, lambda names, unit, value: None if value == NOBODY else names.abilities[unit][value]
]


@dataclass(frozen=True)
class Action:
    """A choice at one decision. `str(action)` tells it in plain words.

    As in an event, each field's annotation says how to read it from the engine's number.
    """

    kind: ClassVar[str]

    def to_dict(self) -> dict[str, Any]:
        return {"kind": self.kind} | {name: plain(value) for name, value in vars(self).items()}


@kernel
def details(first: int, second: int, third: int, fourth: int) -> Details:
    return int(first), int(second), int(third), int(fourth)


def readers_of(kind: type[Action]) -> list[Reader | None]:
    return list(map(reader_of, fields(kind)))


def read_actions(kind: type[Action], listed: Iterable[Details], names: Names) -> list[Action]:
    readers = list(enumerate(readers_of(kind)))
    return [kind(*[read(names, row[0], row[n]) if read else row[n] for n, read in readers]) for row in listed]


@dataclass(frozen=True)
class Movement(Action):
    kind = "movement"
    unit: UnitName
    to: HexCoordinates

    def __post_init__(self) -> None:
        object.__setattr__(self, "to", tuple(self.to))

    def __str__(self) -> str:
        return f"{self.unit}: move to {list(self.to)}"


@dataclass(frozen=True)
class Deployment(Movement):
    kind = "deployment"

    def __str__(self) -> str:
        return f"{self.unit}: deploy at {list(self.to)}"


@dataclass(frozen=True)
class Targeting(Action):
    kind = "targeting"
    unit: UnitName
    weapon: AnyAbilityName = None
    target: AnyUnitName = None

    def __str__(self) -> str:
        return (
            f"{self.unit}: fire {self.weapon} at {self.target}" if self.weapon else f"{self.unit}: hold fire"
        )
