"""What can happen in a battle of Galactic Warfare."""

from typing import Annotated

from hexwar_env.core.events import Event, Flag, SideName, UnitName
from hexwar_env.core.setups import NOBODY
from hexwar_env.galactic.state import MELEE_WEAPON

WeaponName = Annotated[
    str, lambda names, unit, value: "melee_weapon" if value == MELEE_WEAPON else names.abilities[unit][value]
]


def _test(roll: int, modifier: int, needed: int) -> str:
    return f"rolls {roll}{f' {modifier:+}' if modifier else ''}, needs {needed}"


class FirstTurn(Event, name="first_turn"):
    side: int
    side_name: SideName
    roll: int

    def __str__(self) -> str:
        return f"The roll for the first turn is {self.roll}: {self.side_name} goes first in every round."


class Turn(Event, name="turn"):
    side: int
    side_name: SideName

    def __str__(self) -> str:
        return f"It is {self.side_name}'s turn."


class Attack(Event, name="attack"):
    unit: UnitName
    weapon: WeaponName
    target: UnitName
    roll: int
    modifier: int
    needed: int
    hit: Flag
    distance: int
    blow: Flag

    def __str__(self) -> str:
        deed = "strikes" if self.blow else f"fires {self.weapon}"
        dice = _test(self.roll, self.modifier, self.needed)
        return f"{self.unit} {deed} at {self.target}: {dice}, {'a hit' if self.hit else 'a miss'}."


class Save(Event, name="save"):
    unit: UnitName
    roll: int
    modifier: int
    needed: int
    saved: Flag

    def __str__(self) -> str:
        dice = _test(self.roll, self.modifier, self.needed)
        return f"{self.unit} tries to save: {dice}, {'saved' if self.saved else 'not saved'}."


class Penetration(Event, name="penetration"):
    unit: UnitName
    target: UnitName
    roll: int
    modifier: int
    needed: int
    through: Flag

    def __str__(self) -> str:
        dice = _test(self.roll, self.modifier, self.needed)
        result = "through" if self.through else "stopped"
        return f"{self.unit} tries to penetrate {self.target}: {dice}, {result}."


class Damage(Event, name="damage"):
    unit: UnitName
    amount: int
    by: UnitName

    def __str__(self) -> str:
        return f"{self.unit} loses {'a wound' if self.amount == 1 else f'{self.amount} wounds'}."


class Withdrew(Event, name="withdrew"):
    unit: UnitName

    def __str__(self) -> str:
        return f"{self.unit} leaves its fight, and can neither shoot nor charge this turn."


class Charge(Event, name="charge"):
    unit: UnitName
    target: UnitName
    roll: int
    modifier: int  # its move
    needed: Annotated[int | None, lambda names, unit, value: None if value == NOBODY else value]
    arrived: Flag

    def __str__(self) -> str:
        if self.needed is None:
            return f"{self.unit} charges {self.target}: rolls {self.roll}, but no free hex is left in reach."
        dice = _test(self.roll, self.modifier, self.needed)
        return f"{self.unit} charges {self.target}: {dice}, {'contact' if self.arrived else 'falls short'}."


class FightLapsed(Event, name="fight_lapsed"):
    unit: UnitName
    target: UnitName

    def __str__(self) -> str:
        return f"{self.unit} has no one to fight: {self.target} is already gone."


# Compiled code can read a module's numbers, but not a class's.
FIRST_TURN, TURN, ATTACK, SAVE = FirstTurn.code, Turn.code, Attack.code, Save.code
PENETRATION, DAMAGE, WITHDREW = Penetration.code, Damage.code, Withdrew.code
CHARGE, FIGHT_LAPSED = Charge.code, FightLapsed.code
