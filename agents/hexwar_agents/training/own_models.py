"""A user's model, whatever its make, as a torch module that gives each legal option a logit."""

import inspect
from collections.abc import Mapping
from typing import Any

import torch
from gymnasium import spaces
from sb3_contrib.common.maskable.policies import MaskableMultiInputActorCriticPolicy
from stable_baselines3.common.policies import BasePolicy
from torch import Tensor, nn

from hexwar_agents.agents.legal_rows import INPUTS, TABLES
from hexwar_agents.training.wrappers import Normalise, normaliser_of, require_playable
from hexwar_env.errors import InputError

LARGEST_VALUE = 2.0  # an outcome is at most 1, and a critic may overshoot


class FlatScorer(nn.Module):
    """Rebuilds whole observations from legal rows, for a module that gives a logit for each flat action."""

    def __init__(self, module: nn.Module, action_count: int) -> None:
        super().__init__()
        self.module, self.action_count = module, action_count

    def forward(
        self,
        battle: Tensor,
        units: Tensor,
        abilities: Tensor,
        options: Tensor,
        owners: Tensor,
        actions: Tensor,
    ) -> Any:
        shape, at = (battle.shape[0], self.action_count), (owners, actions)
        table = options.new_zeros(*shape, options.shape[1]).index_put(at, options)
        mask = options.new_zeros(shape).index_put(at, torch.ones_like(options[:, 0])).to(torch.int8)
        seen = dict(zip(TABLES, (battle, units, abilities, table), strict=True))
        outputs = self.module(seen | {"action_mask": mask})
        logits = logits_of(outputs)
        if logits.shape[1:] != shape[1:]:
            raise ValueError(
                f"it gives logits of shape {tuple(logits.shape)} for {self.action_count} actions"
            )
        return (logits[at], *outputs[1:]) if isinstance(outputs, tuple) else logits[at]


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


def logits_of(outputs: Any) -> Tensor:
    """A module may give other things, such as values, after them."""
    logits: Tensor = outputs[0] if isinstance(outputs, tuple) else outputs
    return logits


def gives_values(outputs: Any, battles: int) -> bool:
    """Whether a module's second output can be the outcome that it expects in each battle."""
    second = outputs[1] if isinstance(outputs, tuple) and len(outputs) > 1 else None
    return (
        isinstance(second, Tensor)
        and second.is_floating_point()
        and second.shape in ((battles,), (battles, 1))
        and bool((second.abs() <= LARGEST_VALUE).all())
    )


def scorer_of(model: Any, action_count: int) -> nn.Module:
    """It shares the model's weights."""
    policy, normaliser = getattr(model, "policy", model), normaliser_of(model, "the model")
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


def run(scorer: nn.Module, inputs: Mapping[str, Any], ruleset: str) -> Any:
    """All its outputs, for arrays or tensors by name."""
    device = next((weight.device for weight in scorer.parameters()), None)
    try:
        with torch.no_grad():
            return scorer(*(torch.as_tensor(inputs[key], device=device) for key in inputs_of(scorer)))
    except (LookupError, RuntimeError, TypeError, ValueError) as error:
        raise InputError(
            f"the network does not run on the {ruleset} game's observations of this scenario "
            f"({type(error).__name__}: {error}); it is given {', '.join(INPUTS)}, or one mapping of "
            "a batch's observations, without `board`"
        ) from error


def inputs_of(scorer: nn.Module) -> tuple[str, ...]:
    return (*INPUTS, "actions") if isinstance(scorer, FlatScorer) else INPUTS
