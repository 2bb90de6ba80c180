"""One battle at a time as an episode: what the Gymnasium and PettingZoo environments share."""

import operator
from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np
from gymnasium.spaces import Box
from numpy.typing import NDArray

from hexwar_env.battle import Battle
from hexwar_env.envs.episodes import Episodes, HasEpisodes
from hexwar_env.envs.lots import Drawn
from hexwar_env.envs.spaces import state_space
from hexwar_env.errors import InputError
from hexwar_env.runtime.outputs import Observations
from hexwar_env.runtime.tables import ScenarioSource


class OneBattle(HasEpisodes):
    def _set_up(self, keywords: Mapping[str, Any], both_sides: bool = False) -> None:
        self.episodes = Episodes(1, keywords, both_sides=both_sides, recording=True)
        self._battle = Battle.of_batch(self.episodes.batch)
        self._order = np.zeros(1, np.int64)

    @property
    def battle(self) -> Battle:
        """The battle in play. Agents may read and clone it; the environment alone should play it."""
        self.episodes.require_reset()
        return self._battle

    def set_scenarios(self, scenarios: Drawn[ScenarioSource]) -> None:
        super().set_scenarios(scenarios)
        self._battle.follow()

    def _begin(self, seed: int | None, options: Mapping[str, Any] | None) -> Observations:
        episodes, batch = self.episodes, self.episodes.batch
        if beginning := episodes.beginning(options):
            self._battle.follow()
        episodes.seed(seed)
        if episodes.started:
            self._battle.detach()
        observed = episodes.reset(batch.everyone, True, beginning)
        self._battle = Battle.of_batch(batch)
        self._names = {key: names[0] for key, names in episodes.names().items()}
        return observed

    def _play(self, action: Any) -> tuple[Observations, bool]:
        """The next observation, and whether the action was illegal."""
        episodes, batch = self.episodes, self.episodes.batch
        episodes.require_reset()
        if episodes.form.form != "flat":
            action = episodes.form.flatten(action, batch.heads, False)
        try:
            index = operator.index(action)
        except TypeError:
            raise InputError(f"an action is one whole number; found {action!r} (see battle.encode)") from None
        if not 0 <= index < batch.tables.action_count:
            raise InputError(
                f"action {index} is outside the action space (0 to {batch.tables.action_count - 1})"
            )
        illegal = not batch.blocks.masks.item(index) and not self._battle.over
        if illegal and episodes.settings.illegal == "raise":
            self._battle.encode(index)
        episodes.count_slips(illegal, 1)
        self._order[0] = index
        return episodes.advance(self._order, batch.everyone, True), illegal

    def _info(self, side: int, mask: NDArray[np.int8]) -> dict[str, Any]:
        battle, sampling = self._battle, self.episodes.form.for_sampling(mask)
        info = {"phase": battle.phase, "decision": battle.kind, "side": side, "action_mask": sampling}
        info |= self._names
        if info["decision"] is None:
            info["outcome"] = 0 if battle.winner is None else 1 if battle.winner == side else -1
        return info

    @cached_property
    def state_space(self) -> Box:
        return state_space(self.episodes.observation_space)

    def state(self) -> NDArray[np.float32]:
        """For a central critic: the whole battle, with nothing hidden by fog."""
        return self.episodes.state().ravel()

    def action_masks(self) -> NDArray[np.bool_]:
        """For sb3-contrib."""
        return self.episodes.form.masks(self.battle.batch.masks[0]).view(np.bool_)

    def render(self) -> Any:
        """As the side that decides knows it. A picture also shows the phase's moves and shots so far."""
        battle = self.battle.for_decider()
        now = [event for event in battle.events if (event.round, event.phase) == (battle.round, battle.phase)]
        return self.episodes.render(battle, now)
