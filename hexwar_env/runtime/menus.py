"""A decision's options as typed actions, kept since making one takes longer than playing it."""

from collections.abc import Sequence
from itertools import compress
from typing import Any

from hexwar_env.core.actions import Action, Movement, read_actions
from hexwar_env.core.setups import NOBODY
from hexwar_env.engine.stage import Question, Stage
from hexwar_env.runtime.batch import Batch
from hexwar_env.runtime.tables import Tables

KEPT_MENUS, KEPT_LISTS = 4096, 16


class Menu:
    """The actions of one question, each made when first asked for, from a battle that stands at it."""

    def __init__(self, tables: Tables, stage: Stage, question: Question) -> None:
        self.ruleset, self.stage, self.question = tables.ruleset, stage, question
        self.head: slice[int, int, Any] = tables.heads[tables.ruleset.heads[question.head]]
        self.indices = range(self.head.start, self.head.stop)
        self._actions: dict[int, Action] = {}  # by flat index
        self._indices: dict[int, int] = {}  # by the action's `id`, which is far quicker than its hash
        self._lists: dict[bytes, list[Action]] = {}  # by the head's part of a mask

    def made(self, indices: Sequence[int], batch: Batch) -> list[Action]:
        if missing := [index for index in indices if index not in self._actions]:
            game, kind = batch.game(0), self.ruleset.actions[self.question.head]
            details = [
                self.ruleset.kernels.action_details(game, index - self.head.start) for index in missing
            ]
            for index, action in zip(missing, read_actions(kind, details, self.stage.names), strict=True):
                self._indices[id(self._actions.setdefault(index, action))] = index
        return [self._actions[index] for index in indices]

    def legal(self, mask: memoryview, batch: Batch) -> list[Action]:
        allowed = mask[self.head].tobytes()
        actions = self._lists.get(allowed)
        if actions is None:
            if len(self._lists) >= KEPT_LISTS:
                self._lists.clear()
            actions = self._lists[allowed] = self.made(list(compress(self.indices, allowed)), batch)
        return actions.copy()

    def index(self, action: object) -> int:
        """NOBODY if this very object was not made here."""
        return self._indices.get(id(action), NOBODY)


class MoveMenu(Menu):
    """A unit is seldom asked twice to move from one hex, so this keeps only its last list."""

    _last: tuple[Sequence[int], Sequence[Action]] = (), ()

    def made(self, indices: Sequence[int], batch: Batch) -> list[Action]:
        return self._moves([index - self.head.start for index in indices])

    def legal(self, mask: memoryview, batch: Batch) -> list[Action]:
        return self._moves(list(compress(range(len(self.indices)), mask[self.head])))

    def _moves(self, steps: Sequence[int]) -> list[Action]:
        moves = self.stage.movements(self.question, steps)
        self._last = steps, moves
        return moves.copy()

    def index(self, action: object) -> int:
        for step, move in zip(*self._last, strict=True):
            if move is action:
                return self.head.start + step
        return NOBODY


def new_menu(tables: Tables, stage: Stage, question: tuple[int, ...]) -> Menu:
    """It is kept in `stage.menus`, and so goes when its scenario does."""
    if len(stage.menus) >= KEPT_MENUS:
        stage.menus.clear()
    kind = MoveMenu if tables.ruleset.heads[question[0]] == Movement.kind else Menu
    stage.menus[question] = menu = kind(tables, stage, Question(*question))
    return menu
