"""Battles as episodes: who the opponent is, what the learner sees, and what it is paid."""

import math
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from hexwar_env.agent import Agent, AgentSource, as_agent, ask
from hexwar_env.arguments import as_list
from hexwar_env.batch import MAX_SEED, Batch, Indices, Observations, checked_seed
from hexwar_env.battle import Battle
from hexwar_env.core.events import Event
from hexwar_env.core.game import NO_DECISION
from hexwar_env.engine import loop
from hexwar_env.engine.episodes import EITHER_SIDE, MAX_DRAW, OUTSIDE
from hexwar_env.envs.planes import PLANES, Planes
from hexwar_env.envs.settings import Settings
from hexwar_env.envs.spaces import ActionForm, observation_space
from hexwar_env.errors import IllegalActionError, InputError
from hexwar_env.scenario import load_scenario
from hexwar_env.tables import ScenarioSource, Tables, tables_for
from hexwar_env.tactic import Tactic

SLIPS_TO_JUDGE = 100  # so many illegal actions earn a warning, if they were over a quarter of all


def _listed(what: str, one_or_many: Any) -> list[Any]:
    many = as_list(one_or_many)
    if not 1 <= len(many) <= MAX_DRAW:
        raise InputError(f"{what}: give from 1 to {MAX_DRAW} to draw from; found {len(many)}")
    return many


class Episodes:
    """`size` episodes in one batch. Methods take and return arrays with a row for each battle named."""

    def __init__(
        self,
        size: int,
        keywords: Mapping[str, Any],
        *,
        both_sides: bool = False,
        recording: bool = False,
        threads: int = 1,
    ) -> None:
        """With `both_sides`, the caller plays both, and there is no opponent."""
        if both_sides and (idle := sorted({"opponent", "side"} & set(keywords))):
            raise InputError(f"you play both sides in this environment; leave out {' and '.join(idle)}")
        self.settings = settings = Settings.of(keywords)
        self.both_sides = both_sides
        scenarios = _listed("scenario", settings.scenario)
        tables = tables_for(scenarios)
        # Before the wait for a first compilation.
        opponents = [] if both_sides else self._checked(settings.opponent, tables)
        self.planes = Planes(tables) if settings.board else None
        planes = math.prod(self.planes.shape) if self.planes else 0
        self.batch = Batch(tables, size, recording=recording, threads=threads, more_floats=planes)
        self.form = ActionForm(settings.actions, tables)
        shapes = {key: shape for key, shape in tables.shapes.items() if settings.options or key != "options"}
        self.features = {key: tables.features[key] for key in shapes}
        if self.planes:
            shapes["board"], self.features["board"] = self.planes.shape, tuple(PLANES)
        self.observation_space = observation_space(shapes, tables.action_count)
        self.heads = tables.heads
        self.phases = np.array(tables.ruleset.phases, object)
        self.kinds = np.array([*tables.ruleset.heads, None], object)  # NO_DECISION picks the last
        lineup = self.batch.lineups[0]
        lineup.side, lineup.gamma = (
            EITHER_SIDE if settings.side == "random" else settings.side,
            settings.gamma,
        )
        for term, weight in settings.reward_weights.items():
            lineup.weights[term] = weight
        self._draw("scenario", range(len(scenarios)))
        self.agents: list[
            Agent
        ] = []  # the opponents that play from outside; the k-th is player OUTSIDE − 1 − k
        self._seat(opponents)
        self.batch.seats["next_seed"] = np.random.default_rng().integers(MAX_SEED, size=size)
        self.started, self._warned, self._actions, self._slips = False, False, 0, 0

    @staticmethod
    def _checked(opponents: Any, tables: Tables) -> list[Agent]:
        return [as_agent(opponent, tables.ruleset.name) for opponent in _listed("opponent", opponents)]

    def _draw(self, what: str, numbers: Sequence[int]) -> None:
        self.batch.lineups[f"{what}_count"] = len(numbers)
        self.batch.lineups[f"{what}s"][0, : len(numbers)] = numbers

    def _seat(self, opponents: list[Agent]) -> None:
        players = []
        for agent in opponents:
            if type(agent) is Tactic:
                players.append(agent.number_in(self.batch))
                continue
            if not any(agent is known for known in self.agents):
                self.agents.append(agent)
            players.append(OUTSIDE - 1 - [agent is known for known in self.agents].index(True))
        self._draw("opponent", players or [OUTSIDE])

    def set_opponents(self, opponents: AgentSource | Sequence[AgentSource]) -> None:
        """Draw from these from each battle's next reset on. Name one twice to meet it twice as often."""
        if self.both_sides:
            raise InputError("you play both sides in this environment, so it has no opponent to set")
        self._seat(self._checked(opponents, self.batch.tables))

    def set_scenarios(self, scenarios: ScenarioSource | Sequence[ScenarioSource]) -> None:
        """Draw from these from each battle's next reset on. They must fit the spaces."""
        wanted, tables = list(map(load_scenario, _listed("scenario", scenarios))), self.batch.tables
        if new := [scenario for scenario in dict.fromkeys(wanted) if scenario not in tables.scenarios]:
            tables = Tables([*tables.scenarios, *new], tables.sizes)
            planes = self.planes and Planes(tables, self.planes.shape)
            if planes and not planes.fits:
                raise InputError(
                    "a new scenario's map is larger than the `board` planes; list it from the start"
                )
            self.batch.widen(tables)
            self.planes = planes
        self._draw("scenario", [tables.scenarios.index(scenario) for scenario in wanted])

    def seed(self, seed: int | Sequence[int | None] | None) -> None:
        """Set the seed of each battle's next episode: `seed` + its number, or its entry of a list.

        An episode's seed settles all of it, and the seed of the next; None lets that chain run on.
        """
        size, coming = self.batch.size, self.batch.seats["next_seed"]
        if isinstance(seed, Sequence | np.ndarray):
            if len(seed) != size:
                raise InputError(
                    f"seed: expected one number, or a list of {size}; found a list of {len(seed)}"
                )
            coming[:] = [
                old if new is None else checked_seed(new) for old, new in zip(coming, seed, strict=True)
            ]
        elif seed is not None:
            coming[:] = (checked_seed(seed) + self.batch.everyone) & MAX_SEED

    def reset(self, battles: Indices, alone: bool = False) -> Observations:
        self.started = True
        return self.advance(np.full(len(battles), loop.NEW_EPISODE), battles, alone)

    def restart(self, observed: Observations, battles: Indices) -> list[Observations]:
        """Reset these battles, put their first observations in `observed`, and return their last."""
        last = {key: rows[battles] for key, rows in observed.items()}
        for key, rows in self.reset(battles).items():
            observed[key][battles] = rows
        return [{key: rows[row] for key, rows in last.items()} for row in range(len(battles))]

    def require_reset(self) -> None:
        if not self.started:
            raise ResetNeeded("call reset() first: no battle has begun")

    def orders(self, actions: Any) -> Indices:
        """A whole batch's actions as flat ones, checked before any is played."""
        self.require_reset()
        batch = self.batch
        if self.form.form != "flat":
            actions = self.form.flatten(actions, batch.states["head"], True)
        orders = batch.checked_actions(actions, batch.size)
        if self.settings.illegal == "raise":
            legal = batch.masks[batch.everyone, orders].astype(bool) | batch.states["over"]
            if not legal.all():
                row = int(np.argmin(legal))
                raise IllegalActionError(
                    f"actions[{row}] is {orders[row]}, which its `action_mask` does not allow"
                )
        return orders

    def advance(self, orders: Indices, battles: Indices, alone: bool = False) -> Observations:
        """Carry out the orders, let the opponent reply, and observe."""
        batch, options = self.batch, self.settings.options
        if self.agents:
            batch.run(orders, battles)
            self._let_agents_play(battles)
            orders = np.full(len(battles), loop.LOOK)
        observed = batch.run_and_observe(orders, battles, options, alone)
        if self.planes:
            observed["board"] = self.planes.draw(batch, battles)[0 if alone else ...]
        return observed

    def observe_as(self, side: int) -> Observations:
        """What one side sees of each battle: where it is not to decide, a view with no acting unit."""
        view = self.batch.copy(slice(None))
        waiting = view.states["side"] != side
        view.states["over"] |= waiting
        view.states["head"][waiting], view.seats["learner"] = NO_DECISION, side
        observed = view.observe(options=self.settings.options)
        return observed | ({"board": self.planes.draw(view, view.everyone)} if self.planes else {})

    def _let_agents_play(self, battles: Indices) -> None:
        seats, states = self.batch.seats, self.batch.states
        illegal = seats["illegal"].copy()
        while len(battles):
            players = seats["players"][battles, states["side"][battles]]
            waiting = (players < OUTSIDE) & ~states["over"][battles]
            battles, players = battles[waiting], players[waiting]
            for player in np.unique(players):
                theirs = battles[players == player]
                self.batch.run(ask(self.agents[OUTSIDE - 1 - player], self.batch, theirs), theirs)
        seats["illegal"] = illegal

    def count_slips(self, slips: int, actions: int) -> None:
        self._slips, self._actions = self._slips + slips, self._actions + actions
        if self._slips >= SLIPS_TO_JUDGE:
            if 4 * self._slips > self._actions and not self._warned:
                self._warned = True
                warnings.warn(
                    f"{self._slips} of {self._actions} actions were illegal and played as option 0: the "
                    "masks seem to be ignored. Use `action_mask`, or sb3-contrib's MaskablePPO.",
                    stacklevel=3,
                )
            self._slips = self._actions = 0

    def rewards(self) -> NDArray[np.float64]:
        return self.batch.seats["reward"].copy()

    def outcomes(self) -> NDArray[np.int64]:
        """1, 0 or −1 for the learner; 0 too where the battle goes on."""
        return self.batch.seats["outcome"].copy()

    def render(self, battle: Battle, events: Sequence[Event] = ()) -> Any:
        self.require_reset()
        if self.settings.render_mode is None:
            return None
        from hexwar_env import render  # slow to import

        if self.settings.render_mode == "rgb_array":
            return render.rgb_array(battle.to_dict(), [event.to_dict() for event in events])
        if self.settings.render_mode == "ansi":
            return render.ansi(battle.to_dict())
        print(render.ansi(battle.to_dict()))
        return None


class HasEpisodes:
    """What all the environments offer beside their own interface."""

    episodes: Episodes

    @property
    def features(self) -> Mapping[str, Sequence[str]]:
        """The names of each observation's columns."""
        return self.episodes.features

    @property
    def heads(self) -> Mapping[str, slice]:
        """Each kind of decision's part of the flat actions."""
        return self.episodes.heads

    def set_scenarios(self, scenarios: ScenarioSource | Sequence[ScenarioSource]) -> None:
        self.episodes.set_scenarios(scenarios)

    def set_opponents(self, opponents: AgentSource | Sequence[AgentSource]) -> None:
        self.episodes.set_opponents(opponents)
