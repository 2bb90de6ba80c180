"""The PettingZoo environment: `player_0` and `player_1` take turns, often several running."""

import copy
from typing import Any

import numpy as np
from gymnasium import Space
from pettingzoo import AECEnv

from hexwar_env.envs.compact import observation_of
from hexwar_env.envs.one_battle import OneBattle
from hexwar_env.envs.settings import RENDER_MODES, check_reset_options
from hexwar_env.runtime.outputs import Observations

PLAYERS = ("player_0", "player_1")


class HexWarAECEnv(OneBattle, AECEnv):  # type: ignore[misc]
    """Takes the Gymnasium environment's keywords, but for `opponent` and `side`."""

    metadata = {"name": "hexwar_v0", "render_modes": RENDER_MODES, "is_parallelizable": False}  # noqa: RUF012

    def __init__(self, **keywords: Any) -> None:
        super().__init__()
        self._set_up(keywords, both_sides=True)
        self.possible_agents, self.render_mode = list(PLAYERS), self.episodes.settings.render_mode
        self.observation_spaces = {
            player: copy.deepcopy(self.episodes.observation_space) for player in PLAYERS
        }
        self.action_spaces = {player: copy.deepcopy(self.episodes.form.space) for player in PLAYERS}

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        check_reset_options(options, ["options"])  # which PettingZoo's api_test passes, for no purpose
        observed = self._begin(seed)
        self._illegal: dict[str, bool] = {}  # of each player's last action
        self.agents = list(PLAYERS)
        self._cumulative_rewards = dict.fromkeys(PLAYERS, 0.0)
        self.terminations, self.truncations = dict.fromkeys(PLAYERS, False), dict.fromkeys(PLAYERS, False)
        self._take_stock(observed)
        self.rewards = dict.fromkeys(PLAYERS, 0.0)

    def step(self, action: Any) -> None:
        self.episodes.require_reset()
        player = self.agent_selection
        if self.terminations[player]:
            self._was_dead_step(action)
            return
        observed, illegal = self._play(action)
        self._cumulative_rewards[player], self._illegal[player] = 0.0, illegal
        self._take_stock(observed)
        self._accumulate_rewards()

    def _take_stock(self, observed: Observations) -> None:
        """A player is paid when its next turn comes, and both are at the end."""
        batch, over = self.episodes.batch, self._battle.over
        side, paid = batch.blocks.states["side"].item(), batch.blocks.episodes["rewards"]
        self._fresh: Observations | None = observed
        self.agent_selection, self.infos, self.rewards = PLAYERS[side], {}, {}
        for seat, player in enumerate(PLAYERS):
            self.terminations[player] = over
            self.infos[player] = self._info(seat, observed["action_mask"]) if over or seat == side else {}
            if player in self._illegal:
                self.infos[player]["illegal"] = self._illegal[player]
            self.rewards[player] = paid.item(seat) if over or seat == side else 0.0
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observations:
        """A player that is waiting sees the board from its own side, and no options."""
        self.episodes.require_reset()
        side = PLAYERS.index(agent)
        if self._fresh and side == self.episodes.batch.blocks.states["side"].item():
            observed, self._fresh = self._fresh, None
            return observed
        observed = observation_of(self.episodes.observe_as(side), 0)
        if side != self.episodes.batch.blocks.states["side"].item():
            observed["action_mask"] = np.zeros_like(observed["action_mask"])
        return observed

    def close(self) -> None:
        """It holds nothing to release."""


def aec_env(**keywords: Any) -> HexWarAECEnv:
    return HexWarAECEnv(**keywords)
