"""Any Stable-Baselines3 model, or a torch module, as an agent."""

import threading
from inspect import signature
from typing import Any

import numpy as np
from gymnasium import spaces
from stable_baselines3.common.base_class import BaseAlgorithm
from stable_baselines3.common.policies import BasePolicy
from torch import nn

from hexwar_agents.agents.legal_rows import best_rows
from hexwar_agents.agents.memories import Memories
from hexwar_agents.models.own_models import form_of, memory_of, scorer_of
from hexwar_agents.models.wrappers import normaliser_of, require_playable
from hexwar_agents.networks.modules import gives_values, logits_of, observe_for, run
from hexwar_env.agents.base import ScoringAgent
from hexwar_env.envs.spaces import ActionForm
from hexwar_env.errors import InputError, MisfitError
from hexwar_env.runtime.batch import Batch, Indices
from hexwar_env.runtime.outputs import Observations
from hexwar_env.runtime.policy import InPython, Policy, Scores
from hexwar_env.runtime.tables import Tables

_PREDICTING = threading.Lock()  # a policy keeps its last distribution in itself


class ModelAgent(ScoringAgent):
    """Plays a model's likeliest action, in batches, with the weights that it has at the time."""

    def __init__(self, model: Any, name: str = "model", **keywords: Any) -> None:
        """A torch module takes `legal_rows`' five inputs, or a mapping of observations, and gives logits.

        The keywords are the environment's `observation`, `board` and `pointers`, if it learned with them.
        """
        policy = model.policy if isinstance(model, BaseAlgorithm) else model
        if not isinstance(policy, nn.Module):
            raise InputError(f"expected a Stable-Baselines3 model or a torch module; found {model!r}")
        if isinstance(policy, BasePolicy):
            require_playable(policy, name)
        self.normaliser, self.form = normaliser_of(model, name), form_of(model, keywords)
        self.model: Any = policy
        self._memories, self.remembers = Memories(memory_of(policy)), memory_of(policy) > 0
        self.name, self.masked = (
            name,
            "action_masks" in signature(getattr(policy, "predict", policy)).parameters,
        )

    def policy(self, ruleset: str) -> Policy:
        return Policy(InPython(self.score_options, self.value_positions))

    def choose(self, batch: Batch, battles: Indices) -> Indices:
        if self.remembers:
            return super().choose(batch, battles)
        if isinstance(self.model, BasePolicy):
            return self._predict(batch.observe(battles, **self.form._asdict()), batch.tables)
        observed = observe_for(self._scorer(batch.tables), batch, battles)
        return observed["actions"][best_rows(self._logits(observed, batch), observed["owners"])]

    def score_options(self, batch: Batch) -> Scores:
        """Its logits. A model that has none by action gives its choice 1, and the rest 0."""
        if self.remembers or self._module(batch.tables) is not None:
            return self._logits(observe_for(self._scorer(batch.tables), batch), batch)
        observed = batch.observe(options="compact")
        return np.asarray(
            observed["actions"] == self.choose(batch, batch.everyone)[observed["owners"]], np.float32
        )

    def value_positions(self, batch: Batch) -> Scores | None:
        """A critic that learned from rewards which VecNormalize scaled does not tell the outcome."""
        if self._module(batch.tables) is None or (self.normaliser and self.normaliser.norm_reward):
            return None
        outputs = self._run(observe_for(self._scorer(batch.tables), batch), batch)
        return (
            outputs[1].flatten().clip(-1, 1).numpy(force=True) if gives_values(outputs, batch.size) else None
        )

    def _scorer(self, tables: Tables) -> nn.Module:
        return scorer_of(self.model, tables, self.form, self.normaliser)

    def _module(self, tables: Tables) -> nn.Module | None:
        """The part of it that gives logits, if it has one."""
        try:
            return self._scorer(tables)
        except InputError:
            return None

    def _run(self, observed: Observations, batch: Batch) -> Any:
        """With a memory, `observed` is of the whole batch."""
        module = self._scorer(batch.tables)
        if self.remembers:
            battles, observed["memory"] = self._memories.recall(batch)
        with _PREDICTING:
            modes = {part: part.training for part in self.model.modules()}
            try:
                outputs = run(module.eval(), observed, batch.tables.ruleset.name)
            finally:
                for part, training in modes.items():
                    part.training = training
        if self.remembers:
            if not isinstance(outputs, tuple) or outputs[-1].shape != observed["memory"].shape:
                raise InputError(f"{self.name} must return its next memory last, in the shape that it takes")
            self._memories.keep(battles, outputs[-1].numpy(force=True))
        return outputs

    def _logits(self, observed: Observations, batch: Batch) -> Scores:
        logits = logits_of(self._run(observed, batch)).numpy(force=True)
        if logits.shape != observed["actions"].shape or np.isnan(logits).any():
            raise InputError(f"{self.name} must give one number for each legal option, and no NaN")
        return logits

    def _predict(self, observations: Observations, tables: Tables) -> Indices:
        for key, space in self.model.observation_space.items():
            if key not in observations:
                raise MisfitError(f"{self.name} reads `{key}`, and this scenario has no such table")
            if observations[key].shape[1:] != space.shape:
                raise MisfitError(
                    f"{self.name} was trained on `{key}` of shape {space.shape}, and this scenario's is "
                    f"{observations[key].shape[1:]}; an exported OptionPolicy fits any scenario of its game"
                )
        form = ActionForm("flat" if isinstance(self.model.action_space, spaces.Discrete) else "multi", tables)
        mask = observations["action_mask"]
        seen: Any = {key: observations[key] for key in self.model.observation_space}
        if self.normaliser:
            seen = self.normaliser.normalize_obs(seen)
        masks = {"action_masks": form.masks(mask)} if self.masked else {}
        with _PREDICTING:
            chosen, _ = self.model.predict(seen, deterministic=True, **masks)
        least = mask.argmax(1)
        actions = form.flatten(chosen, np.searchsorted(form.starts, least), True)
        # As in the environment, an illegal action plays option 0.
        return np.asarray(np.where(mask[np.arange(len(mask)), actions], actions, least), np.int64)
