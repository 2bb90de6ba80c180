"""The rules that house rules may replace, and that are the same in every game."""

from typing import Any

from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.rules import is_replaced, number_rule, rule
from hexwar_env.core.dice import draw
from hexwar_env.core.game import IMPASSABLE, Game, Unit
from hexwar_env.core.setups import Terrain


@number_rule(1, IMPASSABLE - 1)
def step_cost(game: Game, unit: Unit, terrain: Terrain) -> int:
    """B4, B5: the movement points that it takes to enter passable terrain, other than in flight."""
    return terrain.cost


@rule
def new_unit(game: Game, unit: Unit) -> None:
    """A unit has been set up for the battle, or a missile has been launched."""


@rule
def after_shot(game: Game, shooter: Unit, weapon: Any) -> None:
    """A weapon has been used, whatever came of it, and the shooter is still in play."""


@rule
def end_of_round(game: Game, unit: Unit) -> None:
    """For each unit in play, once the round's objectives have scored."""


@rule
def has_house_rules(game: Game) -> bool:
    """A constant in compiled code."""
    return False


@rule
def clear_unit_fields(game: Game, unit: Unit) -> None:
    """Set to 0 those that house rules have added."""


@rule
def clear_battle_fields(game: Game) -> None:
    """The same for the battle's own."""


@kernel
def begin_battle_of_units(game: Game) -> None:
    if is_replaced(game, new_unit):
        for index in range(game.setup.unit_count):
            if not game.units[index].reserve:
                new_unit(game, game.units[index])


@kernel
def end_round_of_units(game: Game) -> None:
    """Lots are drawn for the side that goes first, since the battle may end half way."""
    if not is_replaced(game, end_of_round):
        return
    first, first_unit = draw(game.state.dice, 2), game.setup.first_unit
    for side in (first, 1 - first):
        for index in range(first_unit[side], first_unit[side + 1]):
            if game.units[index].alive and not game.state.over:
                end_of_round(game, game.units[index])
