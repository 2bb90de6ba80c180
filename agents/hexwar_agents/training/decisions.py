"""A rollout's decisions as tensors, in the form that a network takes."""

from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from hexwar_agents.agents.legal_rows import rows_of
from hexwar_agents.training.advantages import Steps
from hexwar_env.envs.rollouts import Rollout
from hexwar_env.runtime.batch import Indices


class Options(NamedTuple):
    """The legal options of some decisions, and then perhaps copies of the last, up to a round number."""

    features: Tensor
    owners: Tensor
    legal: int  # how many
    taken: Tensor  # for each decision, the row of its action


class Decisions:
    """They are numbered step by step, as `ravel` orders the rollout's arrays."""

    def __init__(
        self, rollout: Rollout, actions: Indices, advantages: Steps, returns: Steps, device: torch.device
    ) -> None:
        """`actions` are those to learn about: the ones played, or a teacher's."""
        self.rollout, self.actions, self.device = rollout, actions, device
        self.advantages, self.returns = advantages, returns
        self._situations = [self.tensor(table).flatten(0, 1) for table in rollout.situations.values()]
        self._options = self.tensor(rollout.legal.features)

    def __len__(self) -> int:
        return self.rollout.rewards.size

    def tensor(self, array: NDArray[Any]) -> Tensor:
        return torch.as_tensor(array, device=self.device)

    def numbers(self, array: NDArray[Any], picked: Indices) -> Tensor:
        """From an array of shape (steps, battles)."""
        return self.tensor(array.take(picked))

    def situations(self, picked: Indices, precision: torch.dtype) -> list[Tensor]:
        """`battle`, `units` and `abilities`."""
        places = self.tensor(picked)
        return [table.index_select(0, places).to(precision) for table in self._situations]

    def _find(self, actions: Indices, picked: Indices) -> tuple[Indices, Indices, Indices]:
        """The decisions' legal options, each one's decision, and each action's place among them."""
        rollout = self.rollout
        rows, owners = rows_of(rollout.first_options.take(picked), rollout.option_counts.take(picked))
        return rows, owners, np.flatnonzero(rollout.legal.actions[rows] == actions.take(picked)[owners])

    def labelled(self, picked: Indices) -> Tensor:
        """For each decision, the row of the teacher's action."""
        return self.tensor(self._find(self.rollout.labels, picked)[2])

    def options(self, picked: Indices, precision: torch.dtype, multiple: int = 1) -> Options:
        rows, owners, taken = self._find(self.actions, picked)
        padded_rows, padded_owners = (
            self.tensor(np.pad(each, (0, -len(rows) % multiple), "edge")) for each in (rows, owners)
        )
        features = self._options.index_select(0, padded_rows).to(precision)
        return Options(features, padded_owners, len(rows), self.tensor(taken))
