"""The errors that HexWar raises on purpose."""

from collections.abc import Sequence
from typing import Any


class InputError(ValueError):
    """A name, file or argument is wrong. The message says where, what, and what to do."""


class IllegalActionError(InputError):
    """The rules do not allow the action now. The battle is as it was."""


class MisfitError(InputError):
    """A model reads tables that this scenario does not give. No game of it could be played."""


class CompileError(InputError):
    """Numba cannot compile a function of the user's. The message has its file and line."""


class FieldError(InputError):
    """One key of a position or a message is wrong. `field` is its dotted path."""

    def __init__(self, field: str, fault: str) -> None:
        super().__init__(field, fault)
        self.field, self.fault = field, fault

    def __str__(self) -> str:
        return f"{self.field}: {self.fault}" if self.field else self.fault


class NoChoiceError(InputError):
    """A position stands at a decision that has only one option."""


class DiceNeededError(Exception):
    """The dice given to `Battle.apply` ran out. Nothing was played: add this roll and try again."""

    events: Sequence[Any] = ()  # what happens up to this roll

    def __init__(self, purpose: str, unit: str | None, dice: int, sides: int) -> None:
        super().__init__(purpose, unit, dice, sides)
        self.purpose, self.unit, self.dice, self.sides = purpose, unit, dice, sides

    def __str__(self) -> str:
        whose = f" of {self.unit}" if self.unit else ""
        return f"the next roll is {self.dice}d{self.sides}, for the {self.purpose}{whose}"
