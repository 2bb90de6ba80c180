"""Any Stable-Baselines3 model, or a torch module, as an agent."""

import threading
from inspect import signature
from typing import Any

import numpy as np
from gymnasium import spaces
from stable_baselines3.common.base_class import BaseAlgorithm
from stable_baselines3.common.policies import BasePolicy
from torch import nn

from hexwar_agents.agents.legal_rows import best_rows, legal_rows
from hexwar_agents.models.own_models import scorer_of
from hexwar_agents.networks.modules import logits_of, run
from hexwar_agents.sb3.wrappers import normaliser_of, require_playable
from hexwar_env.battle import Battle
from hexwar_env.core.actions import Action
from hexwar_env.envs.spaces import ActionForm
from hexwar_env.errors import InputError, MisfitError
from hexwar_env.runtime.batch import Indices, Observations
from hexwar_env.runtime.tables import Tables

_PREDICTING = threading.Lock()  # a policy keeps its last distribution in itself


class ModelAgent:
    """Plays a model's likeliest action, in batches, with the weights that it has at the time."""

    def __init__(self, model: Any, name: str = "model") -> None:
        """A torch module takes `legal_rows`' five inputs, or a mapping of observations, and gives logits."""
        policy = model.policy if isinstance(model, BaseAlgorithm) else model
        if not isinstance(policy, nn.Module):
            raise InputError(f"expected a Stable-Baselines3 model or a torch module; found {model!r}")
        if isinstance(policy, BasePolicy):
            require_playable(policy, name)
        self.normaliser = normaliser_of(model, name)
        self.policy: Any = policy
        self.name, self.masked = (
            name,
            "action_masks" in signature(getattr(policy, "predict", policy)).parameters,
        )

    def act_batch(self, observations: Observations, tables: Tables) -> Indices:
        if isinstance(self.policy, BasePolicy):
            return self._predict(observations, tables)
        inputs, actions = legal_rows(observations)
        scorer = scorer_of(self.policy, tables.action_count)
        with _PREDICTING:
            modes = {part: part.training for part in self.policy.modules()}
            try:
                outputs = run(scorer.eval(), inputs | {"actions": actions}, tables.ruleset.name)
            finally:
                for part, training in modes.items():
                    part.training = training
        logits = logits_of(outputs).cpu().numpy()
        if logits.shape != actions.shape or np.isnan(logits).any():
            raise InputError(f"{self.name} must give one number for each legal option, and no NaN")
        return actions[best_rows(logits, inputs["owners"])]

    def _predict(self, observations: Observations, tables: Tables) -> Indices:
        for key, space in self.policy.observation_space.items():
            if key not in observations:
                raise MisfitError(f"{self.name} reads `{key}`, which agents are not given; train without it")
            if observations[key].shape[1:] != space.shape:
                raise MisfitError(
                    f"{self.name} was trained on `{key}` of shape {space.shape}, and this scenario's is "
                    f"{observations[key].shape[1:]}; an exported OptionPolicy fits any scenario of its game"
                )
        form = ActionForm(
            "flat" if isinstance(self.policy.action_space, spaces.Discrete) else "multi", tables
        )
        mask = observations["action_mask"]
        seen: Any = {key: observations[key] for key in self.policy.observation_space}
        if self.normaliser:
            seen = self.normaliser.normalize_obs(seen)
        masks = {"action_masks": form.masks(mask)} if self.masked else {}
        with _PREDICTING:
            chosen, _ = self.policy.predict(seen, deterministic=True, **masks)
        least = mask.argmax(1)
        actions = form.flatten(chosen, np.searchsorted(form.starts, least), True)
        # As in the environment, an illegal action plays option 0.
        return np.asarray(np.where(mask[np.arange(len(mask)), actions], actions, least), np.int64)

    def act(self, battle: Battle) -> Action:
        return battle.decode(int(self.act_batch(battle.batch.observe(), battle.batch.tables)[0]))
