"""A rollout buffer that keeps only the legal options' rows: the rest are most of an observation."""

from collections.abc import Generator
from functools import cached_property
from typing import Any, cast

import numpy as np
import torch
from numpy.typing import NDArray
from sb3_contrib.common.maskable.buffers import MaskableDictRolloutBuffer, MaskableDictRolloutBufferSamples
from stable_baselines3.common.buffers import DictRolloutBuffer

from hexwar_agents.agents.legal_rows import SITUATION, Arrays, legal_rows, rows_of


class LegalRowsBuffer(MaskableDictRolloutBuffer):
    """`MaskablePPO(OptionPolicy, env, rollout_buffer_class=LegalRowsBuffer)`."""

    @cached_property
    def situations(self) -> Arrays:
        """Made once and copied into once. SB3 makes its arrays at each rollout, and copies twice."""
        tables, steps = cast(Any, self.observation_space), (self.buffer_size, self.n_envs)
        return {key: np.empty((*steps, *tables[key].shape), np.float32) for key in SITUATION}

    def reset(self) -> None:
        self.obs_shape = {}  # so that SB3 stores no observations, and below no masks
        self._steps: list[tuple[NDArray[Any], ...]] = []  # option rows, their actions, how many a battle
        DictRolloutBuffer.reset(self)

    def add(self, obs: dict[str, Any], *step: Any, action_masks: NDArray[Any] | None = None) -> None:  # type: ignore[override]
        if action_masks is not None:
            obs = obs | {"action_mask": np.logical_and(obs["action_mask"], action_masks)}
        inputs, actions = legal_rows(obs)
        self._steps.append((inputs["options"], actions, np.bincount(inputs["owners"], minlength=self.n_envs)))
        for key, table in self.situations.items():
            table[self.pos] = obs[key]
        DictRolloutBuffer.add(self, obs, *step)

    def get(self, batch_size: int | None = None) -> Generator[MaskableDictRolloutBufferSamples, None, None]:  # type: ignore[override]
        options, actions, counts = map(np.concatenate, zip(*self._steps, strict=True))
        starts, order = counts.cumsum() - counts, np.random.permutation(len(counts))
        # Even parts: a last part of one step would have no spread to normalise its advantage by.
        for steps in np.array_split(order, max(1, len(order) // (batch_size or len(order)))):
            rows, owners = rows_of(starts[steps], counts[steps])
            legal = {"options": options.take(rows, 0), "actions": actions.take(rows), "owners": owners}
            observations = {key: self._pick(table, steps) for key, table in self.situations.items()}
            observations |= {key: self.to_torch(table, copy=False) for key, table in legal.items()}
            numbers = (self.actions, self.values, self.log_probs, self.advantages, self.returns)
            no_masks: Any = None
            yield MaskableDictRolloutBufferSamples._make(
                [observations, *(self._pick(table, steps) for table in numbers), no_masks]
            )

    def _pick(self, table: NDArray[Any], steps: NDArray[np.int64]) -> torch.Tensor:
        return self.to_torch(table.reshape(-1, *table.shape[2:]).take(steps, 0), copy=False)
