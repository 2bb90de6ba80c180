"""MaskablePPO's two halves: one plays a rollout, the other learns from it."""

from collections.abc import Callable
from typing import Any, NamedTuple, cast

import numpy as np
import torch
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.utils import obs_as_tensor, update_learning_rate
from stable_baselines3.common.vec_env.base_vec_env import VecEnvStepReturn, VecEnvWrapper

from hexwar_agents.agents.legal_rows import SITUATION, Arrays
from hexwar_agents.sb3.buffer import LegalRowsBuffer, cut_to_legal
from hexwar_agents.sb3.policy import OptionPolicy
from hexwar_agents.sb3.vec_env import HexWarVecEnv
from hexwar_agents.training.advantages import Steps, advantages_of
from hexwar_env.agents.protocols import Agent
from hexwar_env.core.shared_columns import BattleRow
from hexwar_env.envs.episodes import Episodes
from hexwar_env.runtime.batch import Batch, Indices
from hexwar_env.runtime.tables import Tables
from hexwar_env.tactics.tactic import Tactic

Infos = list[dict[str, Any]]

PROGRESS = list(BattleRow.columns).index("progress")


class Notes(NamedTuple):
    """What a rollout holds besides its buffer."""

    luck: Steps
    labels: list[Indices]  # what a teacher would have played at each step
    last: Arrays  # the observations after the last step
    ended: NDArray[np.bool_]  # in the last step


class PlayersPolicy(OptionPolicy):
    """Playing is the slower half, so it leaves the values to the student."""

    def predict_values(self, obs: Any) -> torch.Tensor:
        return torch.zeros(len(obs["battle"]), 1)


class Player(MaskablePPO):
    policy: PlayersPolicy

    def begin(self) -> None:
        self._setup_learn(0, reset_num_timesteps=False)

    @torch.no_grad()
    def stagger(self, episodes: Episodes, keep_going: Callable[[], bool]) -> None:
        """Play each battle a different part of the way through.

        Battles that begin together keep in step for a while, and a rollout would show one part of the game.
        """
        batch, length = episodes.batch, _usual_length(episodes.batch.tables)
        for step in range(length):
            playing = batch.everyone[batch.size - batch.size * step // length :]
            playing = playing[~batch.over[playing]]
            if not keep_going():
                break
            if len(playing):
                rows = obs_as_tensor(cut_to_legal(batch.observe(playing)), self.device)
                actions, _ = self.policy.choose(rows)
                episodes.advance(actions.numpy(force=True), playing)
        episodes.reset(np.flatnonzero(batch.over))
        self._last_obs = cut_to_legal(batch.observe())

    def play(
        self, env: HexWarVecEnv, teacher: Agent | None, on_step: Callable[[Infos], bool]
    ) -> Notes | None:
        """None if `on_step` cut the rollout short. The policy reads its masks from the observation."""
        watcher = _Watcher(env, teacher, on_step)
        watcher.init_callback(self)
        full = self.collect_rollouts(_Cut(env), watcher, self.rollout_buffer, self.n_steps, use_masking=False)
        watcher.locals.clear()  # they hold the watcher itself, a cycle that keeps the observations alive
        last, ended = cast(Arrays, self._last_obs), np.array(self._last_episode_starts)
        return Notes(np.array(watcher.luck), watcher.labels[:-1], last, ended) if full else None

    def _update_info_buffer(self, infos: Infos, dones: Any = None) -> None:
        ended = np.flatnonzero(dones)
        super()._update_info_buffer([infos[n] for n in ended], dones[ended])


def _usual_length(tables: Tables) -> int:
    """One side's decisions in a battle between tacticians."""
    batch = Batch(tables, 8)
    batch.start(batch.everyone, Tactic("tactician").seat_in(batch))
    return int(batch.decisions.mean()) // 2


class _Cut(VecEnvWrapper):
    """Picks out each step's legal rows once, for both the policy and the buffer."""

    def reset(self) -> Arrays:
        return cut_to_legal(cast(Arrays, self.venv.reset()))

    def step_wait(self) -> VecEnvStepReturn:
        observed, rewards, ended, infos = self.venv.step_wait()
        return cut_to_legal(cast(Arrays, observed)), rewards, ended, infos


class _Watcher(BaseCallback):
    """Reports the battles that end, and notes each step's luck and what a teacher would have played."""

    def __init__(self, env: HexWarVecEnv, teacher: Agent | None, on_step: Callable[[Infos], bool]) -> None:
        super().__init__()
        self.env, self.teacher, self.report = env, teacher, on_step
        self.labels = [env.ask(teacher)] if teacher else []
        self.luck, self._so_far = list[NDArray[np.float32]](), env.luck()

    def _on_step(self) -> bool:
        if self.teacher:
            self.labels.append(self.env.ask(self.teacher))
        ended = np.flatnonzero(self.locals["dones"])
        infos, before, self._so_far = [self.locals["infos"][n] for n in ended], self._so_far, self.env.luck()
        after = self._so_far.copy()
        after[ended] = [info["luck"] for info in infos]
        self.luck.append(after - before)
        return self.report(infos)


class Student(MaskablePPO):
    rollout_buffer: LegalRowsBuffer  # type: ignore[assignment]
    policy: OptionPolicy

    @torch.no_grad()
    def assess(self, notes: Notes, round_lambda: float) -> None:
        """Fill in the buffer's values, advantages and returns.

        A move pays off within its round, at a step that the critic cannot foresee. So credit fades mostly
        from round to round, however many decisions a round takes.
        """
        buffer = self.rollout_buffer
        steps = [{key: buffer.situations[key][n] for key in SITUATION} for n in range(buffer.buffer_size)]
        steps.append({key: notes.last[key] for key in SITUATION})
        values = torch.stack([self.policy.predict_values(obs_as_tensor(step, self.device)) for step in steps])
        buffer.values, following = values[:-1, :, 0].cpu().numpy(), values[1:, :, 0].cpu().numpy()
        discount = self.gamma * (1 - np.vstack([buffer.episode_starts[1:], notes.ended]))
        surprises = buffer.rewards + discount * following - buffer.values
        rounds = np.array([step["battle"][:, PROGRESS] for step in steps])
        decay = discount * self.gae_lambda * np.where(rounds[1:] == rounds[:-1], 1, round_lambda)
        buffer.advantages = advantages_of(surprises, decay, notes.luck, buffer.values)
        buffer.returns = buffer.values + buffer.advantages

    def improve(self, remaining: float, thinning: float) -> None:
        self._current_progress_remaining, self.rollout_buffer.thinning = remaining, thinning
        self.train()

    def imitate(self, labels: list[Indices], learning_rate: float) -> None:
        """Make the labels likely, and learn the values that PPO will need from its first step."""
        policy, losses, self.rollout_buffer.actions[..., 0] = self.policy, [], labels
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
