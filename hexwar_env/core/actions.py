"""Actions as Python sees them, and the two that every ruleset has."""

from dataclasses import dataclass
from typing import Any, ClassVar

from hexwar_env.core.events import Coordinates, plain


@dataclass(frozen=True)
class Action:
    """A choice at one decision. `str(action)` tells it in plain words."""

    kind: ClassVar[str]

    def to_dict(self) -> dict[str, Any]:
        return {"kind": self.kind} | {name: plain(value) for name, value in vars(self).items()}


@dataclass(frozen=True)
class Movement(Action):
    kind = "movement"
    unit: str
    to: Coordinates

    def __post_init__(self) -> None:
        object.__setattr__(self, "to", tuple(self.to))

    def __str__(self) -> str:
        return f"{self.unit}: move to {list(self.to)}"


@dataclass(frozen=True)
class Targeting(Action):
    kind = "targeting"
    unit: str
    weapon: str | None = None
    target: str | None = None

    def __str__(self) -> str:
        return (
            f"{self.unit}: fire {self.weapon} at {self.target}" if self.weapon else f"{self.unit}: hold fire"
        )
