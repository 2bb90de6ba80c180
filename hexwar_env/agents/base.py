"""All that HexWar may ask of an agent, with a default for whatever the agent has no use for."""

import math
from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Any, NamedTuple, Self

import numpy as np

from hexwar_env.battle import Battle
from hexwar_env.core.actions import Action
from hexwar_env.engine.blocks import OUTSIDE
from hexwar_env.runtime.batch import Batch, Indices
from hexwar_env.runtime.policy import Policy, Scores


class Choice(NamedTuple):
    action: Action
    scores: dict[Action, float]  # of the actions that were weighed; empty if the agent scores none
    slipped: bool = False


class BaseAgent(ABC):
    name: str
    is_guest = False  # a user's object: it may run any code, and may not bear being called from two threads
    scores_options = False  # so it has a `policy`
    remembers = False  # its scores depend on the battle so far, so a copy of a position will not do
    takes_batches = False  # otherwise it is best asked about one battle from start to end

    @property
    def original(self) -> Any:
        """The object that the user gave."""
        return self

    @abstractmethod
    def act(self, battle: Battle) -> Action: ...

    def check(self, ruleset: str) -> None:
        """Raises InputError if it cannot play that game."""
        self.policy(ruleset)

    def policy(self, ruleset: str) -> Policy | None:
        """How it decides; None if it does not score options."""
        return None

    def about(self, ruleset: str) -> str:
        return ""

    def written(self, ruleset: str) -> dict[str, Any] | None:
        """What a file of it would hold, if it is one that results keep a copy of."""
        return None

    def fingerprint(self, ruleset: str) -> bytes | None:
        """All that its play depends on; None if that cannot be known."""
        return None

    def within(self, milliseconds: float) -> Self:
        """The same agent, with no more time than that for a decision, if it takes its time."""
        return self

    def compiled_policy(self, ruleset: str) -> Policy | None:
        """None if the engine cannot play it alone, so that it must be asked, with `choose`."""
        policy = None if self.is_guest else self.policy(ruleset)
        return policy if policy and policy.is_compiled else None

    def seat_in(self, batch: Batch) -> int:
        """The number by which the batch's seats can name it: OUTSIDE, unless the engine can play it."""
        policy = self.compiled_policy(batch.tables.ruleset.name)
        return OUTSIDE if policy is None else batch.seat(policy)

    def choose(self, batch: Batch, battles: Indices) -> Indices:
        """Its legal flat action in each of these battles, which stay as they are."""
        actions = np.zeros(len(battles), np.int64)
        for row, battle in enumerate(battles.tolist()):
            copy = batch.copies_for_agent(battles[row : row + 1])
            copy.recording = True
            # The agent may have played on in its copy, so another one judges the action.
            actions[row] = Battle.copied_from(batch, battle).encode(self.act(Battle.of_batch(copy)))
        return actions

    def scores(self, battle: Battle) -> dict[Action, float]:
        """What it makes of the actions that it weighs."""
        return {}

    def consider(self, battle: Battle) -> Choice:
        """What it would play, and why."""
        return Choice(self.act(battle), {})


class ScoringAgent(BaseAgent):
    """It keeps nothing between decisions, so threads can share it."""

    scores_options = takes_batches = True

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.name!r})"

    @abstractmethod
    def policy(self, ruleset: str) -> Policy: ...

    def choose(self, batch: Batch, battles: Indices) -> Indices:
        return batch.advise(self.policy(batch.tables.ruleset.name), battles).actions

    def act(self, battle: Battle) -> Action:
        """Any randomness comes from the battle's seed, never from its dice."""
        return battle.decode(int(self.choose(battle.batch, battle.batch.everyone)[0]))

    def consider(self, battle: Battle) -> Choice:
        advice = battle.batch.advise(self.policy(battle.ruleset.name))
        scored = zip(battle.legal_actions(), advice.legal.scores.tolist(), strict=False)
        scores = {action: score for action, score in scored if score > -math.inf}
        return Choice(battle.decode(int(advice.actions[0])), scores, bool(advice.slipped[0]))

    def scores(self, battle: Battle) -> dict[Action, float]:
        return {} if battle.over else self.consider(Battle.copied_from(battle.batch, 0)).scores

    def score_options(self, batch: Batch) -> Scores:
        return batch.advise(self.policy(batch.tables.ruleset.name)).legal.scores.copy()

    def value_positions(self, batch: Batch) -> Scores | None:
        policy = self.policy(batch.tables.ruleset.name)
        if policy.is_tactic:
            return None
        values = batch.advise(replace(policy, values=True, search=None, slips=0)).values.copy()
        return None if np.isnan(values).any() else values
