"""HexWar's own network as an agent, straight from its weights."""

from collections.abc import Mapping

from hexwar_env.agents.base import ScoringAgent
from hexwar_env.errors import InputError
from hexwar_env.rulesets import ruleset as find_ruleset
from hexwar_env.runtime.network import Floats, PackedNetwork, fits, renamed
from hexwar_env.runtime.policy import Policy
from hexwar_env.scenario.discovery import lineage, other_game


class Network(ScoringAgent):
    """It plays inside the engine: its best option, or at a `temperature` above 0 a draw from the softmax."""

    def __init__(
        self, weights: Mapping[str, Floats], ruleset: str, name: str = "network", temperature: float = 0
    ) -> None:
        """`weights` is the state of an `OptionNetwork` that reads all of today's columns."""
        self.name, self.ruleset = name, ruleset
        self._packed = self._pack(weights)
        self._policy = Policy(self._packed, temperature)

    def _pack(self, weights: Mapping[str, Floats]) -> PackedNetwork:
        weights, features = renamed(weights), find_ruleset(self.ruleset).features
        if not fits(weights, features, features):
            raise InputError(f"{self.name}: these are not the weights of an OptionNetwork for {self.ruleset}")
        return PackedNetwork(weights, features, features)

    def update(self, weights: Mapping[str, Floats]) -> None:
        """Play by other weights from now on, in every seat. No call of the engine may be using it."""
        self._packed.become(self._pack(weights))

    def policy(self, ruleset: str) -> Policy:
        same_columns = find_ruleset(ruleset).features == find_ruleset(self.ruleset).features
        if self.ruleset not in lineage(ruleset) or not same_columns:
            raise InputError(other_game(f"the network {self.name!r}", self.ruleset, ruleset))
        return self._policy
