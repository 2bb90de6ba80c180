"""A user's model, whatever its make, as a torch module that gives each legal option a logit."""

import copy
import inspect
from collections.abc import Mapping
from pathlib import Path
from typing import Any, cast

import torch
from gymnasium import spaces
from sb3_contrib.common.maskable.policies import MaskableMultiInputActorCriticPolicy
from sb3_contrib.common.recurrent.policies import RecurrentActorCriticPolicy
from stable_baselines3.common.policies import BasePolicy
from stable_baselines3.common.vec_env import VecNormalize
from torch import Tensor, nn

from hexwar_agents.agents.bot import Bot
from hexwar_agents.agents.legal_rows import INPUTS
from hexwar_agents.agents.samples import sample_battles
from hexwar_agents.models.wrappers import Normalise, normaliser_of, require_playable
from hexwar_agents.networks.export import Exporter
from hexwar_agents.networks.modules import (
    FlatScorer,
    TableScorer,
    gives_values,
    inputs_of,
    memory_size_of,
    observe_for,
    run,
)
from hexwar_env.errors import InputError
from hexwar_env.files.writing import write_atomically
from hexwar_env.runtime.observer import Form
from hexwar_env.runtime.tables import ScenarioSource, Tables, tables_for


class _StockActor(nn.Module):
    def __init__(self, policy: Any, keys: list[str], scale: nn.Module) -> None:
        super().__init__()
        self.read, self.think = policy.pi_features_extractor, policy.mlp_extractor.policy_net
        self.choose, self.keys, self.scale = policy.action_net, keys, scale

    def forward(self, observations: Mapping[str, Tensor]) -> Any:
        seen = self.scale({key: observations[key].float() for key in self.keys})
        return self.choose(self.think(self.read(seen)))


class _RecurrentActor(nn.Module):
    """RecurrentPPO's. Its memory is the hidden state of each of the LSTM's layers, and then their cells."""

    def __init__(self, policy: RecurrentActorCriticPolicy, keys: list[str], scale: nn.Module) -> None:
        super().__init__()
        self.stock, self.lstm, self.memory_size = (
            _StockActor(policy, keys, scale),
            policy.lstm_actor,
            memory_of(policy),
        )

    def forward(self, observations: Mapping[str, Tensor], memory: Tensor) -> tuple[Tensor, Tensor]:
        stock = self.stock
        seen = stock.scale({key: observations[key].float() for key in stock.keys})
        layered = torch.unflatten(memory, 1, (2, self.lstm.num_layers, -1))
        hidden, cells = layered.permute(1, 2, 0, 3).contiguous()
        thought, states = self.lstm(stock.read(seen)[None], (hidden, cells))
        return stock.choose(stock.think(thought[0])), torch.stack(states).permute(2, 0, 1, 3).flatten(1)


def memory_of(policy: nn.Module) -> int:
    """How many numbers it carries through a battle."""
    if isinstance(policy, RecurrentActorCriticPolicy):
        return 2 * policy.lstm_actor.num_layers * policy.lstm_actor.hidden_size
    return memory_size_of(policy)


def form_of(model: Any, keywords: Mapping[str, Any]) -> Form:
    """What it observes. A Stable-Baselines3 model's spaces tell; for a torch module, the keywords do."""
    form, policy = Form.of(keywords), getattr(model, "policy", model)
    if not isinstance(policy, BasePolicy):
        return form._replace(options=bool(form.options))
    require_playable(policy, "the model")
    keys = cast(spaces.Dict, policy.observation_space).keys()
    return Form(
        "raw" if "map" in keys else "features", "options" in keys, "board" in keys, "pointers" in keys
    )


def scorer_of(model: Any, tables: Tables, form: Form, normaliser: VecNormalize | None = None) -> nn.Module:
    """It shares the model's weights."""
    policy, normaliser = getattr(model, "policy", model), normaliser or normaliser_of(model, "the model")
    scale = Normalise(normaliser) if normaliser and normaliser.norm_obs else nn.Identity()
    if isinstance(policy, MaskableMultiInputActorCriticPolicy) and not hasattr(policy, "network"):
        assert isinstance(policy.observation_space, spaces.Dict)
        return _by_flat_action(_StockActor(policy, list(policy.observation_space), scale), tables, form)
    if isinstance(policy, RecurrentActorCriticPolicy):
        assert isinstance(policy.observation_space, spaces.Dict)
        return _by_flat_action(_RecurrentActor(policy, list(policy.observation_space), scale), tables, form)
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
        inspect.signature(network.forward).bind(*inputs_of(network))
    except TypeError:
        return _by_flat_action(network, tables, form)
    if form.has_extras and network is model:
        raise InputError(
            f"a module that takes {', '.join(INPUTS)} is given only those; for the raw state, the board or "
            "pointers, let it take one mapping of observations"
        )
    return network


def _by_flat_action(module: nn.Module, tables: Tables, form: Form) -> nn.Module:
    if form.has_extras or memory_size_of(module):
        return TableScorer(module, form, form.shapes(tables))
    return FlatScorer(module, tables.action_count)


def export_bot(model: Any, path: str | Path, scenario: ScenarioSource, **keywords: Any) -> Bot:
    """Write a bot for the game of `scenario`, whose positions it is checked on.

    `model` is a MaskablePPO, or a torch module that is called as OptionNetwork is, or with a mapping of
    observations. For that one, give the environment's `observation`, `board` and `pointers`.
    """
    tables = tables_for([scenario])
    scorer = copy.deepcopy(scorer_of(model, tables, form_of(model, keywords))).cpu()
    positions = sample_battles(tables)
    inputs = observe_for(scorer, positions)
    outputs = run(scorer.eval(), inputs, tables.ruleset.name)
    normaliser = normaliser_of(model, "the model")
    values = gives_values(outputs, positions.size) and not (normaliser and normaliser.norm_reward)
    bot = Exporter(scorer, tables, values).bot(positions)
    write_atomically(path, bot.data)
    return Bot(path)
