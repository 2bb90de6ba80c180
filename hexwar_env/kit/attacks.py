"""Attacks, and what they earn. One `Odds` settles both what a bot is shown and what the dice must do."""

from typing import NamedTuple

from hexwar_env.board.units import change_health, destroy
from hexwar_env.board.victory import check_victory
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.dice import note_luck, purpose, roll
from hexwar_env.core.events import AnyUnitName, Event, Flag, UnitName
from hexwar_env.core.limits import MAX_DICE, MAX_DIE_SIDES
from hexwar_env.core.log import log
from hexwar_env.kit.records import Game, OptionRow, Unit

FOR_ATTACK = purpose("attack")


class Attack(Event, name="attack"):
    unit: UnitName
    target: UnitName
    roll: int
    needed: int
    hit: Flag

    def __str__(self) -> str:
        result = "a hit" if self.hit else "a miss"
        return f"{self.unit} attacks {self.target}: rolls {self.roll}, needs {self.needed}, {result}."


class Damage(Event, name="damage"):
    unit: UnitName
    amount: int
    by: AnyUnitName

    def __str__(self) -> str:
        return f"{self.unit} takes {self.amount} damage."


ATTACK, DAMAGE = Attack.code, Damage.code


class Odds(NamedTuple):
    dice: int
    sides: int
    needed: int
    damage: int


@kernel
def odds(dice: int, sides: int, needed: int, damage: int) -> Odds:
    """It hits if so many dice total at least what is needed."""
    if not (1 <= dice <= MAX_DICE and 1 <= sides <= MAX_DIE_SIDES):
        raise ValueError("an attack rolls 1 to 20 dice, of 1 to 100 sides")
    return Odds(int(dice), int(sides), int(needed), max(int(damage), 0))


@kernel
def ways_to_choose(among: int, count: int) -> float:
    ways = 1.0
    for taken in range(count):
        ways = ways * (among - taken) / (taken + 1)
    return ways


@kernel
def chance(test: Odds) -> float:
    """Of a hit. It counts the rolls that fall short, by inclusion and exclusion."""
    most, short, rolls = test.needed - 1, 0.0, 1.0
    if most >= test.dice * test.sides:
        return 0.0
    for over in range((most - test.dice) // test.sides + 1):  # dice taken to show more than they can
        ways = ways_to_choose(test.dice, over) * ways_to_choose(most - over * test.sides, test.dice)
        short += -ways if over & 1 else ways
    for _ in range(test.dice):
        rolls *= test.sides
    return min(max(1 - short / rolls, 0.0), 1.0)


@kernel
def describe_attack(row: OptionRow, target: Unit, test: Odds) -> None:
    """A row that has been given several attacks shows the most harmful, or else the likeliest."""
    hits = chance(test)
    harm = hits * min(test.damage, target.health) * target.health_worth
    if harm > row.damage or (row.damage == 0 and hits > row.hit_chance):
        row.hit_chance, row.kill_chance = hits, hits * (test.damage >= target.health)
        row.damage = row.best_damage = harm
        row.target_worth = target.worth


@kernel
def attack(game: Game, unit: Unit, target: Unit, test: Odds) -> bool:
    """Roll, and deal the damage of a hit. True if it hit."""
    total = roll(game, FOR_ATTACK, unit.number, test.dice, test.sides)
    hit = total >= test.needed
    log(game, ATTACK, unit.number, target.number, total, test.needed, int(hit))
    note_luck(game.state, target, test.damage, chance(test), hit)
    game.state.luck.attacks += 1
    if hit:
        hurt(game, target, test.damage, unit.number)
    return hit


@kernel
def hurt(game: Game, unit: Unit, damage: int, by: int) -> None:
    """`by` is a unit's number, or NOBODY. With no health left, the unit is destroyed."""
    lost = min(damage, unit.health)
    if lost > 0 and unit.alive and not game.state.over:
        change_health(game, unit, -lost)
        log(game, DAMAGE, unit.number, lost, by)
        if unit.health == 0:
            destroy(game, unit, by)


@kernel
def score(game: Game, side: int, points: int) -> None:
    """For a deed of the game's own."""
    if not game.state.over:
        game.state.score[side & 1] += max(points, 0)
        check_victory(game)
