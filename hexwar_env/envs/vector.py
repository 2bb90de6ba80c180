"""`gym.make_vec("HexWar-v0")`: every battle steps in one compiled call."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from gymnasium import Space
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from hexwar_env.battle import Battle
from hexwar_env.engine import loop
from hexwar_env.envs.arrays import Objects
from hexwar_env.envs.compact import space_of_batch
from hexwar_env.envs.episodes import Episodes, HasEpisodes
from hexwar_env.envs.settings import RENDER_MODES, check_reset_options
from hexwar_env.envs.spaces import state_space
from hexwar_env.errors import InputError
from hexwar_env.runtime.batch import Indices, checked_seed
from hexwar_env.runtime.outputs import Observations

Flags = NDArray[np.bool_]


class HexWarVectorEnv(HasEpisodes, VectorEnv[Observations, Any, Any]):
    """`num_envs` battles against an opponent. See `Settings` for the other keywords."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 4, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012
    both_sides = False

    def __init__(
        self,
        num_envs: int = 1,
        autoreset_mode: str | AutoresetMode = AutoresetMode.NEXT_STEP,
        threads: int = 1,
        copy: bool = True,
        **keywords: Any,
    ) -> None:
        """Without `copy`, each step overwrites the observations that the one before returned."""
        try:
            self.autoreset_mode = AutoresetMode(autoreset_mode)
        except ValueError:
            modes = ", ".join(repr(mode.value) for mode in AutoresetMode)
            raise InputError(f"autoreset_mode={autoreset_mode!r} is not known; choose from {modes}") from None
        self.episodes = Episodes(num_envs, keywords, both_sides=self.both_sides, threads=threads)
        self.num_envs, self.render_mode = num_envs, self.episodes.settings.render_mode
        self.metadata = self.metadata | {"autoreset_mode": self.autoreset_mode}
        self.single_observation_space = self.episodes.observation_space
        self.single_action_space = self.episodes.form.space
        self.observation_space = space_of_batch(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._ended, self._everyone = np.zeros(num_envs, bool), np.ones(num_envs, bool)
        self.copy = copy

    def _advance(self, orders: Indices) -> Observations:
        return self.episodes.advance(orders, self.episodes.batch.everyone, reuse=not self.copy)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        check_reset_options(options, ["reset_mask"])
        episodes, chosen = self.episodes, np.ones(self.num_envs, bool)
        if options and "reset_mask" in options:
            episodes.require_reset()
            chosen = np.asarray(options["reset_mask"])
            if chosen.shape != (self.num_envs,) or chosen.dtype != bool:
                raise InputError(f"options['reset_mask']: expected {self.num_envs} bools")
        beginning = episodes.beginning(options)
        if isinstance(seed, int | np.integer):
            super().reset(seed=checked_seed(seed))
        episodes.seed(seed)
        order = episodes.begin(np.flatnonzero(chosen), beginning)
        self._ended = self._ended & ~chosen
        observed = self._advance(np.where(chosen, order, loop.LOOK))
        return observed, self._infos(observed)

    def step(self, actions: Any) -> tuple[Observations, Any, Flags, Flags, dict[str, Any]]:
        episodes, batch, restarting = self.episodes, self.episodes.batch, self._ended
        if self.autoreset_mode is AutoresetMode.DISABLED and restarting.any():
            raise InputError("some battles are over: call reset(options={'reset_mask': terminated}) first")
        orders = episodes.orders(actions)
        orders[restarting] = loop.NEW_EPISODE
        observed = self._advance(orders)
        playing, illegal, infos = ~restarting, batch.illegal, self._infos(observed)
        ended, rewards = batch.blocks.states["over"] & playing, self._rewards(playing)
        infos["illegal"], infos["_illegal"] = illegal, playing
        episodes.count_slips(int(np.count_nonzero(illegal)), self.num_envs)
        if endings := np.count_nonzero(ended):  # far quicker than `any`
            infos["outcome"], infos["_outcome"] = self._outcomes(ended), ended.copy()
        if self.autoreset_mode is not AutoresetMode.SAME_STEP:
            self._ended = ended.copy()
        elif endings:
            infos = self._restart(observed, infos, ended)
        return observed, rewards, ended, np.zeros(self.num_envs, bool), infos

    def _rewards(self, playing: Flags) -> NDArray[np.float64]:
        return np.where(playing, self.episodes.batch.blocks.episodes["reward"], 0.0)

    def _outcomes(self, ended: Flags) -> NDArray[Any]:
        return np.where(ended, self.episodes.batch.blocks.episodes["outcome"], 0)

    def _restart(self, observed: Observations, infos: dict[str, Any], ended: Flags) -> dict[str, Any]:
        finals = np.full(self.num_envs, None, object)
        finals[ended] = self.episodes.restart(observed, np.flatnonzero(ended))
        final_info = {key: value & ended if key.startswith("_") else value for key, value in infos.items()}
        going_on = {key: value & ~ended if key.startswith("_") else value for key, value in infos.items()}
        final = {
            "final_obs": finals.view(Objects),
            "final_info": final_info,
            "_final_obs": ended.copy(),
            "_final_info": ended.copy(),
        }
        return going_on | self._infos(observed) | final

    def _infos(self, observed: Observations) -> dict[str, Any]:
        episodes, states, everyone = self.episodes, self.episodes.batch.blocks.states, self._everyone.copy()
        return {
            "phase": episodes.phases.take(states["phase"]).view(Objects),
            "decision": episodes.kinds.take(states["head"]).view(Objects),
            "side": states["side"].astype(np.int64),
            "action_mask": episodes.form.for_sampling(observed["action_mask"]),
            **{key: names.view(Objects) for key, names in episodes.names().items()},
            "_scenario": everyone,
            "_opponent": everyone,
            "_phase": everyone,
            "_decision": everyone,
            "_side": everyone,
            "_action_mask": everyone,
        }

    @cached_property
    def single_state_space(self) -> Space[Any]:
        return state_space(self.single_observation_space)

    @cached_property
    def state_space(self) -> Space[Any]:
        return batch_space(self.single_state_space, self.num_envs)

    def state(self) -> NDArray[np.float32]:
        """For a central critic: a row for each battle, with nothing hidden by fog."""
        return self.episodes.state()

    def action_masks(self) -> Flags:
        self.episodes.require_reset()
        return self.episodes.form.masks(self.episodes.batch.masks).view(np.bool_)

    def render(self) -> tuple[Any, ...]:
        batch = self.episodes.batch
        battles = (Battle.copied_from(batch, n).for_decider() for n in range(batch.size))
        return tuple(map(self.episodes.render, battles))
