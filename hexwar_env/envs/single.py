"""`gym.make("HexWar-v0")`."""

from typing import Any

import gymnasium as gym
from gymnasium.error import ResetNeeded

from hexwar_env.envs.one_battle import OneBattle
from hexwar_env.envs.settings import RENDER_MODES, check_reset_options
from hexwar_env.runtime.batch import checked_seed
from hexwar_env.runtime.outputs import Observations


class HexWarEnv(OneBattle, gym.Env[Observations, Any]):
    """One battle against an opponent. A step is one decision by one unit. See `Settings` for the keywords."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 4}  # noqa: RUF012

    def __init__(self, **keywords: Any) -> None:
        self._set_up(keywords)
        self.render_mode = self.episodes.settings.render_mode
        self.observation_space, self.action_space = self.episodes.observation_space, self.episodes.form.space
        self._side, self._ended = 0, False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        check_reset_options(options)
        seed = None if seed is None else checked_seed(seed)
        super().reset(seed=seed)
        observed = self._begin(seed, options)
        self._side, self._ended = self.episodes.batch.blocks.seats["viewer"].item(), False
        if self.render_mode == "human":
            self.render()
        info = self._info(self._side, observed["action_mask"])
        info.pop("outcome", None)  # a battle lost before the learner's first decision ends at its first step
        return observed, info

    def step(self, action: Any) -> tuple[Observations, float, bool, bool, dict[str, Any]]:
        if self._ended:
            raise ResetNeeded("the battle is over: call reset() to begin another")
        observed, illegal = self._play(action)
        side, self._ended = self._side, self._battle.over
        info = self._info(side, observed["action_mask"])
        info["illegal"] = illegal
        if self.render_mode == "human":
            self.render()
        return observed, self.episodes.batch.blocks.episodes["rewards"].item(side), self._ended, False, info
