"""What a game gives the engine. Its folder's `ruleset.py` has one of these, named `RULESET`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from hexwar_env.board.tables import Slot
from hexwar_env.core import game, tables
from hexwar_env.core.actions import Action, Movement
from hexwar_env.core.records import Row
from hexwar_env.engine import hooks
from hexwar_env.engine.position import Listed, Position, UnitPosition
from hexwar_env.engine.stage import Question, Stage


class Ruleset(ABC):
    name: ClassVar[str]
    heads: ClassVar[tuple[str, ...]]
    phases: ClassVar[tuple[str, ...]]
    kernels: ClassVar[hooks.Kernels]
    state: ClassVar[type[game.State]]
    unit: ClassVar[type[game.Piece]]
    setup: ClassVar[type[tables.Setup]]
    work: ClassVar[type[game.Work]]
    position: ClassVar[type[Position]]
    unit_position: ClassVar[type[UnitPosition]]
    layout: ClassVar[Mapping[str, str]]  # by head: what its options are, for the manual

    def __init__(self) -> None:
        hooks.register(self.state.dtype, self.kernels)
        rows = self.work.hints
        self.rows: dict[str, type[Row]] = {
            "battle": rows["battle_row"],
            "units": rows["unit_row"],
            "abilities": rows["ability_row"],
            "options": rows["rows"].row,
        }
        self.columns = {key: row.columns for key, row in self.rows.items()}
        self.features = {key: tuple(columns) for key, columns in self.columns.items()}

    def __reduce__(self) -> str:
        return "RULESET"

    @abstractmethod
    def slots(self, scenario: Any) -> list[Slot]:
        """The units that are or may come in play."""

    @abstractmethod
    def sizes(self, scenario: Any) -> dict[str, int]:
        """The longest `range`, the most `abilities` on a unit, and whatever else `head_sizes` needs."""

    @abstractmethod
    def head_sizes(self, sizes: Mapping[str, int]) -> Sequence[int]:
        """How many options each head has. `sizes["side"]` is the most units on a side."""

    @abstractmethod
    def fill(self, setup: Any, stage: Stage) -> None:
        """Write the scenario's tables, starting with `fill_board`."""

    @abstractmethod
    def action(self, stage: Stage, question: Question, option: int) -> Action:
        """A legal option in the players' words, of any head but `movement`."""

    def actions(self, stage: Stage, question: Question, options: Sequence[int]) -> list[Action]:
        if self.heads[question.head] == Movement.kind:
            return stage.movements(question, options)
        return [self.action(stage, question, option) for option in options]

    @abstractmethod
    def write_position(self, battle: Any, stage: Stage, written: dict[str, Any]) -> None:
        """Add the game's own keys to a position that has the shared ones."""

    @abstractmethod
    def read_position(self, battle: Any, stage: Stage, written: Any, listed: Listed) -> None:
        """Check and take up the game's own keys. Compiled code trusts whatever passes."""
