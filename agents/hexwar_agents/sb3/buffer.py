"""A rollout buffer that keeps only the legal options' rows: the rest are most of an observation."""

from collections.abc import Generator
from functools import cached_property
from typing import Any, cast

import numpy as np
import torch
from numpy.typing import NDArray
from sb3_contrib.common.maskable.buffers import MaskableDictRolloutBuffer, MaskableDictRolloutBufferSamples
from stable_baselines3.common.buffers import DictRolloutBuffer

from hexwar_agents.agents.legal_rows import SITUATION, Arrays, legal_rows

DOUBTFUL = 0.4  # an action with this chance of another being drawn is always learned from


def cut_to_legal(observations: Arrays) -> Arrays:
    """`legal_rows` in one mapping, which `OptionPolicy` and the buffer take in place of observations."""
    inputs, actions = legal_rows(observations)
    return inputs | {"actions": actions}


class LegalRowsBuffer(MaskableDictRolloutBuffer):
    """`MaskablePPO(OptionPolicy, env, rollout_buffer_class=LegalRowsBuffer)`."""

    # An action that was near certain has almost no gradient. Below 1, only this share of such steps is
    # learned from, and their advantages count for the rest.
    thinning = 1.0

    @cached_property
    def situations(self) -> Arrays:
        """Made once and copied into once. SB3 makes its arrays at each rollout, and copies twice."""
        tables, steps = cast(Any, self.observation_space), (self.buffer_size, self.n_envs)
        return {key: np.empty((*steps, *tables[key].shape), np.float32) for key in SITUATION}

    def reset(self) -> None:
        self.obs_shape = {}
        self._steps: list[tuple[NDArray[Any], ...]] = []  # option rows, their actions, how many a battle
        DictRolloutBuffer.reset(self)

    def add(self, obs: dict[str, Any], *step: Any, action_masks: NDArray[Any] | None = None) -> None:  # type: ignore[override]
        if action_masks is not None:
            obs = obs | {"action_mask": np.logical_and(obs["action_mask"], action_masks)}
        if "owners" not in obs:
            obs = cut_to_legal(obs)
        self._steps.append(
            (obs["options"], obs["actions"], np.bincount(obs["owners"], minlength=self.n_envs))
        )
        for key, table in self.situations.items():
            table[self.pos] = obs[key]
        DictRolloutBuffer.add(self, obs, *step)

    def get(self, batch_size: int | None = None) -> Generator[MaskableDictRolloutBufferSamples, None, None]:  # type: ignore[override]
        options, actions, counts = map(np.concatenate, zip(*self._steps, strict=True))
        chances = np.clip(-np.expm1(self.log_probs) / DOUBTFUL, self.thinning, 1)
        ends, order, advantages = (
            counts.cumsum(),
            np.random.permutation(len(counts)),
            self.advantages / chances,
        )
        if self.thinning < 1:
            kept = np.random.random(len(order)) < chances.ravel()[order]
            kept[:2] = True  # however small the rollout, its advantages need a spread
            order = order[kept]
        # Even parts: a last part of one step would have no spread to normalise its advantage by.
        for steps in np.array_split(order, max(1, len(order) // (batch_size or len(order)))):
            owners = np.repeat(np.arange(len(steps)), counts[steps])
            rows = np.arange(len(owners)) + (ends[steps] - counts[steps].cumsum())[owners]
            legal = {"options": options.take(rows, 0), "actions": actions.take(rows), "owners": owners}
            observations = {key: self._pick(table, steps) for key, table in self.situations.items()}
            observations |= {key: torch.as_tensor(table, device=self.device) for key, table in legal.items()}
            numbers = (self.actions, self.values, self.log_probs, advantages, self.returns)
            no_masks: Any = None
            yield MaskableDictRolloutBufferSamples._make(
                [observations, *(self._pick(table, steps) for table in numbers), no_masks]
            )

    def _pick(self, table: NDArray[Any], steps: NDArray[np.int64]) -> torch.Tensor:
        return torch.as_tensor(table.reshape(-1, *table.shape[2:]).take(steps, 0), device=self.device)
