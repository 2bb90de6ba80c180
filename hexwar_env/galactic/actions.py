"""Galactic Warfare's actions, beside the shared `Movement` and `Targeting`."""

from dataclasses import dataclass

from hexwar_env.core.actions import Action


@dataclass(frozen=True)
class Activation(Action):
    kind = "activation"
    unit: str | None = None  # None: go on to hand to hand
    first: str | None = None  # "move" or "shoot"

    def __str__(self) -> str:
        if self.unit is None:
            return "go on to hand to hand"
        return f"{self.unit}: {'move, then shoot' if self.first == 'move' else 'shoot, then move'}"


@dataclass(frozen=True)
class Melee(Action):
    kind = "melee"
    unit: str
    target: str | None = None

    def __str__(self) -> str:
        return f"{self.unit}: fight {self.target}" if self.target else f"{self.unit}: do not fight"
