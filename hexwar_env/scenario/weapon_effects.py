"""The weapon effects that both games have, as they are written (M24, G14)."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    GetPydanticSchema,
    StringConstraints,
    WrapValidator,
)

from hexwar_env.core import limits
from hexwar_env.files.fields import WHOLE, at_most, between, one_of
from hexwar_env.files.suggest import quote

EFFECTS = ("critical", "flanking", "drain", "blast", "indirect", "only_against")  # beside rolled damage


class Dice(NamedTuple):
    number: int
    sides: int

    def __str__(self) -> str:
        return f"{self.number}d{self.sides}"

    @property
    def most(self) -> int:
        return self.number * self.sides

    @property
    def mean(self) -> float:
        return self.number * (self.sides + 1) / 2


def read_dice(value: Any, expected: str = "dice such as 4d6", advice: str = "") -> Dice:
    roll = re.fullmatch(r"([0-9]{0,6})d([0-9]{1,6})", "".join(str(value).split()).lower())
    if not roll:
        raise ValueError(f"expected {expected}, found {quote(value)}{advice}")
    count, sides = int(roll[1] or 1), int(roll[2])
    if not 1 <= count <= limits.MAX_DICE:
        raise ValueError(f"rolls {count} dice; the least is 1 and the limit is {limits.MAX_DICE}")
    if not 1 <= sides <= limits.MAX_DIE_SIDES:
        raise ValueError(f"a die has {sides} sides; the least is 1 and the limit is {limits.MAX_DIE_SIDES}")
    return Dice(count, sides)


def mean_of(damage: int | str) -> float:
    return read_dice(damage).mean if isinstance(damage, str) else damage


def as_dice(damage: int | str) -> int | str:
    """Dice whose mean is about that damage, if the limits allow any."""
    number = min(max(round(mean_of(damage) / 4), 1), limits.MAX_DICE)
    dice = Dice(number, max(round(2 * mean_of(damage) / number) - 1, 2))
    return str(dice) if dice.most <= limits.MAX_DAMAGE_ROLL else damage


def _number_or_dice(value: Any, read_number: Callable[[Any], int]) -> int | str:
    if not isinstance(value, str) or not re.search(r"[dD]\s*[0-9]|[0-9]\s*[dD]", value):
        return read_number(value)
    dice = read_dice(value, "a whole number, or dice such as 2d6 with nothing added")
    if dice.most > limits.MAX_DAMAGE_ROLL:
        raise ValueError(f"can roll {dice.most}; the limit for damage is {limits.MAX_DAMAGE_ROLL}")
    return str(dice)


def or_dice(number: Any) -> GetPydanticSchema:
    """Annotates a `damage`: such a number, or dice."""
    dice = Annotated[str, StringConstraints(pattern="^ *[0-9]* *[dD] *[0-9]+ *$")]
    either = Annotated[number, WrapValidator(_number_or_dice, json_schema_input_type=number | dice)]
    return GetPydanticSchema(lambda _, handler: handler.generate_schema(either))


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def _each_once(kinds: tuple[str, ...]) -> tuple[str, ...]:
    if not kinds:
        raise ValueError("names no kind of unit; list some, or remove the key")
    if repeated := next((kind for kind in kinds if kinds.count(kind) > 1), None):
        raise ValueError(f"repeats {repeated!r}; keep one")
    return kinds


def kinds_among(literal: Any) -> GetPydanticSchema:
    """Annotates an `only_against`: one or more of a `Literal`'s kinds of unit."""
    kind: Any = Annotated[literal, one_of(*literal.__args__)]
    read = BeforeValidator(_listed, json_schema_input_type=list[kind] | kind)
    kinds = Annotated[tuple[kind, ...], at_most(limits.MAX_UNITS, "kinds"), read, AfterValidator(_each_once)]
    return GetPydanticSchema(lambda _, handler: handler.generate_schema(kinds))


# An effect that a weapon lacks is None, which `to_dict` leaves out.
Blast = Annotated[int, between(0, limits.MAX_BLAST), WHOLE]
BLAST = Field(None, description="A hit also strikes all others within so many hexes, for half the damage.")
INDIRECT = Field(None, description="It needs no sight of a target that a friend sees.")
ONLY_AGAINST = Field(None, description="The kinds of unit that it can be aimed at. Default: all.")


class Harmful:
    """A weapon, whose `damage` is a number or dice."""

    if TYPE_CHECKING:  # or pydantic would move it ahead of the other keys
        damage: int | str

    @property
    def damage_dice(self) -> Dice | None:
        return read_dice(self.damage) if isinstance(self.damage, str) else None

    @property
    def mean_damage(self) -> float:
        return mean_of(self.damage)

    @property
    def effects(self) -> dict[str, Any]:
        """Those that it has, by key. Rolled damage is not among them."""
        return {key: value for key in EFFECTS if (value := getattr(self, key, None))}

    @property
    def has_effects(self) -> bool:
        return bool(self.damage_dice or self.effects)


def in_words(key: str, value: Any) -> str:
    """One key of a weapon, for a record sheet."""
    words = " or ".join(value) if isinstance(value, tuple) else value
    return key.replace("_", " ") + ("" if value is True else f" {words}")
