"""What can happen in a mech battle."""

from typing import Annotated

from hexwar_env.board.hexes import FACES
from hexwar_env.core.events import AbilityName, AnyUnitName, Event, Flag, LocationName, UnitName
from hexwar_env.mech.arcs import SIDES


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


class Initiative(Event, name="initiative"):
    unit: UnitName
    initiative: int

    def __str__(self) -> str:
        return f"{self.unit} has initiative {self.initiative}."


class Allocated(Event, name="allocated"):
    unit: UnitName
    ability: AbilityName
    charges: int
    extra_crew: int
    energy: int

    def __str__(self) -> str:
        crew = f" and {self.extra_crew} extra crew" if self.extra_crew else ""
        return (
            f"{self.unit} gives {self.ability} {_counted(self.charges, 'charge')}{crew}, for {self.energy} E."
        )


class Turned(Event, name="turned"):
    unit: UnitName
    face: Annotated[str, lambda names, unit, value: FACES[value]]

    def __str__(self) -> str:
        return f"{self.unit} turns to face {self.face}."


class Attack(Event, name="attack"):
    unit: UnitName
    weapon: AbilityName
    target: UnitName
    roll: int
    modifier: int
    needed: int
    hit: Flag
    distance: int
    struck: Annotated[str, lambda names, unit, value: SIDES[value]]

    def __str__(self) -> str:
        dice = f"rolls {self.roll}{f' {self.modifier:+}' if self.modifier else ''}, needs {self.needed}"
        result = f"a hit on the {self.struck}" if self.hit else "a miss"
        return f"{self.unit} fires {self.weapon} at {self.target}: {dice}, {result}."


class ShotWasted(Event, name="shot_wasted"):
    unit: UnitName
    weapon: AbilityName
    target: UnitName

    def __str__(self) -> str:
        return f"{self.unit} wastes a use of {self.weapon}: {self.target} is already gone."


class Absorbed(Event, name="absorbed"):
    unit: UnitName
    ability: AbilityName
    amount: int

    def __str__(self) -> str:
        return f"{self.unit}'s {self.ability} absorbs {self.amount}."


class Damage(Event, name="damage"):
    unit: UnitName
    location: LocationName
    amount: int
    by: AnyUnitName  # None: by terrain

    def __str__(self) -> str:
        return f"{self.unit}'s {self.location} loses {self.amount} AP{'' if self.by else ' to the terrain'}."


class AbilityLost(Event, name="ability_lost"):
    unit: UnitName
    ability: AbilityName

    def __str__(self) -> str:
        return f"{self.unit}'s {self.ability} is out of action."


class Drained(Event, name="drained"):
    unit: UnitName
    amount: int

    def __str__(self) -> str:
        return f"The terrain drains {self.amount} E from {self.unit}."


class Charged(Event, name="charged"):
    unit: UnitName
    amount: int

    def __str__(self) -> str:
        return f"The terrain gives {self.unit} {self.amount} E."


class Launched(Event, name="launched"):
    unit: UnitName
    weapon: AbilityName
    missile: UnitName
    target: UnitName

    def __str__(self) -> str:
        return f"{self.unit} launches a missile at {self.target}."


class MissileSpent(Event, name="missile_spent"):
    unit: UnitName
    out_of_fuel: Flag

    def __str__(self) -> str:
        return f"{self.unit} {'runs out of fuel' if self.out_of_fuel else 'is spent'}."


class Repaired(Event, name="repaired"):
    unit: UnitName
    ability: AbilityName
    location: LocationName
    amount: int

    def __str__(self) -> str:
        return f"{self.unit}'s {self.ability} restores {self.amount} AP to {self.location}."


class Replenished(Event, name="replenished"):
    unit: UnitName
    amount: int
    energy: int

    def __str__(self) -> str:
        return f"{self.unit} regains {self.amount} E, and has {self.energy}."


# Compiled code can read a module's numbers, but not a class's.
INITIATIVE_ROLLED, ALLOCATED, TURNED = Initiative.code, Allocated.code, Turned.code
ATTACK, SHOT_WASTED, ABSORBED, DAMAGE = Attack.code, ShotWasted.code, Absorbed.code, Damage.code
ABILITY_LOST, DRAINED, CHARGED = AbilityLost.code, Drained.code, Charged.code
LAUNCHED, MISSILE_SPENT, REPAIRED, REPLENISHED = (
    Launched.code,
    MissileSpent.code,
    Repaired.code,
    Replenished.code,
)
