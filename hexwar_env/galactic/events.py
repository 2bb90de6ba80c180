"""What can happen in Galactic Warfare. Beside each event is the function by which a rule logs it."""

from typing import Annotated

from hexwar_env.board.units import distance
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.events import Event, Flag, SideName, UnitName
from hexwar_env.core.log import log
from hexwar_env.core.setups import NOBODY
from hexwar_env.galactic.state import MELEE_WEAPON, Game, Unit, design_of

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


@kernel
def log_first_turn(game: Game, dice: int) -> None:
    log(game, FIRST_TURN, game.state.first_side, game.state.first_side, dice)


class Turn(Event, name="turn"):
    side: int
    side_name: SideName

    def __str__(self) -> str:
        return f"It is {self.side_name}'s turn."


@kernel
def log_turn(game: Game, side: int) -> None:
    log(game, TURN, side, side)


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


@kernel
def log_attack(
    game: Game, unit: Unit, weapon: int, target: Unit, dice: int, modifier: int, needed: int, hit: bool
) -> None:
    hexes, blow = distance(unit, target), weapon == MELEE_WEAPON
    log(game, ATTACK, unit.number, weapon, target.number, dice, modifier, needed, int(hit), hexes, int(blow))


class Save(Event, name="save"):
    unit: UnitName
    roll: int
    modifier: int
    needed: int
    saved: Flag

    def __str__(self) -> str:
        dice = _test(self.roll, self.modifier, self.needed)
        return f"{self.unit} tries to save: {dice}, {'saved' if self.saved else 'not saved'}."


@kernel
def log_save(game: Game, unit: Unit, dice: int, modifier: int, needed: int, saved: bool) -> None:
    log(game, SAVE, unit.number, dice, modifier, needed, int(saved))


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


@kernel
def log_penetration(
    game: Game, unit: Unit, target: Unit, dice: int, modifier: int, needed: int, through: bool
) -> None:
    log(game, PENETRATION, unit.number, target.number, dice, modifier, needed, int(through))


class Damage(Event, name="damage"):
    unit: UnitName
    amount: int
    by: UnitName

    def __str__(self) -> str:
        return f"{self.unit} loses {'a wound' if self.amount == 1 else f'{self.amount} wounds'}."


@kernel
def log_damage(game: Game, unit: Unit, amount: int, by: Unit) -> None:
    log(game, DAMAGE, unit.number, amount, by.number)


class Withdrew(Event, name="withdrew"):
    unit: UnitName

    def __str__(self) -> str:
        return f"{self.unit} leaves its fight, and can neither shoot nor charge this turn."


@kernel
def log_withdrew(game: Game, unit: Unit) -> None:
    log(game, WITHDREW, unit.number)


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


@kernel
def log_charge(
    game: Game, unit: Unit, target: Unit, dice: int, cost: int, possible: bool, arrived: bool
) -> None:
    needed = cost if possible else NOBODY
    log(game, CHARGE, unit.number, target.number, dice, design_of(game, unit).move, needed, int(arrived))


class FightLapsed(Event, name="fight_lapsed"):
    unit: UnitName
    target: UnitName

    def __str__(self) -> str:
        return f"{self.unit} has no one to fight: {self.target} is already gone."


@kernel
def log_fight_lapsed(game: Game, unit: Unit, target: Unit) -> None:
    log(game, FIGHT_LAPSED, unit.number, target.number)


# Compiled code can read a module's numbers, but not a class's.
FIRST_TURN, TURN, ATTACK, SAVE = FirstTurn.code, Turn.code, Attack.code, Save.code
PENETRATION, DAMAGE, WITHDREW = Penetration.code, Damage.code, Withdrew.code
CHARGE, FIGHT_LAPSED = Charge.code, FightLapsed.code
