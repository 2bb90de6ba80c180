"""What can happen in a mech battle. Beside each event is the function by which a rule logs it."""

from typing import Annotated

from hexwar_env.board.hexes import FACES
from hexwar_env.board.units import distance
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core import meanings
from hexwar_env.core.events import AbilityName, AnyUnitName, Event, Flag, LocationName, UnitName
from hexwar_env.core.log import log
from hexwar_env.mech.arcs import SIDES
from hexwar_env.mech.state import Game, Unit

FaceName = Annotated[str, lambda names, unit, value: FACES[value], meanings.FACE]


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


class Initiative(Event, name="initiative", public=True):
    unit: UnitName
    initiative: int

    def __str__(self) -> str:
        return f"{self.unit} has initiative {self.initiative}."


@kernel
def log_initiative(game: Game, unit: Unit) -> None:
    log(game, INITIATIVE_ROLLED, unit.number, unit.initiative)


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


@kernel
def log_allocated(game: Game, unit: Unit, slot: int, charges: int, extra_crew: int, energy: int) -> None:
    log(game, ALLOCATED, unit.number, slot, charges, extra_crew, energy)


class Turned(Event, name="turned"):
    unit: UnitName
    face: FaceName

    def __str__(self) -> str:
        return f"{self.unit} turns to face {self.face}."


@kernel
def log_turned(game: Game, unit: Unit) -> None:
    log(game, TURNED, unit.number, unit.facing)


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


@kernel
def log_attack(
    game: Game,
    unit: Unit,
    slot: int,
    target: Unit,
    dice: int,
    modifier: int,
    needed: int,
    hit: bool,
    side: int,
) -> None:
    hexes = distance(unit, target)
    log(game, ATTACK, unit.number, slot, target.number, dice, modifier, needed, int(hit), hexes, side)


class Critical(Event, name="critical"):
    unit: UnitName
    target: UnitName
    damage: int

    def __str__(self) -> str:
        return f"{self.unit}'s hit on {self.target} is critical, for {self.damage} damage."


@kernel
def log_critical(game: Game, unit: Unit, target: Unit, damage: int) -> None:
    log(game, CRITICAL, unit.number, target.number, damage)


class ShotWasted(Event, name="shot_wasted"):
    unit: UnitName
    weapon: AbilityName
    target: UnitName

    def __str__(self) -> str:
        return f"{self.unit} wastes a use of {self.weapon}: {self.target} is already gone."


@kernel
def log_shot_wasted(game: Game, unit: Unit, slot: int, target: Unit) -> None:
    log(game, SHOT_WASTED, unit.number, slot, target.number)


class Absorbed(Event, name="absorbed"):
    unit: UnitName
    ability: AbilityName
    amount: int

    def __str__(self) -> str:
        return f"{self.unit}'s {self.ability} absorbs {self.amount}."


@kernel
def log_absorbed(game: Game, unit: Unit, slot: int, amount: int) -> None:
    log(game, ABSORBED, unit.number, slot, amount)


class Damage(Event, name="damage"):
    unit: UnitName
    location: LocationName
    amount: int
    by: AnyUnitName  # None: by terrain

    def __str__(self) -> str:
        return f"{self.unit}'s {self.location} loses {self.amount} AP{'' if self.by else ' to the terrain'}."


@kernel
def log_damage(game: Game, unit: Unit, location: int, amount: int, by: int) -> None:
    log(game, DAMAGE, unit.number, location, amount, by)


class AbilityLost(Event, name="ability_lost"):
    unit: UnitName
    ability: AbilityName

    def __str__(self) -> str:
        return f"{self.unit}'s {self.ability} is out of action."


@kernel
def log_ability_lost(game: Game, unit: Unit, slot: int) -> None:
    log(game, ABILITY_LOST, unit.number, slot)


class Drained(Event, name="drained"):
    unit: UnitName
    amount: int

    def __str__(self) -> str:
        return f"The terrain drains {self.amount} E from {self.unit}."


@kernel
def log_drained(game: Game, unit: Unit, amount: int) -> None:
    log(game, DRAINED, unit.number, amount)


class EnergyDrained(Event, name="energy_drained"):
    unit: UnitName
    amount: int
    by: UnitName

    def __str__(self) -> str:
        return f"{self.by}'s hit drains {self.amount} E from {self.unit}."


@kernel
def log_energy_drained(game: Game, unit: Unit, amount: int, by: Unit) -> None:
    log(game, ENERGY_DRAINED, unit.number, amount, by.number)


class Charged(Event, name="charged"):
    unit: UnitName
    amount: int

    def __str__(self) -> str:
        return f"The terrain gives {self.unit} {self.amount} E."


@kernel
def log_charged(game: Game, unit: Unit, amount: int) -> None:
    log(game, CHARGED, unit.number, amount)


class Launched(Event, name="launched"):
    unit: UnitName
    weapon: AbilityName
    missile: UnitName
    target: UnitName

    def __str__(self) -> str:
        return f"{self.unit} launches a missile at {self.target}."


@kernel
def log_launched(game: Game, unit: Unit, slot: int, missile: Unit, target: Unit) -> None:
    log(game, LAUNCHED, unit.number, slot, missile.number, target.number)


class MissileSpent(Event, name="missile_spent", public=True):
    unit: UnitName
    out_of_fuel: Flag

    def __str__(self) -> str:
        return f"{self.unit} {'runs out of fuel' if self.out_of_fuel else 'is spent'}."


@kernel
def log_missile_spent(game: Game, missile: Unit, out_of_fuel: bool) -> None:
    if not game.state.over:  # a battle's end is its last event
        log(game, MISSILE_SPENT, missile.number, int(out_of_fuel))


class Repaired(Event, name="repaired"):
    unit: UnitName
    ability: AbilityName
    location: LocationName
    amount: int

    def __str__(self) -> str:
        return f"{self.unit}'s {self.ability} restores {self.amount} AP to {self.location}."


@kernel
def log_repaired(game: Game, unit: Unit, slot: int, location: int, amount: int) -> None:
    log(game, REPAIRED, unit.number, slot, location, amount)


class Replenished(Event, name="replenished"):
    unit: UnitName
    amount: int
    energy: int

    def __str__(self) -> str:
        return f"{self.unit} regains {self.amount} E, and has {self.energy}."


@kernel
def log_replenished(game: Game, unit: Unit, amount: int) -> None:
    log(game, REPLENISHED, unit.number, amount, unit.energy)


# Compiled code can read a module's numbers, but not a class's.
INITIATIVE_ROLLED, ALLOCATED, TURNED = Initiative.code, Allocated.code, Turned.code
ATTACK, SHOT_WASTED, ABSORBED, DAMAGE = Attack.code, ShotWasted.code, Absorbed.code, Damage.code
CRITICAL, ENERGY_DRAINED = Critical.code, EnergyDrained.code
ABILITY_LOST, DRAINED, CHARGED = AbilityLost.code, Drained.code, Charged.code
LAUNCHED, MISSILE_SPENT, REPAIRED, REPLENISHED = (
    Launched.code,
    MissileSpent.code,
    Repaired.code,
    Replenished.code,
)
