"""The mech game's actions, beside the shared `Movement` and `Targeting`."""

from dataclasses import dataclass

from hexwar_env.core.actions import Action
from hexwar_env.core.events import AbilityName, UnitName
from hexwar_env.mech.events import FaceName


@dataclass(frozen=True)
class Allocation(Action):
    kind = "allocation"
    unit: UnitName
    ability: AbilityName
    charges: int = 0
    extra_crew: int = 0

    def __str__(self) -> str:
        charges = f"{self.charges} charge{'' if self.charges == 1 else 's'}"
        crew = f" and {self.extra_crew} extra crew" if self.extra_crew else ""
        return f"{self.unit}: give {self.ability} {charges}{crew}"


@dataclass(frozen=True)
class Facing(Action):
    kind = "facing"
    unit: UnitName
    face: FaceName

    def __str__(self) -> str:
        return f"{self.unit}: face {self.face}"
