"""The PettingZoo environment: the agents of both sides take turns, often several running."""

import copy
from typing import Any

import numpy as np
from gymnasium import Space
from pettingzoo import AECEnv

from hexwar_env.arguments import check_choice
from hexwar_env.envs.compact import observation_of
from hexwar_env.envs.frameworks import BoardGameObservation, Info
from hexwar_env.envs.one_battle import OneBattle
from hexwar_env.envs.settings import RENDER_MODES, check_reset_options
from hexwar_env.envs.teams import TEAMS
from hexwar_env.errors import InputError
from hexwar_env.runtime.outputs import Observations


class HexWarAECEnv(OneBattle, AECEnv):  # type: ignore[misc]
    """Takes the Gymnasium environment's keywords, but for `opponent` and `side`."""

    metadata = {"name": "hexwar_v0", "render_modes": RENDER_MODES, "is_parallelizable": False}  # noqa: RUF012

    def __init__(self, agents: str = "sides", eyes: str = "side", **keywords: Any) -> None:
        super().__init__()
        check_choice("agents", agents, tuple(TEAMS))
        check_choice("eyes", eyes, ("side", "own"))
        if eyes == "own" and agents != "units":
            raise InputError("eyes='own' needs an agent for each unit; add agents='units'")
        self._own_eyes = eyes == "own"
        self._set_up(keywords, both_sides=True)
        self._teams = TEAMS[agents](self.episodes.batch.tables.sizes["side"])
        self._sides = {agent: side for side, team in enumerate(self._teams.possible) for agent in team}
        self.possible_agents, self.render_mode = list(self._sides), self.episodes.settings.render_mode
        self.observation_spaces = {
            agent: copy.deepcopy(self.episodes.observation_space) for agent in self.possible_agents
        }
        self.action_spaces = {
            agent: copy.deepcopy(self.episodes.form.space) for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        check_reset_options(options, ["options"])  # which PettingZoo's api_test passes, for no purpose
        observed = self._begin(seed, options)
        self._illegal: dict[str, bool] = {}  # of each agent's last action
        self.agents = [agent for team in self._teams.of(self._battle) for agent in team]
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self._take_stock(observed)
        self.rewards = dict.fromkeys(self.agents, 0.0)

    def step(self, action: Any) -> None:
        self.episodes.require_reset()
        agent = self.agent_selection
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        observed, illegal = self._play(action)
        self._cumulative_rewards[agent], self._illegal[agent] = 0.0, illegal
        self._take_stock(observed)
        self._accumulate_rewards()

    def _take_stock(self, observed: Observations) -> None:
        """A side's agents are paid when its next turn comes, and all are at the end."""
        batch, battle, over = self.episodes.batch, self._battle, self._battle.over
        side, paid = batch.blocks.states["side"].item(), batch.blocks.episodes["rewards"]
        self._fresh: Observations | None = observed
        self.agent_selection = self._decider = self._teams.decider(battle, side)
        self.terminations, self.infos, self.rewards = dict.fromkeys(self.agents, over), {}, {}
        for agent in self.agents:
            seat, info = self._sides[agent], Info(self._teams.info(battle, agent))
            if over or agent == self._decider:
                info |= self._info(seat, observed["action_mask"])
            info["side"], info["illegal"] = seat, self._illegal.get(agent, False)
            self.infos[agent], self.rewards[agent] = info, paid.item(seat) if over or seat == side else 0.0
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observations:
        """An agent that is waiting sees the board from its own side, and no options."""
        self.episodes.require_reset()
        decides, eyes = agent == self._decider, None
        if self._own_eyes and self._battle.scenario.fog:
            eyes = self._teams.units[agent]
        elif self._fresh and decides:
            observed, self._fresh = self._fresh, None
            return BoardGameObservation(observed)
        observed = observation_of(self.episodes.observe_as(self._sides[agent], not decides, eyes), 0)
        if not decides:
            observed["action_mask"] = np.zeros_like(observed["action_mask"])
        return BoardGameObservation(observed)

    def close(self) -> None:
        """It holds nothing to release."""


def aec_env(**keywords: Any) -> HexWarAECEnv:
    return HexWarAECEnv(**keywords)
