"""What bots see, beside the columns that every game has."""

from typing import Annotated

from hexwar_env import kit
from sumo.pieces import ACTIVATE, MOVE
from sumo.rules import shove_odds


class UnitRow(kit.UnitRow):
    strength: Annotated[float, "its strength, ÷ 6"]
    weight: Annotated[float, "its weight, ÷ 6"]
    acted: Annotated[float, "1 if it has acted in this round"]
    braced: Annotated[float, "1 while it is braced"]


class OptionRow(kit.OptionRow):
    peril: Annotated[float, "the best chance that an enemy near enough has of shoving it out from there"]
    target_peril: Annotated[float, "shove: the target's `peril` where it would be pushed to"]
    clears: Annotated[float, "the chance of a shove that pushes an enemy further from an objective"]


@kit.kernel
def describe_unit(game, unit, row):
    design = kit.design_of(game, unit)
    row.strength, row.weight = design.strength / 6, design.weight / 6
    row.acted, row.braced = unit.acted, unit.braced


@kit.kernel
def peril(game, unit, at):
    worst = 0.0
    for face in range(6):
        start = kit.neighbour(game, at, face)
        if kit.is_open(game, start) and not kit.is_open(game, kit.beyond(start, at)):
            for number in range(game.setup.unit_count):
                enemy = game.units[number]
                near = kit.hexes_apart(game, enemy.hex, start) <= kit.design_of(game, enemy).move
                if enemy.alive and enemy.side != unit.side and near:
                    worst = max(worst, kit.chance(shove_odds(game, enemy, start, unit, at)))
    return worst


@kit.kernel
def describe_shove(game, unit, start, target, row):
    odds, behind = shove_odds(game, unit, start, target, target.hex), kit.beyond(start, target.hex)
    kit.describe_attack(row, target, odds)
    if odds.damage == 0:
        row.target_peril = max(row.target_peril, peril(game, target, behind))
        if game.hexes[behind].objective_steps > game.hexes[target.hex].objective_steps == 0:
            row.clears = max(row.clears, kit.chance(odds))


@kit.kernel
def describe_place(game, unit, at, row):
    row.peril = peril(game, unit, at)
    for number in range(game.setup.unit_count):
        enemy = game.units[number]
        if enemy.alive and enemy.side != unit.side and kit.hexes_apart(game, at, enemy.hex) == 1:
            describe_shove(game, unit, at, enemy, row)


@kit.kernel
def describe_option(game, option, row):
    state = game.state
    if state.head == MOVE:
        describe_place(game, game.units[state.actor], kit.destination(game, option), row)
    elif option > 0 and state.head == ACTIVATE:
        unit = kit.picked(game, option)
        describe_place(game, unit, unit.hex, row)
    elif option > 0:
        unit = game.units[state.actor]
        describe_shove(game, unit, unit.hex, kit.target_of(game, option), row)
