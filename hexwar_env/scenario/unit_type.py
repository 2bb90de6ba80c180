"""What every ruleset's unit types have in common."""

from collections.abc import Iterable, Mapping
from typing import ClassVar, NamedTuple

from pydantic import Field

from hexwar_env.core.limits import MAX_DICE_KINDS
from hexwar_env.files.document import KeyPath
from hexwar_env.files.fields import Amount, Text
from hexwar_env.files.meta import Meta
from hexwar_env.files.model import Model
from hexwar_env.files.problems import Problem
from hexwar_env.scenario.armies import Squad
from hexwar_env.scenario.fog import Sight
from hexwar_env.scenario.weapon_effects import Dice


class RecordSheet(NamedTuple):
    """A unit type as a player would want it on the table: a few figures, then a table."""

    figures: dict[str, str]
    columns: tuple[str, ...]
    rows: list[tuple[str, ...]]


class Launcher(NamedTuple):
    """An ability that puts another unit on the board."""

    launches: str
    path: KeyPath  # of the key that names the launched type


class Mobility(NamedTuple):
    """The most movement points that a unit can have in one move."""

    on_foot: int  # spent on each hex's cost
    flying: int = 0  # one a hex, over any terrain


class UnitType(Model):
    HAS_FACING: ClassVar[bool] = False
    STATE_KEYS: ClassVar[tuple[str, ...]] = ()  # those of an army entry's that its units have

    kind: str
    points: Amount = Field(
        0, description="What the enemy scores for destroying it; its weight at objectives."
    )
    sight: Sight | None = Field(None, description="Under `fog`, how many hexes it sees.")
    role: Text = Field("", description="One line on how it plays.")
    meta: Meta = None

    @property
    def launchers(self) -> dict[str, Launcher]:
        return {}

    @property
    def is_launched(self) -> bool:
        """Whether it enters play only from a launcher."""
        return False

    @property
    def rolls(self) -> list[Dice]:
        """The dice of its weapons, whose odds the engine keeps in a table."""
        return []

    @property
    def has_effects(self) -> bool:
        """Whether some weapon has one (M24, G14)."""
        return False

    @property
    def mobility(self) -> Mobility:
        raise NotImplementedError

    def check_state(self, entry: Squad) -> Iterable[Problem]:
        """Faults of the state in which an army entry starts its units."""
        return ()

    def health_lost(self, entry: Squad) -> int:
        """By a unit of this entry, before the battle."""
        return 0

    @classmethod
    def check_together(cls, types: Mapping[str, "UnitType"]) -> Iterable[Problem]:
        """Faults of the types in play taken as a whole."""
        if (kinds := len({dice for unit in types.values() for dice in unit.rolls})) > MAX_DICE_KINDS:
            yield Problem((), f"weapons roll {kinds} different dice; the limit is {MAX_DICE_KINDS}")

    def record_sheet(self) -> RecordSheet:
        raise NotImplementedError
