"""A decision's options as typed actions, kept since making one takes longer than playing it."""

from collections.abc import Sequence

import numpy as np

from hexwar_env.core.actions import Action, Movement
from hexwar_env.core.setups import NOBODY
from hexwar_env.engine.stage import Question, Stage
from hexwar_env.runtime.tables import Tables

KEPT_MENUS = 4096


class Menu(dict[int, Action]):
    """The actions of one question by flat index, each made when first asked for."""

    def __init__(self, tables: Tables, stage: Stage, question: Question) -> None:
        self.ruleset, self.stage, self.question = tables.ruleset, stage, question
        self.start: int = tables.heads[tables.ruleset.heads[question.head]].start
        self._indices: dict[Action, int] = {}

    def __missing__(self, index: int) -> Action:
        [action] = self.ruleset.actions(self.stage, self.question, [index - self.start])
        self[index], self._indices[action] = action, index
        return action

    def actions(self, mask: memoryview) -> list[Action]:
        return list(map(self.__getitem__, np.frombuffer(mask, np.int8).nonzero()[0].tolist()))

    def index(self, action: Action) -> int:
        """NOBODY if the action has not been made here."""
        return self._indices.get(action, NOBODY)


class MoveMenu(Menu):
    """A unit is seldom asked twice to move from one hex, so this keeps only its last list."""

    _last: tuple[Sequence[int], Sequence[Action]] = (), ()

    def actions(self, mask: memoryview) -> list[Action]:
        steps = np.frombuffer(mask, np.int8, -1, self.start).nonzero()[0].tolist()
        moves = self.ruleset.actions(self.stage, self.question, steps)
        self._last = steps, moves
        return moves.copy()

    def index(self, action: Action) -> int:
        for step, move in zip(*self._last, strict=True):
            if move is action:
                return self.start + step
        return super().index(action)


def new_menu(tables: Tables, stage: Stage, question: tuple[int, ...]) -> Menu:
    """It is kept in `stage.menus`, and so goes when its scenario does."""
    if len(stage.menus) >= KEPT_MENUS:
        stage.menus.clear()
    kind = MoveMenu if tables.ruleset.heads[question[0]] == Movement.kind else Menu
    stage.menus[question] = menu = kind(tables, stage, Question(*question))
    return menu
