"""The weights that are trained, and their optimiser."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from hexwar_agents.agents.legal_rows import Arrays
from hexwar_agents.networks import softmax
from hexwar_agents.networks.new_columns import with_columns
from hexwar_agents.networks.option_network import OptionNetwork
from hexwar_agents.training.advantages import Steps
from hexwar_agents.training.minibatches import Decisions
from hexwar_agents.training.recipe import Recipe
from hexwar_agents.training.soap import Soap
from hexwar_env.envs.rollouts import Rollout
from hexwar_env.errors import InputError
from hexwar_env.runtime.batch import Indices
from hexwar_env.runtime.network import renamed

# Once it has freed a block this large, glibc keeps smaller ones for reuse. Otherwise each minibatch's tensors
# come from the system afresh, which takes a tenth of an update's time.
LARGE_BLOCK = 30 << 20  # bytes
BARRED = 128  # off the logit of an option that goes against orders, which the engine gives no chance


def find_device(name: str) -> torch.device:
    """`auto` is a GPU where torch has one."""
    gpu = torch.accelerator.current_accelerator(check_available=True)
    offered = {"cpu": torch.device("cpu"), "auto": gpu or torch.device("cpu")}
    if gpu:
        offered[gpu.type] = gpu
        offered |= {
            f"{gpu.type}:{n}": torch.device(gpu.type, n) for n in range(torch.accelerator.device_count())
        }
    if (device := offered.get(name.strip().lower())) is None:
        raise InputError(f"--device: torch has no {name!r} on this machine; choose from {', '.join(offered)}")
    return device


def quickest_precision(device: torch.device) -> torch.dtype:
    """A processor with instructions for bfloat16 learns twice as fast in it. Others are slower in it."""
    native = device.type == "cpu" and torch.cpu.get_capabilities().get("avx512_bf16")
    return torch.bfloat16 if native else torch.float32


class Learner(nn.Module):
    """The network's layers are computed in `precision`. Weights, the softmax and losses are float32."""

    def __init__(self, network: OptionNetwork, recipe: Recipe, device: torch.device) -> None:
        super().__init__()
        # The network expects an outcome. What a shaped reward adds to that is linear in the battle's row.
        self.shaping = nn.Parameter(torch.zeros(network.columns["battle"]), recipe.reward != "outcome")
        self.network, self.device, self.precision = network, device, quickest_precision(device)
        self.max_grad_norm = recipe.ppo.max_grad_norm
        self.to(device)
        np.empty(LARGE_BLOCK, np.uint8)
        self.optimiser: torch.optim.Optimizer = (
            Soap(self.parameters(), lr=0)
            if recipe.optimiser == "soap"
            else torch.optim.Adam(self.parameters(), lr=0, eps=1e-5, fused=True)
        )

    def decisions_of(self, rollout: Rollout) -> Decisions:
        return Decisions(rollout, self.device, self.precision)

    def _autocast(self) -> torch.autocast:
        return torch.autocast("cpu", enabled=self.precision == torch.bfloat16)

    def policy(self, decisions: Decisions, picked: Indices, actions: Indices) -> tuple[Tensor, Tensor]:
        """For each picked decision: the log-probability of its entry of `actions`, and the entropy."""
        (battle, units, abilities), options = decisions.situations(picked), decisions.options(picked, actions)
        with self._autocast():
            logits = self.network.logits(battle, units, abilities, options.features, options.owners)
        owners = options.owners[: options.legal]
        disobeys = options.features[: options.legal, decisions.rollout.disobeys]
        log_probs = softmax.log_softmax(
            logits[: options.legal].float() - BARRED * disobeys, owners, len(picked)
        )
        return log_probs.index_select(0, options.taken), softmax.entropy(log_probs, owners, len(picked))

    def values(self, decisions: Decisions, picked: Indices) -> Tensor:
        battle, units, abilities = decisions.situations(picked)
        with self._autocast():
            outcomes = self.network.values(battle, units, abilities)
        return outcomes.float() + battle.float() @ self.shaping

    def values_as_played(self, rollout: Rollout) -> Steps:
        """(steps + 1, battles). The engine has run the critic already."""
        if not self.shaping.requires_grad:
            return rollout.values
        shaped: Steps = rollout.situations["battle"] @ self.shaping.numpy(force=True)
        return rollout.values + shaped

    def descend(self, loss: Tensor, learning_rate: float) -> None:
        self.optimiser.param_groups[0]["lr"] = learning_rate
        self.optimiser.zero_grad()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(self.parameters(), self.max_grad_norm)
        self.optimiser.step()

    def require_finite(self) -> None:
        if not all(weights.isfinite().all() for weights in self.parameters()):
            raise InputError("the weights are no longer finite; lower the recipe's learning rates")

    def training_arrays(self) -> Arrays:
        """What a bot's file lacks for training to go on."""
        return {"shaping": self.shaping.numpy(force=True)} | {
            f"optimiser.{name}.{key}": value.numpy(force=True)
            for name, weights in self.named_parameters()
            for key, value in self.optimiser.state.get(weights, {}).items()
        }

    def restore(self, arrays: Arrays, then: Sequence[str], now: Sequence[str]) -> None:
        """With the battle's columns then and now. A layer that has gained some starts its moments afresh."""
        arrays = renamed(arrays)
        self.shaping.detach().copy_(with_columns(torch.tensor(arrays["shaping"]), 0, then, now))
        trained = {n: weights for n, weights in self.named_parameters() if f"optimiser.{n}.step" in arrays}
        for weights in trained.values():
            weights.grad = torch.zeros_like(weights)
        self.optimiser.step()  # this moves nothing, and has the optimiser lay out its state
        for name, weights in trained.items():
            state = self.optimiser.state[weights]
            saved = {key: torch.tensor(arrays[f"optimiser.{name}.{key}"]) for key in state}
            if all(saved[key].shape == own.shape for key, own in state.items()):
                for key, own in state.items():
                    own.copy_(saved[key])
            else:
                state.clear()
