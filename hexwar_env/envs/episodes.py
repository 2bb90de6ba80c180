"""Battles as episodes: who the opponent is, what the learner sees, and what it is paid."""

import math
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from hexwar_env.agent import AgentSource, find_agent
from hexwar_env.agents.base import BaseAgent
from hexwar_env.battle import Battle
from hexwar_env.core.events import Event
from hexwar_env.core.game import NO_DECISION
from hexwar_env.engine import loop
from hexwar_env.engine.blocks import OUTSIDE
from hexwar_env.engine.episodes import EITHER_SIDE
from hexwar_env.envs.beginnings import Beginning, beginning_of
from hexwar_env.envs.bounds import require_within, scales_of
from hexwar_env.envs.compact import compact_space, observation_of, replace_observations
from hexwar_env.envs.lots import Drawn, lots_for, weighed
from hexwar_env.envs.settings import Settings
from hexwar_env.envs.spaces import ActionForm, flat_state, observation_space
from hexwar_env.errors import IllegalActionError, InputError
from hexwar_env.family import load_scenario_or_family
from hexwar_env.runtime.batch import MAX_SEED, Batch, Indices, checked_seed
from hexwar_env.runtime.identities import forget
from hexwar_env.runtime.observer import FURTHER
from hexwar_env.runtime.outputs import Observations, Outputs
from hexwar_env.runtime.positions import lay_position
from hexwar_env.runtime.tables import ScenarioOrFamily, ScenarioSource, Tables, tables_for
from hexwar_env.runtime.unpickling import OwnsItsArrays

SELF = "self"  # the opponent's name where the caller plays both sides
UNSEEDED = -1
SLIPS_TO_JUDGE = 100  # so many illegal actions earn a warning, if they were over a quarter of all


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
        scenarios, weights = weighed("scenario", settings.scenario)
        tables = tables_for(scenarios)
        # Before the wait for a first compilation.
        opponents = ([], []) if both_sides else self._checked(settings.opponent, tables)
        self.seen = seen = settings.observation_form
        shapes = seen.shapes(tables)
        extras = sum(math.prod(shape) for key, shape in shapes.items() if seen.is_raw or key in FURTHER)
        self.batch = Batch(
            tables, size, recording=recording, threads=threads, more_floats=extras, reused=True
        )
        self.form, self.features = ActionForm(settings.actions, tables), seen.columns(tables)
        self._scales = scales_of(tables.stocks)
        self.observation_space = observation_space(tables, seen, self._scales)
        if settings.options == "compact":
            self.observation_space = compact_space(self.observation_space)
        self.heads = tables.heads
        self.phases = np.array(tables.ruleset.phases, object)
        self.kinds = np.array([*tables.ruleset.heads, None], object)  # NO_DECISION picks the last
        lineup = self.batch.lineups[0]
        lineup.side, lineup.gamma = (
            EITHER_SIDE if settings.side == "random" else settings.side,
            settings.discount,
        )
        for term, weight in settings.reward_weights.items():
            lineup.weights[term] = weight
        self._draw("scenario", lots_for(weights))
        self.opponents: list[BaseAgent] = []  # all so far, by `Episode.opponent`
        self._any_outside = False
        self._scenario_names = np.full(size, None, object)  # kept only for families
        self._seat(*opponents)
        self.batch.blocks.episodes["next_seed"] = UNSEEDED
        self.started, self._warned, self._actions, self._slips = False, False, 0, 0
        self._kept: Outputs | None = None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_kept": None}

    @staticmethod
    def _checked(opponents: Any, tables: Tables) -> tuple[list[BaseAgent], list[int]]:
        """The agents, and the lots to draw them by."""
        sources, weights = weighed("opponent", opponents)
        return [find_agent(source, tables.ruleset.name) for source in sources], lots_for(weights)

    def _draw(self, what: str, numbers: Sequence[int]) -> None:
        self.batch.lineups[f"{what}_count"] = len(numbers)
        self.batch.lineups[f"{what}s"][0, : len(numbers)] = numbers

    def _seat(self, opponents: list[BaseAgent], lots: list[int]) -> None:
        """The k-th opponent so far is player OUTSIDE − 1 − k, unless the engine plays it."""
        numbers, players = [], []
        for agent in opponents:
            seat = agent.seat_in(self.batch)
            alike = (n for n, known in enumerate(self.opponents) if self._is_same(agent, known))
            numbers.append(number := next(alike, len(self.opponents)))
            if number == len(self.opponents):
                self.opponents.append(agent)
            players.append(OUTSIDE - 1 - number if seat == OUTSIDE else seat)
            self._any_outside |= seat == OUTSIDE
        self._opponent_names = np.array([agent.name for agent in self.opponents] or [SELF], object)
        self._draw("opponent", [numbers[lot] for lot in lots] or [0])
        self.batch.lineups["players"][0, : len(lots) or 1] = [players[lot] for lot in lots] or OUTSIDE

    def _is_same(self, agent: BaseAgent, known: BaseAgent) -> bool:
        if agent.name == known.name and (seat := agent.seat_in(self.batch)) != OUTSIDE:
            return seat == known.seat_in(self.batch)
        return agent.original is known.original

    def set_opponents(self, opponents: Drawn[AgentSource]) -> None:
        """Draw from these from each battle's next reset on."""
        if self.both_sides:
            raise InputError("you play both sides in this environment, so it has no opponent to set")
        self._seat(*self._checked(opponents, self.batch.tables))

    def set_scenarios(self, scenarios: Drawn[ScenarioSource]) -> None:
        """Draw from these from each battle's next reset on. They must fit the spaces."""
        sources, weights = weighed("scenario", scenarios)
        self._draw_from(list(map(load_scenario_or_family, sources)), lots_for(weights))

    def _draw_from(self, wanted: list[ScenarioOrFamily], lots: list[int], *spare: ScenarioOrFamily) -> None:
        batch = self.batch
        in_play = np.unique(batch.blocks.origins["scenario"]) if self.started else ()
        kept = dict.fromkeys([*wanted, *spare, *(batch.tables.scenarios[number] for number in in_play)])
        if kept.keys() != set(batch.tables.scenarios):
            self._take_up(list(kept))
        numbers = {scenario: number for number, scenario in enumerate(batch.tables.scenarios)}
        self._draw("scenario", [numbers[wanted[lot]] for lot in lots])

    def _take_up(self, scenarios: list[ScenarioOrFamily]) -> None:
        """They include those in play."""
        old, seen = self.batch.tables, self.seen
        tables = Tables(scenarios, old.sizes, old.stocks, old.room if seen.has_extras else None)
        if not seen.is_raw or seen.board:
            require_within(self._scales, tables.stocks)
        shapes = seen.shapes(old)
        if grown := [key for key, shape in seen.shapes(tables).items() if shape != shapes.get(key)]:
            raise InputError(f"a new scenario is larger than the `{grown[0]}` table; list it from the start")
        self._scenario_names = self.names()["scenario"]
        self.batch.take_up(tables)

    def seed(self, seed: int | Sequence[int | None] | None) -> None:
        """Set the seed of each battle's next episode: `seed` + its number, or its entry of a list.

        An episode's seed settles all of it, and the seed of the next; None lets that chain run on.
        """
        size, coming = self.batch.size, self.batch.blocks.episodes["next_seed"]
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

    def start(self) -> None:
        """Seeds that nobody gave are drawn only now, so that copies made earlier play other episodes."""
        if not self.started:
            self.started, coming = True, self.batch.blocks.episodes["next_seed"]
            fresh = np.random.default_rng().integers(MAX_SEED, size=len(coming))
            coming[:] = np.where(coming == UNSEEDED, fresh, coming)

    def beginning(self, options: Mapping[str, Any] | None) -> Beginning | None:
        """Where the options of `reset` say to begin, checked. The batch is made ready for its scenario."""
        batch, lineup = self.batch, self.batch.lineups[0]
        beginning = beginning_of(options, batch.tables.scenarios)
        if beginning and beginning.source not in batch.tables.scenarios:
            listed = lineup.scenarios[: lineup.scenario_count].tolist()
            wanted = [batch.tables.scenarios[number] for number in listed]
            self._draw_from(wanted, list(range(len(wanted))), beginning.source)
        return beginning

    def reset(
        self, battles: Indices, alone: bool = False, beginning: Beginning | None = None
    ) -> Observations:
        return self.advance(np.full(len(battles), self.begin(battles, beginning)), battles, alone)

    def begin(self, battles: Indices, beginning: Beginning | None) -> int:
        """The order that starts these battles' next episodes. Their seeds settle whatever is not given."""
        self.start()
        forget(self.batch, battles)
        if beginning is None:
            return loop.NEW_EPISODE
        batch, seats = self.batch, self.batch.blocks.seats
        batch.run(np.full(len(battles), loop.DRAW_EPISODE), battles)
        batch.blocks.origins["scenario"][battles] = batch.tables.scenarios.index(beginning.source)
        self._set_up(battles)
        if beginning.position is None:
            return loop.START
        if self.settings.side == "random":
            others = battles[seats["viewer"][battles] != beginning.side]
            seats["viewer"][others], seats["players"][others] = beginning.side, seats["players"][others, ::-1]
        if len(battles):
            lay_position(batch, battles, beginning.position)
        return loop.RESTORE

    def restart(self, observed: Observations, battles: Indices) -> list[Observations]:
        """Reset these battles, put their first observations in `observed`, and return their last."""
        last = [observation_of(observed, battle) for battle in battles.tolist()]
        replace_observations(observed, battles, self.reset(battles))
        return last

    def require_reset(self) -> None:
        if not self.started:
            raise ResetNeeded("call reset() first: no battle has begun")

    def orders(self, actions: Any) -> Indices:
        """A whole batch's actions as flat ones, checked before any is played."""
        self.require_reset()
        batch = self.batch
        if self.form.form != "flat":
            actions = self.form.flatten(actions, batch.heads, True)
        orders = batch.checked_actions(actions, batch.size)
        if self.settings.illegal == "raise" and (row := batch.first_illegal(orders)) is not None:
            raise IllegalActionError(
                f"actions[{row}] is {orders[row]}, which its `action_mask` does not allow"
            )
        return orders

    def advance(
        self, orders: Indices, battles: Indices, alone: bool = False, reuse: bool = False
    ) -> Observations:
        """Carry out the orders, let the opponent reply, and observe: in new arrays, unless it may `reuse`."""
        keep = reuse or alone  # one observation is quicker to copy than to make room for
        if not keep or (outputs := self._kept) is None:
            outputs = self.batch.room_to_observe(len(battles), self.seen, alone)
            self._kept = outputs if keep else self._kept
        return self.batch.run_and_observe(self.prepare(orders, battles), battles, outputs, alone)

    def prepare(self, orders: Indices, battles: Indices) -> Indices:
        """Do the part of the orders that needs Python, and return those that the batch must still `run`."""
        if self.batch.tables.has_families:
            orders = self._draw_scenarios(orders, battles)
        if not self._any_outside:
            return orders
        self.batch.run(orders, battles)
        self._let_agents_play(battles)
        return np.full(len(battles), loop.LOOK)

    def _draw_scenarios(self, orders: Indices, battles: Indices) -> Indices:
        """Set up the episodes that are to begin, and return orders that start them."""
        batch, beginning = self.batch, orders == loop.NEW_EPISODE
        if not len(battles := battles[beginning]):
            return orders
        batch.run(np.full(len(battles), loop.DRAW_EPISODE), battles)
        self._set_up(battles)
        return np.where(beginning, loop.START, orders)

    def _set_up(self, battles: Indices) -> None:
        self.batch.set_up_draws(battles)
        self._scenario_names[battles] = list(map(self.batch.scenario_name, battles.tolist()))

    def names(self) -> dict[str, NDArray[Any]]:
        """Of each battle's scenario and opponent, for its `info`."""
        blocks, tables = self.batch.blocks, self.batch.tables
        return {
            "scenario": self._scenario_names.copy()
            if tables.has_families
            else tables.names.take(blocks.origins["scenario"]),
            "opponent": self._opponent_names.take(blocks.episodes["opponent"]),
        }

    def observe_as(self, side: int, waits: bool = False, eyes: int | None = None) -> Observations:
        """What a side sees of each battle: with no acting unit, if it `waits` or is not to decide.

        For `eyes`, see `Batch.views`.
        """
        view = self.batch.views(None, side, eyes)
        states, waiting = view.blocks.states, (view.sides != side) | waits
        states["over"] |= waiting
        states["head"][waiting], view.blocks.seats["viewer"] = NO_DECISION, side
        return view.observe(**self.seen._asdict())

    def state(self) -> NDArray[np.float32]:
        """Each battle as it truly is, from the seat of the side that decides: see `state_space`."""
        self.require_reset()
        batch = self.batch.unveiled() if self.batch.tables.layout.foggy else self.batch
        tables = batch.observe(options=False, observation=self.seen.observation, board=self.seen.board)
        return flat_state(tables, batch.sides)

    def _let_agents_play(self, battles: Indices) -> None:
        seats, states = self.batch.blocks.seats, self.batch.blocks.states
        illegal = seats["illegal"].copy()
        while len(battles):
            players = seats["players"][battles, states["side"][battles]]
            waiting = (players < OUTSIDE) & ~states["over"][battles]
            battles, players = battles[waiting], players[waiting]
            for player in np.unique(players):
                theirs = battles[players == player]
                self.batch.run(self.opponents[OUTSIDE - 1 - player].choose(self.batch, theirs), theirs)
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
        return self.batch.blocks.episodes["reward"].copy()

    def outcomes(self) -> NDArray[np.int64]:
        """1, 0 or −1 for the learner; 0 too where the battle goes on."""
        return self.batch.blocks.episodes["outcome"].copy()

    def opponent_numbers(self) -> NDArray[np.int32]:
        """Each battle's, as a place in `opponents`."""
        return self.batch.blocks.episodes["opponent"].copy()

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


class HasEpisodes(OwnsItsArrays):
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

    def set_scenarios(self, scenarios: Drawn[ScenarioSource]) -> None:
        self.episodes.set_scenarios(scenarios)

    def set_opponents(self, opponents: Drawn[AgentSource]) -> None:
        self.episodes.set_opponents(opponents)
