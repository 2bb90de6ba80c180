"""Galactic Warfare's actions, beside the shared `Movement` and `Targeting`."""

from dataclasses import dataclass
from typing import Annotated

from hexwar_env.core.actions import Action
from hexwar_env.core.events import AnyUnitName, UnitName
from hexwar_env.core.setups import NOBODY
from hexwar_env.galactic.state import ORDERS


@dataclass(frozen=True)
class Activation(Action):
    kind = "activation"
    unit: AnyUnitName = None  # None: go on to hand to hand
    first: Annotated[str | None, lambda names, unit, value: None if value == NOBODY else ORDERS[value]] = None

    def __str__(self) -> str:
        if self.unit is None:
            return "go on to hand to hand"
        return f"{self.unit}: {'move, then shoot' if self.first == 'move' else 'shoot, then move'}"


@dataclass(frozen=True)
class Melee(Action):
    kind = "melee"
    unit: UnitName
    target: AnyUnitName = None

    def __str__(self) -> str:
        return f"{self.unit}: fight {self.target}" if self.target else f"{self.unit}: do not fight"
