"""Two MaskablePPOs with the same weights: one plays a rollout while the other learns from the last."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, cast

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.logger import Logger
from stable_baselines3.common.utils import update_learning_rate

from hexwar_agents.rows import Arrays
from hexwar_agents.training.buffer import LegalRowsBuffer
from hexwar_agents.training.network import OptionNetwork
from hexwar_agents.training.plan import Plan
from hexwar_agents.training.policy import OptionPolicy
from hexwar_agents.vec_env import HexWarVecEnv
from hexwar_env.agent import Agent
from hexwar_env.batch import Batch
from hexwar_env.envs.episodes import Episodes
from hexwar_env.errors import InputError
from hexwar_env.tables import Tables
from hexwar_env.tactic import Tactic

Infos = list[dict[str, Any]]

SOFTENING, MOST_SOFTENINGS, SOFTENING_SAMPLE = 0.9, 30, 4096


class SteppedPPO(MaskablePPO):
    """MaskablePPO's two halves, to be called one at a time."""

    def begin(self) -> None:
        self._setup_learn(0, reset_num_timesteps=False)

    def stagger(self, episodes: Episodes, keep_going: Callable[[], bool]) -> None:
        """Play each battle a different part of the way through.

        Battles that begin together keep in step for a while, and a rollout would show one part of the game.
        """
        batch, length = episodes.batch, _usual_length(episodes.batch.tables)
        for step in range(length):
            playing = batch.everyone[batch.size - batch.size * step // length :]
            playing = playing[~batch.states["over"][playing]]
            if not keep_going():
                break
            if len(playing):
                episodes.advance(self.policy.predict(batch.observe(playing))[0], playing)
        episodes.reset(np.flatnonzero(batch.states["over"]))
        self._last_obs = batch.observe()

    def play(self, callback: BaseCallback) -> bool:
        """False if the callback cut the rollout short. The policy reads its masks from the observation."""
        assert self.env is not None
        callback.init_callback(self)
        full = self.collect_rollouts(self.env, callback, self.rollout_buffer, self.n_steps, use_masking=False)
        callback.locals.clear()  # they hold the callback itself, a cycle that keeps the observations alive
        return full

    def improve(self, remaining: float) -> None:
        self._current_progress_remaining = remaining
        self.train()

    def imitate(self, learning_rate: float) -> None:
        """Make the buffer's actions likely, and learn the values that PPO will need from its first step."""
        policy, losses = self.policy, []
        update_learning_rate(policy.optimizer, learning_rate)
        for batch in self.rollout_buffer.get(self.batch_size):
            values, log_probs, _ = policy.evaluate_actions(batch.observations, batch.actions.long().flatten())
            errors = -log_probs.mean(), torch.nn.functional.mse_loss(values.flatten(), batch.returns)
            policy.optimizer.zero_grad()
            torch.autograd.backward(errors[0] + self.vf_coef * errors[1])
            torch.nn.utils.clip_grad_norm_(policy.parameters(), self.max_grad_norm)
            policy.optimizer.step()
            losses.append([error.item() for error in errors])
        for key, loss in zip(("cloning_loss", "value_loss"), np.mean(losses, axis=0), strict=True):
            self.logger.record(f"train/{key}", loss)


def _usual_length(tables: Tables) -> int:
    """One side's decisions in a battle between tacticians."""
    batch = Batch(tables, 8)
    batch.start(batch.everyone, Tactic("tactician").number_in(batch))
    return int(batch.states["decisions"].mean()) // 2


class _Watcher(BaseCallback):
    """Reports the battles that end, and notes what a teacher would have played."""

    def __init__(self, env: HexWarVecEnv, teacher: Agent | None, on_step: Callable[[Infos], bool]) -> None:
        super().__init__()
        self.env, self.teacher, self.report = env, teacher, on_step
        self.labels = [env.ask(teacher)] if teacher else []

    def _on_step(self) -> bool:
        if self.teacher:
            self.labels.append(self.env.ask(self.teacher))
        return self.report([self.locals["infos"][n] for n in np.flatnonzero(self.locals["dones"])])


class Learner:
    """With `overlap`, each rollout is played by weights one update old, so a seed still gives one result."""

    def __init__(self, plan: Plan, env: HexWarVecEnv, seed: int, start: OptionNetwork | None) -> None:
        self.recipe, self.env = plan.recipe, env
        rollout, rate = plan.rollout, plan.recipe.ppo.learning_rate
        keywords: dict[str, Any] = plan.recipe.ppo.to_dict() | {
            "n_steps": rollout.steps,
            "batch_size": rollout.batch_size,
            "learning_rate": lambda remaining: rate * remaining,
            "rollout_buffer_class": LegalRowsBuffer,
            "policy_kwargs": {
                "width": start.option.out_features if start else plan.recipe.width,
                "optimizer_kwargs": {"eps": 1e-5, "fused": True},
            },
        }
        self.player, self.student = (
            SteppedPPO(OptionPolicy, env, seed=seed % 2**32, device="cpu", **keywords) for _ in range(2)
        )
        for model in (self.player, self.student):
            model.set_logger(Logger(None, []))
        self.network = cast(OptionPolicy, self.student.policy).network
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
        player, student, watcher = self.player, self.student, _Watcher(self.env, teacher, on_step)
        if not player.play(watcher):
            return
        self.catch_up()
        player.rollout_buffer, student.rollout_buffer = student.rollout_buffer, player.rollout_buffer
        if teacher and self.recipe.cloning:
            student.rollout_buffer.actions[..., 0] = watcher.labels[:-1]
            self._lesson = self._thread.submit(student.imitate, self.recipe.cloning.learning_rate * remaining)
        else:
            self._lesson = self._thread.submit(student.improve, remaining)
        self.steps += student.rollout_buffer.rewards.size
        if not self.recipe.overlap:
            self.catch_up()

    def soften(self, entropy: float) -> None:
        """A clone is too sure of itself to explore. Smaller logits leave its best options as they are."""
        self.wait()
        batch = next(self.student.rollout_buffer.get(SOFTENING_SAMPLE))
        with torch.no_grad():
            for _ in range(MOST_SOFTENINGS):
                *_, entropies = self.student.policy.evaluate_actions(
                    batch.observations, batch.actions.flatten()
                )
                if entropies is None or entropies.mean() >= entropy:
                    break
                self.network.sharpness.mul_(SOFTENING)
        self.student.policy.optimizer.state.clear()  # Adam's scales suit cloning's gradients, not PPO's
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

    def optimiser_arrays(self) -> Arrays:
        states = self.student.policy.optimizer.state_dict()["state"]
        return {
            f"adam.{n}.{key}": value.numpy() for n, state in states.items() for key, value in state.items()
        }

    def restore_optimiser(self, arrays: Arrays) -> None:
        optimiser = self.student.policy.optimizer
        for n, weights in enumerate(self.network.parameters() if "adam.0.step" in arrays else ()):
            shapes = {"step": (), "exp_avg": weights.shape, "exp_avg_sq": weights.shape}
            optimiser.state[weights] = {
                key: torch.tensor(arrays[f"adam.{n}.{key}"]).float().view(shape)
                for key, shape in shapes.items()
            }
