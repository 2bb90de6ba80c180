"""An easier opponent: an agent that sometimes settles for a worse option."""

from dataclasses import replace
from typing import Any

from hexwar_agents.agents.derived import Derived
from hexwar_env.agent import AgentSource
from hexwar_env.errors import InputError
from hexwar_env.runtime.policy import Policy


class Fallible(Derived):
    """With the chance `slips`, it plays another option from the better half. It never slips into idleness."""

    def __init__(self, base: AgentSource = "tactician", slips: float = 0.2, name: str = "fallible") -> None:
        if isinstance(slips, bool) or not isinstance(slips, int | float) or not 0 <= slips <= 1:
            raise InputError(f"slips: expected a chance from 0 to 1; found {slips!r}")
        super().__init__(base, name)
        self.slips = slips

    @property
    def settings(self) -> dict[str, Any]:
        return {"slips": self.slips}

    def overrule(self, policy: Policy, ruleset: str) -> Policy:
        return replace(policy, slips=1 - (1 - policy.slips) * (1 - self.slips))
