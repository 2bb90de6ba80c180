"""Many battles of one scenario, stepped together: the forward model for a search of the user's own."""

from collections.abc import Iterator, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hexwar_env.agent import AgentSource, find_agent
from hexwar_env.arguments import whole
from hexwar_env.battle import Battle, seed_or_fresh
from hexwar_env.core.dice import derive_seed
from hexwar_env.engine.blocks import OUTSIDE
from hexwar_env.errors import IllegalActionError, InputError
from hexwar_env.memory import require_memory
from hexwar_env.runtime.batch import MAX_SEED, Batch, Indices
from hexwar_env.runtime.outputs import Observations

MOST_BATTLES = 1 << 24


class Battles:
    """Each stands at a decision with more than one option, or is over. Arrays have a row for each."""

    _batch: Batch

    def __init__(self, battles: Sequence[Battle], seed: int | None = None) -> None:
        """Copies of these battles, with fresh dice. Equal seeds give equal dice."""
        if not (
            isinstance(battles, Sequence) and battles and all(isinstance(one, Battle) for one in battles)
        ):
            raise InputError("battles: expected a list of one or more Battles; for many of one, use `repeat`")
        self._batch = self.repeat(battles[0], len(battles))._batch
        for row, battle in enumerate(battles):
            if not _are_alike(battle, battles[0]):
                raise InputError(
                    f"battles[{row}] is of another scenario or environment than the first; keep them apart"
                )
            self._batch.load(np.array([row]), battle.batch.save(battle.batch.everyone))
        self._reseed(seed)

    @classmethod
    def repeat(cls, battle: Battle, count: int, seed: int | None = None) -> Self:
        """So many copies of a battle, each with fresh dice of its own. Equal seeds give equal dice."""
        if not isinstance(battle, Battle):
            raise InputError(f"battle: expected a Battle; found {type(battle).__name__}")
        battles = cls._copied(battle.batch, np.zeros(whole("count", count, MOST_BATTLES), np.int64))
        battles._reseed(seed)
        return battles

    @classmethod
    def _copied(cls, batch: Batch, rows: Indices) -> Self:
        require_memory(len(rows) * batch.tables.layout.size, f"{len(rows):,} battles", "their number")
        battles = object.__new__(cls)
        battles._batch = batch.copy(rows)
        battles._batch.recording = False
        return battles

    def _reseed(self, seed: int | None) -> None:
        """Hashed, or the copies of one seed would mostly be those of the next."""
        self._batch.reseed(
            (derive_seed("copies", seed_or_fresh(seed)) // 2 + self._batch.everyone) & MAX_SEED
        )

    def copy(self, rows: ArrayLike | slice | None = None, seed: int | None = None) -> Self:
        """Of all the battles, or those that `rows` picks as it would from an array.

        They will roll the same dice as their originals, unless a `seed` gives each its own.
        """
        battles = self._copied(self._batch, self._rows(slice(None) if rows is None else rows))
        if seed is not None:
            battles._reseed(seed)
        return battles

    def _rows(self, rows: Any) -> Indices:
        try:
            return np.atleast_1d(self._batch.everyone[rows]).ravel()
        except (IndexError, TypeError, ValueError) as error:
            raise InputError(
                f"rows: expected numbers below {len(self)}, a slice or a mask ({error})"
            ) from None

    def __len__(self) -> int:
        return self._batch.size

    def __getitem__(self, row: int) -> Battle:
        """A copy of one, with the same dice and no events so far."""
        if not isinstance(row, int | np.integer):
            raise InputError("a Battles is indexed by one whole number; for several, use `copy(rows)`")
        battle = Battle.copied_from(self._batch, range(len(self))[row])
        battle.batch.recording = True
        return battle

    def __iter__(self) -> Iterator[Battle]:
        return map(self.__getitem__, range(len(self)))

    def __repr__(self) -> str:
        return f"<Battles: {len(self):,}, of which {np.count_nonzero(self.over):,} are over>"

    @property
    def masks(self) -> NDArray[np.int8]:
        """(battles, flat actions): 1 where legal. A battle that is over allows action 0."""
        return self._batch.masks

    @property
    def over(self) -> NDArray[np.bool_]:
        return self._batch.over

    @property
    def winner(self) -> NDArray[np.int32]:
        """0 or 1; −1 for a draw, and until the battle is over."""
        return self._batch.winners

    @property
    def side(self) -> NDArray[np.int32]:
        """Who is to decide; −1 once the battle is over."""
        return np.where(self._batch.over, np.int32(-1), self._batch.sides)

    @property
    def round(self) -> NDArray[np.int32]:
        return self._batch.rounds

    @property
    def score(self) -> NDArray[np.int32]:
        """(battles, sides)."""
        return self._batch.scores

    def observe(self, **keywords: Any) -> Observations:
        """What each side that decides sees: the observations of a vector environment with these keywords."""
        return self._batch.observe(**keywords)

    def step(self, actions: ArrayLike) -> None:
        """Play a flat action in each, and on to its next decision. A battle that is over ignores its own.

        If any is illegal, none is played.
        """
        batch = self._batch
        orders = batch.checked_actions(actions, batch.size)
        if (row := batch.first_illegal(orders)) is not None:
            raise IllegalActionError(f"actions[{row}] is {orders[row]}, which `masks[{row}]` does not allow")
        playing = (~batch.over).nonzero()[0]
        batch.run(orders[playing], playing)

    def choose(self, agent: AgentSource) -> Indices:
        """The flat action that an agent would take in each; 0 where the battle is over."""
        batch, actions = self._batch, np.zeros(len(self), np.int64)
        player = find_agent(agent, batch.tables.ruleset.name)
        if len(playing := np.flatnonzero(~batch.over)):
            actions[playing] = player.choose(batch, playing)
        return actions

    def play_out(self, first: AgentSource, second: AgentSource | None = None) -> NDArray[np.int32]:
        """Let agents play each battle to its end, and return `winner`. By default one plays both sides."""
        batch = self._batch
        agents = [find_agent(first, batch.tables.ruleset.name)]
        agents.append(agents[0] if second is None else find_agent(second, batch.tables.ruleset.name))
        try:
            batch.play_out([agent.seat_in(batch) for agent in agents])
            while not batch.over.all():  # for those that the engine cannot play itself
                for side, agent in enumerate(agents):
                    if len(theirs := np.flatnonzero(self.side == side)):
                        batch.run(agent.choose(batch, theirs), theirs)
        except BaseException:  # such as Ctrl-C: each then goes on from where it stood
            batch.play_out(OUTSIDE)
            raise
        return self.winner


def _are_alike(one: Battle, other: Battle) -> bool:
    """So that their bytes mean the same."""
    mine, theirs = one.batch.tables, other.batch.tables
    return mine is theirs or (mine.scenarios, mine.sizes) == (theirs.scenarios, theirs.sizes)
