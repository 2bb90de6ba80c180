"""A user's object as a `BaseAgent`. This is the one place that looks for its optional methods."""

import inspect
import math
from collections.abc import Callable
from typing import Any

from hexwar_env.agents.base import BaseAgent, Choice
from hexwar_env.battle import Battle
from hexwar_env.core.actions import Action
from hexwar_env.errors import IllegalActionError
from hexwar_env.runtime.batch import Batch, Indices
from hexwar_env.runtime.identities import Identities
from hexwar_env.runtime.policy import InPython, Policy, Scores


def no_values(batch: Batch) -> Scores | None:
    return None


def _named_by(act_batch: Callable[..., Any]) -> list[str]:
    """Its parameters after the first two that ask which battles these are."""
    try:
        names = list(inspect.signature(act_batch).parameters)[2:]
    except ValueError:  # written in C
        return []
    return [name for name in names if name in Identities._fields]


class Guest(BaseAgent):
    is_guest = True

    def __init__(self, agent: Any) -> None:
        self.agent, self.name = agent, str(getattr(agent, "name", type(agent).__name__))
        self._act, self._act_batch, self._act_copies = map(self._method, ("act", "act_batch", "act_copies"))
        self.takes_batches = bool(self._act_batch or self._act_copies or not self._act)
        self._told = _named_by(self._act_batch) if self._act_batch else []
        scores, values = self._method("score_options"), self._method("value_positions")
        self._policy = scores and Policy(InPython(scores, values or no_values))
        self.scores_options = bool(scores)

    @property
    def original(self) -> Any:
        return self.agent

    def _method(self, name: str) -> Callable[..., Any] | None:
        return getattr(self.agent, name, None)

    def __repr__(self) -> str:
        return repr(self.agent)

    def __reduce__(self) -> tuple[Any, ...]:
        return Guest, (self.agent,)

    def check(self, ruleset: str) -> None:
        if check := self._method("check"):
            check(ruleset)

    def policy(self, ruleset: str) -> Policy | None:
        return self._policy

    def act(self, battle: Battle) -> Action:
        if self._act:
            action: Action = self._act(battle.for_decider())
            return action
        return battle.decode(int(self.choose(battle.batch, battle.batch.everyone)[0]))

    def choose(self, batch: Batch, battles: Indices) -> Indices:
        if self._act_copies:
            chosen = self._act_copies(batch.copies_for_agent(battles))
        elif self._act_batch:
            known = batch.identify(self.agent, battles)._asdict() if self._told else {}
            told = {name: known[name] for name in self._told}
            chosen = self._act_batch(batch.observe(battles), batch.tables, **told)
        elif self._policy and not self._act:
            chosen = batch.advise(self._policy, battles).actions
        else:
            return super().choose(batch, battles)
        actions = batch.checked_actions(chosen, len(battles))
        if not batch.blocks.masks[battles, actions].all():
            raise IllegalActionError(f"{self!r} chose an action that `action_mask` does not allow")
        return actions

    def scores(self, battle: Battle) -> dict[Action, float]:
        if own := self._method("scores"):
            scored = own(battle.for_decider()).items()
        elif self._policy:
            scored = zip(battle.legal_actions(), battle.batch.advise(self._policy).legal.scores, strict=False)
        else:
            return {}
        return {action: float(score) for action, score in scored if math.isfinite(score)}

    def consider(self, battle: Battle) -> Choice:
        scores = self.scores(Battle.copied_from(battle.batch, 0))
        return Choice(self.act(battle), scores)
