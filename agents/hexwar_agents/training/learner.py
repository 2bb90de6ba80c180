"""The weights that are trained, and their optimiser."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from hexwar_agents.agents.legal_rows import Arrays
from hexwar_agents.networks.new_columns import with_columns
from hexwar_agents.networks.option_network import OptionNetwork
from hexwar_agents.training.advantages import Steps, advantages_of
from hexwar_agents.training.decisions import Decisions
from hexwar_agents.training.own_network import OwnNetwork
from hexwar_agents.training.recipe import Recipe
from hexwar_agents.training.soap import Soap
from hexwar_env.envs.rollouts import Rollout
from hexwar_env.errors import InputError
from hexwar_env.runtime.batch import Indices
from hexwar_env.runtime.network import renamed

# Once it has freed a block this large, glibc keeps smaller ones for reuse. Otherwise each minibatch's tensors
# come from the system afresh, which takes a tenth of an update's time.
LARGE_BLOCK = 30 << 20  # bytes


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


def named_under(prefix: str, arrays: Arrays) -> Arrays:
    return {name.removeprefix(f"{prefix}."): x for name, x in arrays.items() if name.startswith(f"{prefix}.")}


class Learner(nn.Module):
    """The network's layers are computed in `precision`. Weights, the softmax and losses are float32."""

    def __init__(self, network: OptionNetwork | OwnNetwork, recipe: Recipe, device: torch.device) -> None:
        super().__init__()
        # The network expects an outcome. What a shaped reward adds to that is linear in the battle's row.
        self.shaping = nn.Parameter(torch.zeros(network.columns["battle"]), recipe.reward != "outcome")
        self.network, self.device, self.recipe = network, device, recipe
        self.ppo = recipe.ppo  # as they are for this update
        self.precision = torch.float32 if isinstance(network, OwnNetwork) else quickest_precision(device)
        self.to(device)
        np.empty(LARGE_BLOCK, np.uint8)
        self.optimiser: torch.optim.Optimizer = (
            Soap(self.parameters(), lr=0)
            if recipe.optimiser == "soap"
            else torch.optim.Adam(self.parameters(), lr=0, eps=1e-5, fused=True)
        )

    @property
    def module(self) -> nn.Module:
        """The network as the user knows it."""
        return self.network.module if isinstance(self.network, OwnNetwork) else self.network

    def decisions_of(self, rollout: Rollout, actions: Indices, recipe: Recipe | None = None) -> Decisions:
        values = self.values_as_played(rollout)
        advantages = advantages_of(rollout, values, recipe or self.recipe)
        return Decisions(rollout, actions, advantages, values[:-1] + advantages, self.device)

    def values_as_played(self, rollout: Rollout) -> Steps:
        """(steps + 1, battles). The engine has run the critic already."""
        if not self.shaping.requires_grad:
            return rollout.values
        shaped: Steps = rollout.situations["battle"] @ self.shaping.numpy(force=True)
        return rollout.values + shaped

    def explore_at(self, learning_rate: float) -> None:
        """The bonus for entropy fades with the learning rate: play is broad at first, and ends sharp."""
        ppo = self.recipe.ppo
        bonus = self.recipe.exploration * learning_rate / (ppo.learning_rate or 1)
        self.ppo = ppo.model_copy(update={"ent_coef": ppo.ent_coef + bonus})

    def descend(self, loss: Tensor, learning_rate: float) -> None:
        """A step that would spoil the weights is refused."""
        if not isinstance(loss, Tensor) or loss.numel() != 1 or not loss.requires_grad:
            found = f"shape {tuple(loss.shape)}" if isinstance(loss, Tensor) else type(loss).__name__
            raise InputError(f"the loss must be a tensor of one number, with a gradient; found {found}")
        self.optimiser.param_groups[0]["lr"] = learning_rate
        self.optimiser.zero_grad()
        torch.autograd.backward(loss)
        norm = nn.utils.clip_grad_norm_(self.parameters(), self.recipe.ppo.max_grad_norm)
        if not (loss.detach() + norm).isfinite():
            what, number = ("loss's gradient", norm) if loss.isfinite() else ("loss", loss)
            size = "NaN" if number.isnan() else "infinite"
            raise InputError(f"the {what} is {size}; check the loss, or lower the recipe's learning rates")
        self.optimiser.step()

    def require_finite(self) -> None:
        if not all(weights.isfinite().all() for weights in self.parameters()):
            raise InputError("the weights are no longer finite; lower the recipe's learning rates")

    def training_arrays(self) -> Arrays:
        """What a bot's file lacks for training to go on."""
        own = self.network.arrays() if isinstance(self.network, OwnNetwork) else {}
        weights = {f"network.{name}": x for name, x in own.items()}
        return (
            weights
            | {"shaping": self.shaping.numpy(force=True)}
            | {
                f"optimiser.{name}.{key}": value.numpy(force=True)
                for name, weights in self.named_parameters()
                for key, value in self.optimiser.state.get(weights, {}).items()
            }
        )

    def restore(self, arrays: Arrays, then: Sequence[str], now: Sequence[str]) -> None:
        """With the battle's columns then and now. A layer that has gained some starts its moments afresh."""
        if isinstance(self.network, OwnNetwork):
            self.network.load_state_dict(
                {k: torch.tensor(x) for k, x in named_under("network", arrays).items()}
            )
        else:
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
