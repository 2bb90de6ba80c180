"""A user's model, whatever its make, as a torch module that gives each legal option a logit."""

import copy
import inspect
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from gymnasium import spaces
from sb3_contrib.common.maskable.policies import MaskableMultiInputActorCriticPolicy
from stable_baselines3.common.policies import BasePolicy
from stable_baselines3.common.vec_env import VecNormalize
from torch import Tensor, nn

from hexwar_agents.agents.bot import Bot
from hexwar_agents.agents.legal_rows import INPUTS
from hexwar_agents.agents.samples import sample_battles
from hexwar_agents.models.wrappers import Normalise, normaliser_of, require_playable
from hexwar_agents.networks.export import Exporter
from hexwar_agents.networks.modules import FlatScorer, gives_values, run
from hexwar_env.errors import InputError
from hexwar_env.files.writing import write_atomically
from hexwar_env.runtime.tables import ScenarioSource, tables_for


class _StockActor(nn.Module):
    def __init__(
        self, policy: MaskableMultiInputActorCriticPolicy, keys: list[str], scale: nn.Module
    ) -> None:
        super().__init__()
        self.read, self.think = policy.pi_features_extractor, policy.mlp_extractor.policy_net
        self.choose, self.keys, self.scale = policy.action_net, keys, scale

    def forward(self, observations: Mapping[str, Tensor]) -> Any:
        seen = self.scale({key: observations[key].float() for key in self.keys})
        return self.choose(self.think(self.read(seen)))


def scorer_of(model: Any, action_count: int, normaliser: VecNormalize | None = None) -> nn.Module:
    """It shares the model's weights."""
    policy, normaliser = getattr(model, "policy", model), normaliser or normaliser_of(model, "the model")
    scale = Normalise(normaliser) if normaliser and normaliser.norm_obs else nn.Identity()
    if isinstance(policy, BasePolicy):
        require_playable(policy, "the model")
    if isinstance(policy, MaskableMultiInputActorCriticPolicy) and not hasattr(policy, "network"):
        assert isinstance(policy.observation_space, spaces.Dict)
        return FlatScorer(_StockActor(policy, list(policy.observation_space), scale), action_count)
    network = getattr(policy, "network", None) if hasattr(policy, "observation_space") else model
    if not isinstance(network, nn.Module):
        raise InputError(
            "expected a torch module, or a MaskablePPO with a MultiInputPolicy or an OptionPolicy; "
            "ModelAgent(model) also plays Stable-Baselines3's other models"
        )
    if isinstance(scale, Normalise):
        raise InputError(
            "this policy learned from observations that VecNormalize scaled, and a bot's file cannot scale "
            "its rows; train with norm_obs=False, or play it as ModelAgent(model)"
        )
    try:
        inspect.signature(network.forward).bind(*INPUTS)
    except TypeError:
        return FlatScorer(network, action_count)
    return network


def export_bot(model: Any, path: str | Path, scenario: ScenarioSource) -> Bot:
    """Write a bot for the game of `scenario`, whose positions it is checked on.

    `model` is a MaskablePPO, or a torch module that is called as OptionNetwork is, or with a mapping of
    observations. One that reads whole observations plays only scenarios with the same spaces.
    """
    tables = tables_for([scenario])
    scorer, positions = copy.deepcopy(scorer_of(model, tables.action_count)).cpu(), sample_battles(tables)
    inputs = positions.observe(options="compact")
    outputs = run(scorer.eval(), inputs, tables.ruleset.name)
    normaliser = normaliser_of(model, "the model")
    values = gives_values(outputs, len(inputs["battle"])) and not (normaliser and normaliser.norm_reward)
    bot = Exporter(scorer, tables, values).bot(positions)
    write_atomically(path, bot.data)
    return Bot(path)
