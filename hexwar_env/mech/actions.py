"""The mech game's actions, beside the shared `Movement` and `Targeting`."""

from dataclasses import dataclass

from hexwar_env.core.actions import Action


@dataclass(frozen=True)
class Allocation(Action):
    kind = "allocation"
    unit: str
    ability: str
    charges: int = 0
    extra_crew: int = 0

    def __str__(self) -> str:
        charges = f"{self.charges} charge{'' if self.charges == 1 else 's'}"
        crew = f" and {self.extra_crew} extra crew" if self.extra_crew else ""
        return f"{self.unit}: give {self.ability} {charges}{crew}"


@dataclass(frozen=True)
class Facing(Action):
    kind = "facing"
    unit: str
    face: str

    def __str__(self) -> str:
        return f"{self.unit}: face {self.face}"
