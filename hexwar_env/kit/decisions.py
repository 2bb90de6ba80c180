"""The four forms of decision: their actions, and how their options are numbered."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar

from hexwar_env.board.hexes import steps_within
from hexwar_env.board.paths import flood, hex_after, list_ends
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.actions import Action, Details, Movement, details
from hexwar_env.core.events import AnyUnitName, UnitName
from hexwar_env.core.setups import NOBODY
from hexwar_env.engine.asking import move_details, offer, offer_target_if, weapon_and_target
from hexwar_env.kit.records import Game, Unit


def _verb(action: Action) -> str:
    return action.kind.replace("_", " ")


@dataclass(frozen=True)
class Aim(Action):
    """A unit picks an enemy, or none."""

    unit: UnitName
    target: AnyUnitName = None

    def __str__(self) -> str:
        return (
            f"{self.unit}: {_verb(self)} {self.target}" if self.target else f"{self.unit}: no {_verb(self)}"
        )


@dataclass(frozen=True)
class Pick(Action):
    """A side picks one of its units, or none."""

    unit: AnyUnitName = None

    def __str__(self) -> str:
        return f"{_verb(self)} {self.unit}" if self.unit else "pass"


@dataclass(frozen=True)
class Choice(Action):
    """A unit, or a whole side, picks one of some words."""

    choices: ClassVar[tuple[str, ...]]
    by_unit: ClassVar[bool] = True
    unit: AnyUnitName
    choice: str

    def __init_subclass__(cls) -> None:
        words: Any = Annotated[str, lambda names, unit, value: cls.choices[value]]
        cls.__annotations__ = {"choice": words}
        dataclass(frozen=True)(cls)

    def __str__(self) -> str:
        return f"{self.unit}: {self.choice}" if self.unit else self.choice


FORMS = (Movement, Aim, Pick, Choice)
MOVE, AIM, PICK, CHOICE = range(len(FORMS))
LAYOUTS = (
    "a destination: 0 stays, and the rest spiral outwards",
    "1 + the enemy's row among its side's; 0 picks none",
    "1 + the unit's row; 0 picks none",
    "its place among the choices",
)


def form_of(action: type[Action]) -> int:
    if action is Movement:
        return MOVE
    for form in AIM, PICK, CHOICE:
        if issubclass(action, FORMS[form]) and hasattr(action, "kind"):
            return form
    raise TypeError(f"{action.__name__} must be Movement, or a subclass of Aim, Pick or Choice with a `kind`")


def count_options(action: Any, sizes: Mapping[str, int]) -> int:
    if form_of(action) == MOVE:
        return steps_within(sizes["move"])
    return len(action.choices) if form_of(action) == CHOICE else 1 + sizes["side"]


@kernel
def offer_moves(game: Game, unit: Unit, points: int) -> None:
    """B4: every hex that it can walk to with so many movement points, and no more than its `move`."""
    points = max(min(points, unit.walk), 0)
    flood(game, unit.number, points)
    list_ends(game, unit.number, points, 0)


@kernel
def destination(game: Game, option: int) -> int:
    return hex_after(game, game.units[game.state.actor], option)


@kernel
def offer_target(game: Game, enemy: Unit) -> None:
    if enemy.alive and enemy.side != game.state.side:
        offer_target_if(game, 0, enemy, True)


@kernel
def target_of(game: Game, option: int) -> Unit:
    """Of an option other than 0."""
    if option == 0:
        raise ValueError("option 0 has no target; test for it first")
    return game.units[weapon_and_target(game, option)[1]]


@kernel
def offer_unit(game: Game, unit: Unit) -> None:
    if unit.alive and unit.side == game.state.side:
        offer(game, 1 + unit.number - game.setup.first_unit[unit.side])


@kernel
def picked(game: Game, option: int) -> Unit:
    """Of an option other than 0."""
    if option == 0:
        raise ValueError("option 0 picks no unit; test for it first")
    unit: Unit = game.units[game.setup.first_unit[game.state.side] + option - 1]
    return unit


@kernel
def action_details(game: Game, option: int) -> Details:
    actor, form = game.state.actor, game.setup.heads[game.state.head].form
    if form == MOVE:
        return move_details(game, option)
    if form == PICK:
        return details(picked(game, option).number if option else NOBODY, 0, 0, 0)
    if form == AIM:
        return details(actor, target_of(game, option).number if option else NOBODY, 0, 0)
    return details(actor, option, 0, 0)
