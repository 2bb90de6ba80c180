"""The records and the observation's rows that a new game extends."""

from typing import Annotated, Any, TypeAlias

from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.records import Record, Table
from hexwar_env.core import game, setups, shared_columns
from hexwar_env.core.meanings import DERIVED, Derived
from hexwar_env.core.setups import MAX_HEADS

MOST_ADDED = 64  # fields of a state, and of a unit


class BattleRow(shared_columns.Stakes):
    pass


class UnitRow(shared_columns.Whereabouts):
    pass


class OptionRow(shared_columns.Routes):
    acts: Annotated[float, "1 for every option but the one that does nothing"]
    hit_chance: Annotated[float, "the chance that the attack hits"]
    kill_chance: Annotated[float, "the chance that it destroys its target"]
    damage: Annotated[float, "the damage that it expects to deal, in average units"]


class State(game.State):
    pass


class Unit(game.Unit):
    pass


class Head(Record):
    form: int  # see `decisions.py`
    by_unit: bool  # or else it is the whole side's decision
    option_count: int


class Blanks(Record):
    """Where the fields that the game adds to a record lie."""

    count: int
    starts: Annotated[Table[int], MOST_ADDED]
    lengths: Annotated[Table[int], MOST_ADDED]


class Setup(setups.Setup):
    head_count: Derived[int]
    heads: Annotated[Table[Head], MAX_HEADS, DERIVED]
    of_state: Derived[Blanks]
    of_unit: Derived[Blanks]
    # A ruleset adds `designs`; and `blank_state` and `blank_unit`, with the values that those start with.


class Work(game.Work):
    option_row: OptionRow
    idle: int  # steps since a player last had a choice


Game: TypeAlias = game.GameOf[State, Unit, Any, Any]


@kernel
def design_of(game: Game, unit: Unit) -> Any:
    """The whole numbers, flags and floats of its unit type."""
    return game.setup.designs[unit.design]
