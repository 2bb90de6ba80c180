"""Two MaskablePPOs with the same weights: one plays a rollout while the other learns from the last."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, cast

import torch
from stable_baselines3.common.logger import Logger

from hexwar_agents.agents.legal_rows import Arrays
from hexwar_agents.networks.new_columns import with_columns
from hexwar_agents.networks.option_network import OptionNetwork
from hexwar_agents.sb3.buffer import LegalRowsBuffer
from hexwar_agents.sb3.policy import OptionPolicy
from hexwar_agents.sb3.vec_env import HexWarVecEnv
from hexwar_agents.training.halves import Infos, Notes, Player, PlayersPolicy, Student
from hexwar_agents.training.plan import Plan
from hexwar_agents.training.soap import Soap
from hexwar_env.agents.protocols import Agent
from hexwar_env.errors import InputError

SOFTENING, MOST_SOFTENINGS, SOFTENING_SAMPLE = 0.9, 30, 4096
OPTIMISERS: dict[str, dict[str, Any]] = {
    "soap": {"optimizer_class": Soap, "optimizer_kwargs": {}},
    "adam": {"optimizer_kwargs": {"eps": 1e-5, "fused": True}},
}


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


class Learner:
    """With `overlap`, each rollout is played by weights one update old, so a seed still gives one result."""

    def __init__(
        self, plan: Plan, env: HexWarVecEnv, seed: int, start: OptionNetwork | None, device: torch.device
    ) -> None:
        self.recipe, self.env = plan.recipe, env
        rollout, rate = plan.rollout, plan.learning_rate
        keywords: dict[str, Any] = plan.recipe.ppo.to_dict() | {
            "n_steps": rollout.steps,
            "batch_size": rollout.batch_size,
            "learning_rate": lambda remaining: rate * remaining,
            "rollout_buffer_class": LegalRowsBuffer,
            "policy_kwargs": {"width": start.width if start else plan.recipe.width}
            | OPTIMISERS[plan.recipe.optimiser],
            "seed": seed % 2**32,
        }
        # The player's buffer stays on the CPU; its policy fetches the rows that it scores.
        self.player = Player(PlayersPolicy, env, device="cpu", **keywords)
        self.player.policy.to(device)
        self.student = Student(OptionPolicy, env, device=device, **keywords)
        for model in (self.player, self.student):
            model.set_logger(Logger(None, []))
        policy = self.student.policy
        policy.shaping.requires_grad_(plan.recipe.reward != "outcome")
        self.network = policy.network
        if start:
            self.network.load_state_dict(start.state_dict())
        self.steps, self.statistics = 0, dict[str, float]()
        self._thread = ThreadPoolExecutor(1, "hexwar-learner", torch.set_flush_denormal, (True,))
        self._lesson: Future[None] | None = None
        env.seed(seed >> 1)  # all of its bits, with room to count the battles
        self.player.begin()
        self.catch_up()

    def advance(self, remaining: float, teacher: Agent | None, on_step: Callable[[Infos], bool]) -> None:
        """Play a rollout and learn from it: by PPO, or by copying `teacher`. Rates fall with `remaining`.

        `on_step` gets the info of each battle that ends, and returns False to drop the rollout.
        """
        player, student = self.player, self.student
        if not (notes := player.play(self.env, teacher, on_step)):
            return
        self.catch_up()
        buffer: Any = player.rollout_buffer
        player.rollout_buffer, student.rollout_buffer = cast(Any, student.rollout_buffer), buffer
        buffer.device = student.device
        self._lesson = self._thread.submit(self._learn, notes, remaining)
        self.steps += buffer.rewards.size
        if not self.recipe.overlap:
            self.catch_up()

    def _learn(self, notes: Notes, remaining: float) -> None:
        recipe = self.recipe
        self.student.assess(notes._replace(luck=notes.luck * recipe.remove_luck), recipe.round_lambda)
        if notes.labels and recipe.cloning:
            self.student.imitate(notes.labels, recipe.cloning.learning_rate * remaining)
        else:
            self.student.improve(remaining, recipe.thinning)

    def soften(self, entropy: float) -> None:
        """A clone is too sure of itself to explore. Smaller logits leave its best options as they are."""
        self.wait()
        batch = next(self.student.rollout_buffer.get(SOFTENING_SAMPLE))
        with torch.no_grad():
            for _ in range(MOST_SOFTENINGS):
                *_, entropies = self.student.policy.evaluate_actions(
                    batch.observations, batch.actions.flatten()
                )
                if entropies.mean() >= entropy:
                    break
                self.network.sharpness.mul_(SOFTENING)
        self.student.policy.optimizer.state.clear()  # its scales suit cloning's gradients, not PPO's
        self.catch_up()

    def wait(self) -> None:
        """After this, nothing changes `network` until the next `advance`."""
        if self._lesson:
            self._lesson.result()
            self._lesson, self.statistics = None, dict(self.student.logger.name_to_value)
            self.student.logger.dump()
        if not all(weights.isfinite().all() for weights in self.network.parameters()):
            raise InputError("the weights are no longer finite; lower the recipe's learning rates")

    def catch_up(self) -> None:
        self.wait()
        self.player.policy.load_state_dict(self.student.policy.state_dict())

    def close(self) -> None:
        self._thread.shutdown()

    def training_arrays(self) -> Arrays:
        """What a bot's file lacks for training to go on."""
        policy = self.student.policy
        return {"shaping": policy.shaping.numpy(force=True)} | {
            f"optimiser.{name}.{key}": value.numpy(force=True)
            for name, weights in policy.named_parameters()
            for key, value in policy.optimizer.state.get(weights, {}).items()
        }

    def restore(self, arrays: Arrays, battle_columns: Sequence[str]) -> None:
        """The columns are those of the saved bot. A layer that has gained some starts its moments afresh."""
        policy, columns = self.student.policy, self.env.episodes.batch.tables.features["battle"]
        policy.shaping.detach().copy_(
            with_columns(torch.tensor(arrays["shaping"]), 0, battle_columns, columns)
        )
        trained = {n: weights for n, weights in policy.named_parameters() if f"optimiser.{n}.step" in arrays}
        for weights in trained.values():
            weights.grad = torch.zeros_like(weights)
        policy.optimizer.step()  # this moves nothing, and has the optimiser lay out its state
        for name, weights in trained.items():
            state = policy.optimizer.state[weights]
            saved = {key: torch.tensor(arrays[f"optimiser.{name}.{key}"]) for key in state}
            if all(saved[key].shape == own.shape for key, own in state.items()):
                for key, own in state.items():
                    own.copy_(saved[key])
            else:
                state.clear()
