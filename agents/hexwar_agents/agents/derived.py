"""What search, slips and sampling have in common: they overrule another agent, by its scores."""

import copy
from abc import abstractmethod
from typing import Any, Self

from hexwar_env.agent import AgentSource, find_agent
from hexwar_env.agents.base import ScoringAgent
from hexwar_env.errors import InputError
from hexwar_env.runtime.policy import Policy


class Derived(ScoringAgent):
    """Its randomness comes from the battle's seed and the position, so a position sent elsewhere repeats."""

    def __init__(self, base: AgentSource, name: str) -> None:
        self.base, self.name = find_agent(base), name
        if not self.base.scores_options:
            raise InputError(f"{name} builds on an agent that scores options, and {self.base!r} does not")
        self.is_guest, self.remembers = self.base.is_guest, self.base.remembers
        self._policies: dict[str, Policy] = {}

    @property
    @abstractmethod
    def settings(self) -> dict[str, Any]:
        """All that it adds to its base."""

    @abstractmethod
    def overrule(self, policy: Policy, ruleset: str) -> Policy: ...

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_policies": {}}

    def check(self, ruleset: str) -> None:
        self.base.check(ruleset)

    def policy(self, ruleset: str) -> Policy:
        if ruleset not in self._policies:
            policy = self.base.policy(ruleset)
            assert policy is not None
            self._policies[ruleset] = self.overrule(policy, ruleset)
        return self._policies[ruleset]

    def within(self, milliseconds: float) -> Self:
        hurried = copy.copy(self)
        hurried.base = self.base.within(milliseconds)
        return hurried

    def fingerprint(self, ruleset: str) -> bytes | None:
        base = self.base.fingerprint(ruleset)
        return base and repr((type(self).__name__, self.settings)).encode() + base
