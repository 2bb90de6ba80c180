"""What the weapons of both games share: rolled damage, `only_against` and `blast` (M24, G14)."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from hexwar_env.board.outlook import hexes_to
from hexwar_env.board.units import distance
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lanes import LANES, greater, single, span
from hexwar_env.compiler.records import Byte, Record, Short, Table
from hexwar_env.core.dice import odds_of_totals, purpose, roll
from hexwar_env.core.events import log_damage_roll
from hexwar_env.core.game import Game, Unit
from hexwar_env.core.meanings import Derived

if TYPE_CHECKING:
    from hexwar_env.scenario.weapon_effects import Dice

FOR_DAMAGE = purpose("damage", follows=True)


class Weapon(Record):
    """A ruleset's record of a weapon extends this."""

    range: int
    damage: int  # if that is rolled, its mean, rounded up
    damage_odds: Derived[int]  # where its roll's start in the ruleset's table of odds
    damage_dice: Short  # 0 if it is not rolled
    damage_sides: Short
    blast: Byte
    barred: Byte  # a bit for each kind of unit that it cannot be aimed at
    indirect: bool


def fill_weapon(row: Any, weapon: Any, kinds: Sequence[str], odds: Mapping["Dice", int]) -> None:
    """From a weapon as it is written. `odds` is what `fill_odds` returned."""
    effects = weapon.effects
    row.damage = math.ceil(weapon.mean_damage)
    if dice := weapon.damage_dice:
        row.damage_dice, row.damage_sides, row.damage_odds = dice.number, dice.sides, odds[dice]
    row.blast, row.indirect = effects.get("blast", 0), effects.get("indirect", False)
    row.barred |= sum(
        1 << n for n, kind in enumerate(kinds) if kind not in effects.get("only_against", kinds)
    )


def fill_odds(table: Any, rolls: Iterable["Dice"]) -> tuple[dict["Dice", int], int]:
    """For one roll after another, the chance of each total or more, from 0 to one past its highest.

    Returns where each roll's start, and how many entries there are.
    """
    starts, count = {}, 0
    for dice in dict.fromkeys(rolls):
        exactly = odds_of_totals(dice.number, dice.sides)
        starts[dice], count = count, count + dice.most + 2
        table[starts[dice] : count] = [*np.cumsum(exactly[::-1])[::-1], 0]
    return starts, count


@kernel
def may_aim_at(weapon: Weapon, kind: int) -> bool:
    """M24, G14: a weapon with `only_against` can be aimed only at those kinds of unit."""
    return weapon.barred >> kind & 1 == 0


@kernel
def roll_damage(game: Game, shooter: Unit, weapon: Weapon) -> int:
    """M24, G14: a `damage` that is written as dice is rolled, once for each hit."""
    if weapon.damage_dice == 0:
        return weapon.damage
    total = roll(game, FOR_DAMAGE, shooter.number, weapon.damage_dice, weapon.damage_sides)
    log_damage_roll(game, shooter, total)
    return total


@kernel
def damage_totals(weapon: Weapon) -> tuple[int, int]:
    """The `range` of what `roll_damage` can return."""
    if weapon.damage_dice == 0:
        return weapon.damage, weapon.damage + 1
    return weapon.damage_dice, weapon.damage_dice * weapon.damage_sides + 1


@kernel
def chance_of_total(odds: Table[float], weapon: Weapon, total: int) -> float:
    """That `roll_damage` returns it."""
    if weapon.damage_dice == 0:
        return 1.0
    return odds[weapon.damage_odds + total] - odds[weapon.damage_odds + total + 1]


@kernel
def list_blast(game: Game, shooter: Unit, weapon: Weapon, target: Unit) -> int:
    """M24, G14: a blast strikes every other unit within so many hexes of the target, friend or foe.

    Puts them in `work.blasted`, the target's side first, and counts them. A missile is spared its own blast.
    """
    first, count = game.setup.first_unit, 0
    for friendly in range(2):
        side = target.side ^ friendly
        for index in range(first[side], first[side + 1]):
            unit = game.units[index]
            spared = index == target.number or (index == shooter.number and shooter.reserve)
            if unit.alive and not spared and distance(unit, target) <= weapon.blast:
                game.work.blasted[count] = index
                count += 1
    return count


@kernel
def could_catch(unit: Unit, move: int, shooter: Unit, weapon: Weapon, target: Unit) -> bool:
    """Whether a shot at another unit could have this one in its blast after its move."""
    reach = weapon.range + move * (shooter.number == unit.number)
    in_reach = target.alive and target.number != unit.number and distance(shooter, target) <= reach
    return in_reach and distance(unit, target) <= move + weapon.blast


@kernel
def mark_blast(
    game: Game, column: Table[float], unit: Unit, weapon: Weapon, target: Unit, harm: float
) -> None:
    """Raise a column to `harm` at each of the unit's destinations that a hit on the target would catch."""
    for first in range(0, game.work.option_count, LANES):
        these = span(first)
        caught = hexes_to(game, unit, target, these) <= weapon.blast
        column[these] = greater(column[these], single(harm) * caught)
