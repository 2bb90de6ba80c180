"""What agents that start from a tactic's or a network's opinion have in common."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexwar_env.battle import Battle
from hexwar_env.core.actions import Action
from hexwar_env.core.dice import derive_seed
from hexwar_env.errors import InputError
from hexwar_env.runtime.batch import Batch, Indices
from hexwar_env.tactics.tactic import Tactic

Scores = NDArray[np.float64]  # (battles, flat actions); −inf for an action with no score


class Derived(ABC):
    """It keeps nothing between decisions, so threads can share it. Its randomness is the battle's seed."""

    def __init__(self, base: Any, name: str) -> None:
        if not isinstance(base, Tactic) and not hasattr(base, "for_game"):
            raise InputError(f"{name} builds on a tactic or a bot, and {base!r} is neither")
        self.base, self.name = base, name

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.name!r})"

    @abstractmethod
    def act_copies(self, copies: Batch) -> Indices: ...

    def check(self, ruleset: str) -> None:
        self.base.check(ruleset)

    def fingerprint(self, ruleset: str) -> bytes:
        """All that its play depends on, for the arena to tell when it has changed."""
        settings = {key: value for key, value in vars(self).items() if key not in ("base", "name")}
        if isinstance(self.base, Tactic):
            return repr((settings, self.base.file(ruleset).to_dict()["decisions"])).encode()
        return repr(settings).encode() + bytes(self.base.fingerprint(ruleset))

    def act(self, battle: Battle) -> Action:
        return battle.decode(int(self.act_copies(own_copy(battle))[0]))

    def scores(self, battle: Battle) -> dict[Action, float]:
        """What it makes of the actions that it weighs."""
        scores = [] if battle.over else self.judge(own_copy(battle))[0].tolist()
        return {battle.decode(action): score for action, score in enumerate(scores) if score > -np.inf}

    def judge(self, copies: Batch) -> Scores:
        return opinion_of(self.base, copies)[1]


def own_copy(battle: Battle) -> Batch:
    """Its dice depend on the seed and the position alone, so a position that is sent elsewhere repeats."""
    copy, seen = battle.batch.copy(slice(None)), battle.batch.observe(options=False)
    copy.recording = False
    copy.reseed(
        derive_seed("own", battle.batch.seats["seed"][0], *(rows.tobytes() for rows in seen.values()))
    )
    return copy


def opinion_of(base: Any, copies: Batch) -> tuple[Indices, Scores]:
    """Each battle's flat actions, from the one that `base` would play to the illegal; and its scores."""
    scores = np.full(copies.masks.shape, -np.inf)
    if isinstance(base, Tactic):
        choices, given = copies.advise(base.number_in(copies))
        np.copyto(scores, given, where=copies.masks != 0)
    else:
        bot = base.for_game(copies.tables.ruleset.name)
        inputs, actions = bot.inputs_for(copies.observe())
        scores[inputs["owners"], actions] = bot.score_rows(inputs, bot.ruleset)
        choices = scores.argmax(axis=1)
    keys = -scores
    keys[copies.everyone, choices] = -np.inf  # a tactic with a temperature may not choose its best
    return np.argsort(keys, axis=1, kind="stable"), scores
