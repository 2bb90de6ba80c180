"""A bot's file as an agent. Our own architecture plays in the engine, and any other in ONNX Runtime."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from onnx import numpy_helper

from hexwar_agents.agents.bot_file import read_bytes, unseal
from hexwar_agents.agents.samples import sample_battles
from hexwar_env.agents.base import ScoringAgent
from hexwar_env.errors import InputError
from hexwar_env.rulesets import ruleset as find_ruleset
from hexwar_env.runtime.network import Floats, PackedNetwork, fits, renamed
from hexwar_env.runtime.observer import Form
from hexwar_env.runtime.policy import InPython, Policy
from hexwar_env.runtime.tables import tables_for
from hexwar_env.scenario.discovery import lineage, other_game
from hexwar_env.tactics.tactic import deployer

if TYPE_CHECKING:
    from hexwar_agents.agents.onnx_network import OnnxNetwork

TOLERANCE = 1e-3  # between two ways of running one network, as a share of its largest output


def agree(one: Any, other: Any) -> bool:
    return bool(np.abs(one - other).max() <= TOLERANCE * (1 + np.abs(other).max()))


class Bot(ScoringAgent):
    """Takes the legal option that its network scores highest, on any map and with any army of its game."""

    def __init__(
        self, source: str | Path | bytes, threads: int = 1, name: str = "bot", in_engine: bool | None = None
    ) -> None:
        """`source` is a bot's file, or the bytes of one. `threads` are ONNX Runtime's.

        Unless `in_engine` says, it plays there if the engine's scores are those of the file's graph.
        """
        self.name, self.threads = name if isinstance(source, bytes) else str(source), threads
        self.data = source if isinstance(source, bytes) else read_bytes(Path(source).expanduser())
        _, self._card = unseal(self.data, self.name)
        self.ruleset, self.features = self._card.ruleset, dict(self._card.features)
        self.rules, self._in_engine = self._card.rules, in_engine
        self.remembers = self._card.memory > 0
        if not in_engine:
            _ = self.onnx_network  # a file that it cannot load is refused now

    def __reduce__(self) -> tuple[Any, ...]:
        return Bot, (self.data, self.threads, self.name, self._in_engine)

    @cached_property
    def onnx_network(self) -> "OnnxNetwork":
        from hexwar_agents.agents.onnx_network import OnnxNetwork, OnnxObserver  # slow to import

        kind = OnnxObserver if self._card.observes else OnnxNetwork
        return kind(self.data, self._card, self.name, self.threads)

    def weights(self) -> dict[str, Floats]:
        """The tensors of its graph, by name."""
        tensors = unseal(self.data, self.name)[0].graph.initializer
        return renamed({tensor.name: numpy_helper.to_array(tensor) for tensor in tensors})

    def check(self, ruleset: str) -> None:
        if self.ruleset not in lineage(ruleset):
            raise InputError(other_game(f"the bot {self.name!r}", self.ruleset, ruleset))
        observes = self._card.observes
        offered = (observes.form if observes else Form()).offered(find_ruleset(ruleset))
        read = observes.tables if observes else self.features
        missing = [
            f"{key}.{x}" for key, names in read.items() for x in names if x not in offered.get(key, ())
        ]
        if missing:
            raise InputError(
                f"the bot {self.name!r} reads {', '.join(missing)}, which this HexWar does not offer; "
                "use the version that made it, or train another"
            )

    def for_game(self, ruleset: str) -> "Bot":
        self.check(ruleset)
        return self

    def fingerprint(self, ruleset: str) -> bytes:
        return self.data

    def policy(self, ruleset: str) -> Policy:
        if ruleset != self.ruleset:
            self.check(ruleset)
            if find_ruleset(ruleset).features != find_ruleset(self.ruleset).features:
                raise InputError(f"{ruleset} has other columns than the bot {self.name!r}; train another")
        return self._policy

    @cached_property
    def _policy(self) -> Policy:
        self.check(self.ruleset)
        return replace(self._scoring(), deployer=None if self._card.deploys else deployer(self.ruleset))

    def _scoring(self) -> Policy:
        weights, offered = self.weights(), find_ruleset(self.ruleset).features
        if self._in_engine is not False and not self._card.observes and fits(weights, self.features, offered):
            policy = Policy(PackedNetwork(weights, self.features, offered))
            if self._in_engine or self._plays_alike(policy):
                self._in_engine = True
                return policy
        self._in_engine = False
        return Policy(InPython(self.onnx_network.score_options, self.onnx_network.value_positions))

    def _plays_alike(self, policy: Policy) -> bool:
        """A subclass of our network may have the same tensors, and do something else with them."""
        graph, battles = self.onnx_network, sample_battles(tables_for(find_ruleset(self.ruleset).example))
        if self._card.rows:
            return False
        advice = battles.advise(replace(policy, values=True))
        values = graph.value_positions(battles)
        return agree(advice.legal.scores, graph.score_options(battles)) and (
            values is None or agree(advice.values, values)
        )
