"""What stood between a Stable-Baselines3 model and the environment that it learned in."""

from collections.abc import Mapping
from typing import Any

import torch
from gymnasium import spaces
from sb3_contrib.common.recurrent.policies import RecurrentActorCriticPolicy
from stable_baselines3.common.base_class import BaseAlgorithm
from stable_baselines3.common.policies import BasePolicy
from stable_baselines3.common.vec_env import VecNormalize
from torch import Tensor, nn

from hexwar_agents.sb3.policy import require_single_frames
from hexwar_env.errors import InputError


def require_playable(policy: BasePolicy, name: str) -> None:
    """An agent is asked about one position at a time, as the environment shows it."""
    if isinstance(policy, RecurrentActorCriticPolicy) and not isinstance(
        policy.action_space, spaces.Discrete
    ):
        raise InputError(f"{name} is recurrent, and can be played only if it learned with actions='flat'")
    if not isinstance(policy.observation_space, spaces.Dict):
        raise InputError(f"{name} reads observations that a wrapper has changed; train without the wrapper")
    require_single_frames(policy.observation_space, policy.action_space, name)


def normaliser_of(model: Any, name: str) -> VecNormalize | None:
    if not isinstance(model, BaseAlgorithm):
        return None
    normaliser = model.get_vec_normalize_env()
    # A saved model keeps this trace of its VecNormalize, but not the statistics.
    if normaliser is None and model._last_original_obs is not None:
        raise InputError(
            f"{name} learned under VecNormalize, whose statistics are not in a model's file; load it with "
            "env=VecNormalize.load(path, env)"
        )
    return normaliser


class Normalise(nn.Module):
    """`VecNormalize.normalize_obs` in torch, with the statistics of this moment."""

    def __init__(self, normaliser: VecNormalize) -> None:
        super().__init__()
        assert isinstance(normaliser.obs_rms, dict)
        self.clip, self.means, self.spreads = normaliser.clip_obs, nn.ParameterDict(), nn.ParameterDict()
        for key, statistics in normaliser.obs_rms.items():
            # In float64, as there: a column that never changes is divided by almost nothing.
            self.means[key] = torch.tensor(statistics.mean)
            self.spreads[key] = torch.tensor(statistics.var + normaliser.epsilon).sqrt()

    def forward(self, observations: Mapping[str, Tensor]) -> dict[str, Tensor]:
        return dict(observations) | {
            key: ((observations[key].double() - mean) / self.spreads[key])
            .clamp(-self.clip, self.clip)
            .float()
            for key, mean in self.means.items()
        }
