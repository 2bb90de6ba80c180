"""Any Stable-Baselines3 model as an agent."""

import threading
from typing import Any

import numpy as np
from gymnasium import spaces
from sb3_contrib import MaskablePPO

from hexwar_env.batch import Indices, Observations
from hexwar_env.battle import Battle
from hexwar_env.core.actions import Action
from hexwar_env.envs.spaces import ActionForm
from hexwar_env.errors import InputError
from hexwar_env.tables import Tables

_PREDICTING = threading.Lock()  # a policy keeps its last distribution in itself


class ModelAgent:
    """Plays a model's likeliest action, in batches, in scenarios with the spaces that it was trained on."""

    def __init__(self, model: Any, name: str = "model") -> None:
        self.policy, self.name, self.masked = model.policy, name, isinstance(model, MaskablePPO)

    def act_batch(self, observations: Observations, tables: Tables) -> Indices:
        for key, space in self.policy.observation_space.items():
            if key not in observations:
                raise InputError(f"{self.name} reads `{key}`, which agents are not given; train without it")
            if observations[key].shape[1:] != space.shape:
                raise InputError(
                    f"{self.name} was trained on `{key}` of shape {space.shape}, and this scenario's is "
                    f"{observations[key].shape[1:]}; an exported OptionPolicy fits any scenario of its game"
                )
        form = ActionForm(
            "flat" if isinstance(self.policy.action_space, spaces.Discrete) else "multi", tables
        )
        mask = observations["action_mask"]
        seen = {key: observations[key] for key in self.policy.observation_space}
        masks = {"action_masks": form.masks(mask)} if self.masked else {}
        with _PREDICTING:
            chosen, _ = self.policy.predict(seen, deterministic=True, **masks)
        least = mask.argmax(1)
        actions = form.flatten(chosen, np.searchsorted(form.starts, least), True)
        # As in the environment, an illegal action plays option 0.
        return np.asarray(np.where(mask[np.arange(len(mask)), actions], actions, least), np.int64)

    def act(self, battle: Battle) -> Action:
        return battle.decode(int(self.act_batch(battle.batch.observe(), battle.batch.tables)[0]))
