"""What a loss is given: some decisions of a rollout, and what the network now makes of them."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import Self

import numpy as np
import torch
from torch import Tensor

from hexwar_agents.agents.legal_rows import INPUTS
from hexwar_agents.networks import softmax
from hexwar_agents.networks.modules import memory_size_of
from hexwar_agents.networks.option_network import OptionNetwork
from hexwar_agents.training.decisions import Decisions, Options
from hexwar_agents.training.learner import Learner
from hexwar_env.runtime.batch import Indices

ROUND_ROWS = 512  # torch compiles a bfloat16 product for each new shape, so shapes had better repeat
BARRED = 128  # off the logit of an option that goes against orders, which the engine gives no chance


class Minibatch:
    """Each tensor has an entry for each decision, unless it says otherwise, and is made when first read."""

    _rounded_to = 1

    def __init__(self, learner: Learner, decisions: Decisions, picked: Indices) -> None:
        self._learner, self._decisions, self._picked = learner, decisions, picked
        self.network, self.ppo = learner.module, learner.ppo
        self.logged: dict[str, Tensor] = {}

    def __len__(self) -> int:
        return len(self._picked)

    def log(self, **numbers: Tensor | float) -> None:
        """Their means over the update go to metrics.csv and TensorBoard."""
        self.logged |= {name: torch.as_tensor(x).detach().float().mean() for name, x in numbers.items()}

    def afresh(self) -> Self:
        """The same decisions, for after the weights have changed."""
        return type(self)(self._learner, self._decisions, self._picked)

    def part(self, share: float) -> Self:
        """A random part, if that saves time. It does not where one pass gives the logits and the values."""
        return self

    @cached_property
    def old_log_probs(self) -> Tensor:
        """Of the action, when it was played."""
        return self._decisions.numbers(self._decisions.rollout.log_probs, self._picked)

    @cached_property
    def old_values(self) -> Tensor:
        """The outcome that the critic expected then."""
        return self._decisions.numbers(self._decisions.rollout.values, self._picked)

    @cached_property
    def label_log_probs(self) -> Tensor:
        """Of the teacher's action, now. Only for a rollout that had a teacher."""
        return self.option_log_probs.index_select(0, self._decisions.labelled(self._picked))

    @cached_property
    def advantages(self) -> Tensor:
        return self._decisions.numbers(self._decisions.advantages, self._picked)

    @cached_property
    def returns(self) -> Tensor:
        return self._decisions.numbers(self._decisions.returns, self._picked)

    @cached_property
    def log_probs(self) -> Tensor:
        """Of the action, now."""
        return self.option_log_probs.index_select(0, self.taken)

    @cached_property
    def entropy(self) -> Tensor:
        return softmax.entropy(self.option_log_probs, self.owners, len(self))

    @cached_property
    def values(self) -> Tensor:
        return self._outcomes().float() + self._situations[0].float() @ self._learner.shaping

    @cached_property
    def option_log_probs(self) -> Tensor:
        """For each legal option."""
        disobeys = self._options.features[: self._options.legal, self._decisions.rollout.disobeys]
        return softmax.log_softmax(self._logits().float() - BARRED * disobeys, self.owners, len(self))

    @cached_property
    def owners(self) -> Tensor:
        """For each legal option, its decision."""
        return self._options.owners[: self._options.legal]

    @property
    def taken(self) -> Tensor:
        """The action's place among the legal options."""
        return self._options.taken

    @cached_property
    def inputs(self) -> dict[str, Tensor]:
        """The network's five, by name."""
        options = self._decisions.options(self._picked, torch.float32)
        situations = self._decisions.situations(self._picked, torch.float32)
        return dict(zip(INPUTS, [*situations, options.features, options.owners], strict=True))

    @cached_property
    def _situations(self) -> list[Tensor]:
        return self._decisions.situations(self._picked, self._learner.precision)

    @cached_property
    def _options(self) -> Options:
        return self._decisions.options(self._picked, self._learner.precision, self._rounded_to)

    def _logits(self) -> Tensor:
        return self._outputs[0]

    def _outcomes(self) -> Tensor:
        return self._outputs[1]

    @cached_property
    def _outputs(self) -> tuple[Tensor, ...]:
        return tuple(self._learner.network(*self._situations, self._options.features, self.owners))


class _OfOurNetwork(Minibatch):
    """Its policy and its critic run apart, and may run in bfloat16."""

    network: OptionNetwork
    _rounded_to = ROUND_ROWS

    def part(self, share: float) -> Self:
        return type(self)(self._learner, self._decisions, self._picked[: math.ceil(share * len(self))])

    def _autocast(self) -> torch.autocast:
        return torch.autocast("cpu", enabled=self._learner.precision == torch.bfloat16)

    def _logits(self) -> Tensor:
        (battle, units, abilities), options = self._situations, self._options
        with self._autocast():
            logits = self.network.logits(battle, units, abilities, options.features, options.owners)
        return logits[: options.legal]

    def _outcomes(self) -> Tensor:
        battle, units, abilities = self._situations
        with self._autocast():
            return self.network.values(battle, units, abilities)


class _InOrder(Minibatch):
    """Every step of some battles, step by step, so that gradients flow back through the memory."""

    @cached_property
    def _outputs(self) -> tuple[Tensor, ...]:
        decisions, rollout = self._decisions, self._decisions.rollout
        steps = self._picked.reshape(len(rollout.rewards), -1)
        memory, logits, values = decisions.tensor(rollout.memory[steps[0]]), [], []
        for picked in steps:
            situations = decisions.situations(picked, torch.float32)
            options = decisions.options(picked, torch.float32)
            outputs = self._learner.network(*situations, options.features, options.owners, memory)
            logits.append(outputs[0])
            values.append(outputs[1])
            memory = outputs[2] * ~decisions.numbers(rollout.ended, picked)[:, None]
        return torch.cat(logits), torch.cat(values)


def minibatches(
    learner: Learner, decisions: Decisions, size: int, dice: np.random.Generator
) -> Iterator[Minibatch]:
    """In even parts: a last part of one decision would have no spread to normalise its advantage by."""
    parts, (steps, battles) = max(1, len(decisions) // size), decisions.rollout.rewards.shape
    if memory_size_of(learner.network):
        for some in np.array_split(dice.permutation(battles), min(parts, battles)):
            yield _InOrder(learner, decisions, (battles * np.arange(steps)[:, None] + some).ravel())
    else:
        kind = _OfOurNetwork if isinstance(learner.network, OptionNetwork) else Minibatch
        for picked in np.array_split(dice.permutation(len(decisions)), parts):
            yield kind(learner, decisions, picked)
