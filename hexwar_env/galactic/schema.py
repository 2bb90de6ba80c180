"""Units, terrain and scenarios of Galactic Warfare, as they are written (G3-G11, G14)."""

from collections.abc import Iterator, Mapping
from itertools import starmap
from typing import Annotated, ClassVar, Literal, get_args

from pydantic import Field

from hexwar_env.core import limits
from hexwar_env.files.fields import WHOLE, Amount, Named, Positive, at_most, between, one_of
from hexwar_env.files.model import Model
from hexwar_env.files.problems import Problem
from hexwar_env.scenario import model, unit_type
from hexwar_env.scenario.armies import Squad
from hexwar_env.scenario.battlefield import Terrain
from hexwar_env.scenario.unit_type import Mobility, RecordSheet
from hexwar_env.scenario.weapon_effects import (
    BLAST,
    INDIRECT,
    ONLY_AGAINST,
    Blast,
    Dice,
    Harmful,
    in_words,
    kinds_among,
    or_dice,
)

__all__ = ["MeleeWeapon", "Scenario", "Terrain", "UnitType", "Weapon"]

UnitKind = Literal["infantry", "vehicle"]
Sequence = Literal["any", "shoot_first", "move_first", "stationary"]


class MeleeWeapon(Model, Harmful):
    penetration: Annotated[int, between(0, 100), WHOLE] = Field(
        0, description="0 is none, and cannot harm a vehicle. Otherwise lower is stronger."
    )
    damage: Annotated[int | str, or_dice(Positive)] = Field(
        1, description="Wounds taken by a hit that gets through, or dice."
    )
    only_against: Annotated[tuple[str, ...], kinds_among(UnitKind)] | None = ONLY_AGAINST


class Weapon(MeleeWeapon):
    range: Annotated[int, between(1, limits.MAX_RANGE), WHOLE] = Field(
        description="Furthest target, in hexes."
    )
    shots: Annotated[int, between(1, limits.MAX_CHARGES), WHOLE] = Field(1, description="Shots a turn.")
    sequence: Annotated[Sequence, one_of(*get_args(Sequence))] = Field(
        "any", description="How firing it and moving restrict each other."
    )
    blast: Blast | None = BLAST
    indirect: bool | None = INDIRECT

    @property
    def fires_after_moving(self) -> bool:
        """G3: the first column of the table of sequences."""
        return self.sequence in ("any", "move_first")

    @property
    def forfeits_move(self) -> bool:
        """G3: the model cannot move after firing it."""
        return self.sequence in ("move_first", "stationary")


class UnitType(unit_type.UnitType):
    STATE_KEYS: ClassVar[tuple[str, ...]] = ("wounds",)
    KIND_KEYS: ClassVar[Mapping[str, str]] = dict.fromkeys(get_args(UnitKind), "points!")

    kind: Annotated[UnitKind, one_of(*get_args(UnitKind))]
    move: Annotated[int, between(0, limits.MAX_MOVE), WHOLE] = Field(description="Movement points a turn.")
    skill: Amount = Field(description="A shot hits on this or more on 1d100.")
    armour: Amount = Field(
        description="Infantry saves on this or more; a vehicle takes it off penetration rolls."
    )
    wounds: Positive = Field(1, description="Damage that removes it.")
    melee_skill: Amount | None = Field(
        None, description="A blow lands on this or more. Default: it never strikes."
    )
    melee_weapon: MeleeWeapon = Field({}, validate_default=True)
    weapons: Annotated[Named[Weapon], at_most(limits.MAX_ABILITIES, "weapons")] = Field(
        {}, validate_default=True
    )

    @property
    def mobility(self) -> Mobility:
        return Mobility(self.move)

    def check_state(self, entry: Squad) -> Iterator[Problem]:
        if (entry.wounds or 0) > self.wounds:
            yield Problem(("wounds",), f"is {entry.wounds}, but a {entry.type} has {self.wounds} at most")

    def health_lost(self, entry: Squad) -> int:
        return self.wounds - (entry.wounds or self.wounds)

    @property
    def arms(self) -> list[MeleeWeapon]:
        """Its weapons, and last the one for hand to hand."""
        return [*self.weapons.values(), self.melee_weapon]

    @property
    def rolls(self) -> list[Dice]:
        return [dice for weapon in self.arms if (dice := weapon.damage_dice)]

    @property
    def has_effects(self) -> bool:
        return any(weapon.has_effects for weapon in self.arms)

    def record_sheet(self) -> RecordSheet:
        figures = {key: str(getattr(self, key)) for key in ("move", "skill", "armour", "wounds")}
        columns = ("range", "shots", "penetration", "damage", "sequence")
        rows = [
            (name, *(str(getattr(weapon, key)) for key in columns)) for name, weapon in self.weapons.items()
        ]
        if self.melee_skill is not None:
            figures["melee skill"] = str(self.melee_skill)
            rows.append(
                (
                    "hand to hand",
                    "",
                    "",
                    str(self.melee_weapon.penetration),
                    str(self.melee_weapon.damage),
                    "",
                )
            )
        effects = [", ".join(starmap(in_words, weapon.effects.items())) for weapon in self.arms]
        if not any(effects):
            return RecordSheet(figures, ("weapon", *columns), rows)
        rows = [(*row, words) for row, words in zip(rows, effects, strict=False)]
        return RecordSheet(figures, ("weapon", *columns, "effects"), rows)


class Scenario(model.Scenario):
    units: Named[UnitType] = model.Scenario.model_fields["units"]  # type: ignore[assignment]
