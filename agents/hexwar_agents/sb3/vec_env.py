"""Stable-Baselines3's kind of vector environment, on the same batch as `gym.make_vec`."""

import time
from collections.abc import Iterable, Sequence
from typing import Any

import gymnasium as gym
import numpy as np
from numpy.typing import NDArray
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices, VecEnvStepReturn

from hexwar_agents.datasets.imitation import label
from hexwar_env.agent import AgentSource
from hexwar_env.arguments import as_list
from hexwar_env.battle import Battle
from hexwar_env.envs.episodes import Episodes, HasEpisodes
from hexwar_env.envs.settings import check_reset_options
from hexwar_env.errors import InputError
from hexwar_env.runtime.batch import Indices
from hexwar_env.runtime.outputs import Observations


class HexWarVecEnv(HasEpisodes, VecEnv):
    """A battle that ends begins again in the same step, so every step is one to learn from."""

    def __init__(self, num_envs: int = 1, threads: int = 1, **keywords: Any) -> None:
        if keywords.get("actions") == "structured":
            raise InputError("Stable-Baselines3 has no Dict actions; actions='multi' has the same heads")
        if keywords.get("options") == "compact":
            raise InputError("Stable-Baselines3 needs observations of one shape; leave out options='compact'")
        self.episodes = Episodes(num_envs, keywords, threads=threads)
        self.render_mode = self.episodes.settings.render_mode
        self.num_envs = num_envs
        super().__init__(num_envs, self.episodes.observation_space, self.episodes.form.space)
        self._returns, self._lengths = np.zeros(num_envs), np.zeros(num_envs, np.int64)
        self._began = time.time()
        self._coming_seeds: Sequence[int | None] | None = None
        self._coming_options: list[dict[str, Any] | None] = []

    def seed(self, seed: int | None = None) -> Sequence[int | None]:
        """For the next `reset`."""
        self._coming_seeds = super().seed(seed)
        return self._coming_seeds

    def set_options(self, options: list[dict[str, Any]] | dict[str, Any] | None = None) -> None:
        """For the next `reset`."""
        self._coming_options = as_list(options)

    def reset(self) -> Observations:
        options, *others = self._coming_options or [None]
        for each in self._coming_options:
            check_reset_options(each)
        if any(other != options for other in others):
            raise InputError("the battles of one batch share their options; give set_options one mapping")
        beginning = self.episodes.beginning(options)
        self.episodes.seed(self._coming_seeds)
        self._coming_seeds, self._coming_options = None, []
        self._returns[:], self._lengths[:] = 0, 0
        observed = self.episodes.reset(self.episodes.batch.everyone, beginning=beginning)
        self.reset_infos = self._infos()
        return observed

    def step_async(self, actions: NDArray[Any]) -> None:
        self._orders = self.episodes.orders(actions)

    def step_wait(self) -> VecEnvStepReturn:
        episodes, batch = self.episodes, self.episodes.batch
        observed = episodes.advance(self._orders, batch.everyone)
        episodes.count_slips(int(np.count_nonzero(batch.illegal)), self.num_envs)
        rewards, ended, infos = episodes.rewards(), batch.over, self._infos()
        self._returns += rewards
        self._lengths += 1
        if ended.any():
            self._restart(observed, infos, np.flatnonzero(ended))
        return observed, rewards.astype(np.float32), ended, infos

    def _infos(self) -> list[dict[str, Any]]:
        episodes, batch = self.episodes, self.episodes.batch
        phases = episodes.phases.take(batch.phases).tolist()
        kinds = episodes.kinds.take(batch.heads).tolist()
        names = (each.tolist() for each in episodes.names().values())
        return [
            {
                "phase": phase,
                "decision": kind,
                "illegal": illegal,
                "scenario": scenario,
                "opponent": opponent,
                "TimeLimit.truncated": False,  # the round limit is a rule of the game
            }
            for phase, kind, illegal, scenario, opponent in zip(
                phases, kinds, batch.illegal.tolist(), *names, strict=True
            )
        ]

    def _restart(self, observed: Observations, infos: list[dict[str, Any]], battles: Indices) -> None:
        opponents, outcomes = self.episodes.opponent_numbers(), self.episodes.outcomes()
        luck = self.luck()
        elapsed = round(time.time() - self._began, 6)
        for battle in battles.tolist():
            infos[battle] |= {
                "outcome": outcomes.item(battle),
                "luck": luck.item(battle),
                "is_success": outcomes.item(battle) == 1,
                "opponent_agent": self.episodes.opponents[opponents.item(battle)].original,
                "episode": {"r": self._returns.item(battle), "l": self._lengths.item(battle), "t": elapsed},
            }
            self._returns[battle] = self._lengths[battle] = 0
        for battle, last in zip(battles.tolist(), self.episodes.restart(observed, battles), strict=True):
            infos[battle]["terminal_observation"] = last

    def luck(self) -> NDArray[np.float32]:
        """How far each battle's attack rolls so far have favoured the learner, on `score_lead`'s scale."""
        batch = self.episodes.batch
        return np.asarray(batch.luck() / batch.stakes, np.float32)

    def action_masks(self) -> NDArray[np.bool_]:
        self.episodes.require_reset()
        return self.episodes.form.masks(self.episodes.batch.masks).view(np.bool_)

    def ask(self, agent: AgentSource) -> Indices:
        """The flat action that an agent would take in each battle: labels to imitate."""
        return label(agent, self)

    def get_images(self) -> list[Any]:
        batch = self.episodes.batch
        return [self.episodes.render(Battle.of_batch(batch.copy(slice(n, n + 1)))) for n in batch.everyone]

    def env_method(
        self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any
    ) -> list[Any]:
        """Masks and pictures come battle by battle; any other method is called once, for them all."""
        if method_name in ("action_masks", "render"):
            each = list(self.action_masks() if method_name == "action_masks" else self.get_images())
            return each if indices is None else [each[index] for index in self._chosen(indices)]
        self._require_all(indices)
        return [getattr(self, method_name)(*args, **kwargs)] * self.num_envs

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self, attr_name) for _ in self._chosen(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        self._require_all(indices)
        setattr(self, attr_name, value)

    def _chosen(self, indices: VecEnvIndices) -> Iterable[int]:
        if indices is None:
            return range(self.num_envs)
        return [indices] if isinstance(indices, int) else indices

    def _require_all(self, indices: VecEnvIndices) -> None:
        if set(self._chosen(indices)) != set(range(self.num_envs)):
            raise InputError("the battles of one batch share their settings; leave out `indices`")

    def env_is_wrapped(
        self, wrapper_class: type[gym.Wrapper[Any, Any, Any, Any]], indices: VecEnvIndices = None
    ) -> list[bool]:
        """It keeps a Monitor's statistics, which is what Stable-Baselines3 asks this to find out."""
        return [wrapper_class is Monitor for _ in self._chosen(indices)]

    def close(self) -> None:
        """It holds nothing to release."""


def make_vec_env(num_envs: int = 1, *, seed: int | None = None, **keywords: Any) -> HexWarVecEnv:
    """Takes `gym.make`'s keywords and `threads`; an opponent may be any spec that `load_agent` takes."""
    env = HexWarVecEnv(num_envs, **keywords)
    env.episodes.seed(seed)
    return env
