"""A decision's options as typed actions, kept since making one takes longer than playing it.

A menu is for one kind of decision by one unit. With it, `State.about` settles what each option means.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import compress

from hexwar_env.board.hexes import spiral, view_sign
from hexwar_env.core.actions import Action, Movement, read_actions
from hexwar_env.core.setups import NOBODY
from hexwar_env.engine.deploying import action_details
from hexwar_env.engine.stage import Stage
from hexwar_env.runtime.batch import Batch
from hexwar_env.runtime.tables import Tables

KEPT_LISTS = 64  # in one menu
KEPT_MOVES = 1 << 18  # of all the units together


class Menu:
    """Each action is made when first asked for, from a battle that stands at the decision."""

    def __init__(self, tables: Tables, stage: Stage, head: int) -> None:
        self.stage, self.kind = stage, tables.ruleset.actions[head]
        self.head = tables.heads[self.kind.kind]
        self.indices = range(self.head.start, self.head.stop)
        self._actions = defaultdict[int, dict[int, Action]](dict)  # by `about`, then by flat index
        self._places: dict[int, tuple[int, int]] = {}  # the same, by the action's `id`: its hash is slow
        self._lists: dict[tuple[int, bytes], list[Action]] = {}  # by `about` and the head's part of a mask

    def made(self, indices: Sequence[int], about: int, batch: Batch) -> list[Action]:
        known = self._actions[about]
        if missing := set(indices).difference(known):
            game = batch.game(0)
            details = [action_details(game, index - self.indices.start) for index in missing]
            for index, action in zip(
                missing, read_actions(self.kind, details, self.stage.names), strict=True
            ):
                self._places[id(known.setdefault(index, action))] = about, index
        return [known[index] for index in indices]

    def legal(self, mask: memoryview, about: int, batch: Batch) -> list[Action]:
        key = about, mask[self.head].tobytes()
        actions = self._lists.get(key)
        if actions is None:
            if len(self._lists) >= KEPT_LISTS:
                self._lists.clear()
            actions = self._lists[key] = self.made(list(compress(self.indices, key[1])), about, batch)
        return actions.copy()

    def index(self, action: object, about: int) -> int:
        """NOBODY unless this very object was made here, for that `about`."""
        made_for, index = self._places.get(id(action), (about, NOBODY))
        return index if made_for == about else NOBODY


class MoveMenu(Menu):
    """`about` is the unit's hex. It seldom moves twice from one, but it often moves to the same ones."""

    def __init__(self, tables: Tables, stage: Stage, head: int, unit: int) -> None:
        super().__init__(tables, stage, head)
        steps = view_sign(stage.units[unit].side) * spiral()[: len(self.indices)]
        self._shifts: list[int] = (steps @ (1, stage.chart.stride)).tolist()
        self._name, self._most = stage.units[unit].name, KEPT_MOVES // len(stage.units)
        self._forget()

    def _forget(self) -> None:
        self._moves: list[Movement | None] = [None] * self.stage.chart.hex_count  # by the hex where each ends
        self._count = 0

    def _new(self, there: int) -> Movement:
        self._moves[there] = move = Movement(self._name, self.stage.chart.coordinates[there])
        self._count += 1
        return move

    def _to(self, shifts: Iterable[int], about: int) -> list[Action]:
        if self._count > self._most:
            self._forget()
        moves = self._moves
        return [moves[about + shift] or self._new(about + shift) for shift in shifts]

    def made(self, indices: Sequence[int], about: int, batch: Batch) -> list[Action]:
        return self._to((self._shifts[index - self.indices.start] for index in indices), about)

    def legal(self, mask: memoryview, about: int, batch: Batch) -> list[Action]:
        return self._to(compress(self._shifts, mask[self.head].tobytes()), about)

    def index(self, action: object, about: int) -> int:
        """On a narrow map two steps can have one shift. If this is the illegal one, the caller looks on."""
        try:
            there = self.stage.chart.hex(action.to) if type(action) is Movement else NOBODY
            if self._moves[there] is action is not None:
                return self.indices.start + self._shifts.index(there - about)
        except (LookupError, TypeError, ValueError):  # it is not one of ours
            pass
        return NOBODY


def new_menu(tables: Tables, stage: Stage, head: int, unit: int) -> Menu:
    """It is kept in `stage.menus`, and so goes when its scenario does."""
    is_move = tables.ruleset.actions[head] is Movement
    stage.menus[head, unit] = menu = (
        MoveMenu(tables, stage, head, unit) if is_move else Menu(tables, stage, head)
    )
    return menu
