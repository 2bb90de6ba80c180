"""Any bot at a temperature: it draws its choice from the softmax of its scores."""

from dataclasses import replace
from typing import Any

import numpy as np

from hexwar_agents.agents.derived import Derived
from hexwar_env.agent import AgentSource
from hexwar_env.arguments import positive
from hexwar_env.engine.tactics import CompiledTactic
from hexwar_env.runtime.policy import Policy

HOTTEST = 1_000_000


class Sampling(Derived):
    """At 1, a network plays as it did in training. Under a search, it is the first choice that is drawn."""

    def __init__(
        self, base: AgentSource = "tactician", temperature: float = 1, name: str = "sampling"
    ) -> None:
        self.temperature = positive("temperature", temperature, HOTTEST)
        super().__init__(base, name)

    @property
    def settings(self) -> dict[str, Any]:
        return {"temperature": self.temperature}

    def overrule(self, policy: Policy, ruleset: str) -> Policy:
        if not isinstance(policy.scorer, np.ndarray):
            return replace(policy, temperature=self.temperature)
        tactic = CompiledTactic.zeros(1)
        tactic.view(np.uint8)[:] = policy.scorer.view(np.uint8)
        tactic["weights"]["temperature"] = self.temperature
        return replace(policy, scorer=tactic)
