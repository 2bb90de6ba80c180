"""One battle, played a decision at a time in the players' words."""

import hashlib
import os
import random
import sys
from collections.abc import Mapping, Sequence
from types import SimpleNamespace
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np

from hexwar_env.arguments import whole
from hexwar_env.compiler.records import offset_of
from hexwar_env.core.actions import Action
from hexwar_env.core.dice import PURPOSES, odds_of_totals
from hexwar_env.core.events import Coordinates, Event, read_events
from hexwar_env.core.game import DRAW, MAX_SUPPLIED, NO_DECISION, State
from hexwar_env.core.setups import NOBODY, REASONS
from hexwar_env.engine import loop, position
from hexwar_env.engine.blocks import OUTSIDE
from hexwar_env.engine.position_reading import names_a_turn, turn_of
from hexwar_env.engine.ruleset import Ruleset
from hexwar_env.engine.stage import Stage
from hexwar_env.errors import DiceNeededError, IllegalActionError, InputError, NoChoiceError
from hexwar_env.family import load_scenario_or_family
from hexwar_env.files.suggest import unknown
from hexwar_env.runtime.batch import Batch, checked_seed
from hexwar_env.runtime.menus import Menu, new_menu
from hexwar_env.runtime.outputs import BY_OPTION, Observations
from hexwar_env.runtime.positions import position_text, read_position, write_position
from hexwar_env.runtime.scratch import scratch_for
from hexwar_env.runtime.tables import ScenarioSource, drawn_from, tables_for
from hexwar_env.runtime.told import Told
from hexwar_env.runtime.views import watched_hexes
from hexwar_env.scenario import Scenario
from hexwar_env.scenario.secrets import as_known_to

History: TypeAlias = "tuple[History, list[Event]] | tuple[()]"


class Decision(NamedTuple):
    side: int
    unit: str | None  # None if the decision is the whole side's
    kind: str


class Roll(NamedTuple):
    purpose: str
    unit: str | None
    dice: int
    sides: int

    @property
    def outcomes(self) -> dict[int, float]:
        """The probability of each total."""
        return dict(list(enumerate(odds_of_totals(self.dice, self.sides).tolist()))[self.dice :])


_FRESH = random.Random()  # asking the system for each seed would take as long as a clone
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_FRESH.seed)


def seed_or_fresh(seed: int | None) -> int:
    return _FRESH.getrandbits(63) if seed is None else checked_seed(seed)


def _checked_side(side: Any) -> int:
    return whole("side", side, 1, 0)


class Battle:
    """A battle, stopped at a decision with more than one option, or over."""

    def __init__(
        self,
        scenario: ScenarioSource = "skirmish",
        seed: int | None = None,
        dice: Sequence[int] | None = None,
    ) -> None:
        """`dice` gives the rolls that come before the first decision, as for `apply`.

        From a family, the seed also draws the scenario.
        """
        seed = seed_or_fresh(seed)
        batch = Batch(tables_for(drawn_from(load_scenario_or_family(scenario), seed)), 1, recording=True)
        batch.blocks.origins["seed"], batch.blocks.seats["players"] = seed, OUTSIDE
        self._adopt(batch, [])
        self._told: Told | None = None  # under fog: the events so far, as each side was told of them
        self._run(loop.START, dice)

    @classmethod
    def of_batch(cls, batch: Batch, events: Sequence[Event] = (), told: Told | None = None) -> Self:
        """The one battle of a batch, after `events`."""
        battle = object.__new__(cls)
        battle._adopt(batch, list(events))
        battle._told = told
        return battle

    @classmethod
    def copied_from(cls, batch: Batch, battle: int) -> Self:
        """A copy of one battle of a batch, with the same dice and no events so far."""
        return cls.of_batch(batch.copy(slice(battle, battle + 1)))

    def _adopt(self, batch: Batch, events: list[Event]) -> None:
        self.batch, self._events = batch, events
        self._earlier: History = ()  # the events that it shares with clones
        self._stage: Stage | None = None
        self.follow()
        self._known_to = self._numbers[_KNOWN_TO]  # which lasts when a view is played on

    def follow(self) -> None:
        """Call when the batch has moved to other memory."""
        self._mask, self._numbers = self.batch.blocks.quick_views()

    def detach(self) -> None:
        """Carry on with a copy of the batch, which is about to be used for another battle."""
        copy = self.batch.copy(slice(None))
        copy.log, self.batch.log = self.batch.log, []
        self._adopt(copy, self._read_so_far())

    def __reduce__(self) -> tuple[Any, ...]:
        return self.of_batch, (self.batch, self._read_so_far(), self._told and self._told.flattened())

    def __repr__(self) -> str:
        return f"<Battle {self.scenario.name!r}: round {self.round}, {'over' if self.over else self.phase}>"

    def _repr_html_(self) -> str:
        from hexwar_env.render import notebook  # slow to import

        return notebook.picture(self.to_dict())

    @property
    def ruleset(self) -> Ruleset:
        return self.batch.tables.ruleset

    @property
    def stage(self) -> Stage:
        if self._stage is None:  # a draw's is slow to make, and an environment may never ask
            self._stage = self.batch.stage(0)
        return self._stage

    @property
    def scenario(self) -> Scenario:
        """In a view, it does not say where the enemy starts."""
        return as_known_to(self.stage.scenario, self._known_to - 1) if self._known_to else self.stage.scenario

    @property
    def over(self) -> bool:
        return self._numbers[_HEAD] == NO_DECISION and not self._numbers[_KNOWN_TO]

    @property
    def viewer(self) -> int | None:
        """Under fog, the side whose view this is; None for the truth."""
        return self._numbers[_KNOWN_TO] - 1 if self._numbers[_KNOWN_TO] else None

    @property
    def waiting(self) -> bool:
        """Whether this is a view in which the other side is to decide. It then has no decision."""
        return self._numbers[_HEAD] == NO_DECISION and not self.over

    @property
    def winner(self) -> int | None:
        """0 or 1; None for a draw, and until the battle is over."""
        return None if self._numbers[_WINNER] == DRAW else self._numbers[_WINNER]

    @property
    def reason(self) -> str | None:
        """Why the battle is over, as in the `battle_over` event; None until it is."""
        return REASONS[self.batch.reasons[0]] if self.over else None

    @property
    def round(self) -> int:
        return self._numbers[_ROUND]

    @property
    def phase(self) -> str:
        return self.ruleset.phases[self._numbers[_PHASE]]

    @property
    def kind(self) -> str | None:
        """The kind of decision awaited; None once the battle is over."""
        head = self._numbers[_HEAD]
        return None if head == NO_DECISION else self.batch.tables.ruleset.heads[head]

    @property
    def score(self) -> tuple[int, int]:
        return self._numbers[_SCORE], self._numbers[_SCORE + 1]

    @property
    def decision(self) -> Decision | None:
        """Who must decide what; None once the battle is over."""
        head, side, actor, _ = self._numbers[_QUESTION]
        if head == NO_DECISION:
            return None
        return Decision(
            side, None if actor == NOBODY else self.stage.units[actor].name, self.ruleset.heads[head]
        )

    @property
    def units(self) -> list[SimpleNamespace]:
        """A snapshot of each unit, with the keys that `to_dict` gives it as attributes."""
        return [SimpleNamespace(**unit) for unit in self.to_position()["units"]]

    @property
    def events(self) -> list[Event]:
        """All so far."""
        self._read_log()
        return self._read_so_far()

    def _read_so_far(self) -> list[Event]:
        parts, earlier = [self._events], self._earlier
        while earlier:
            earlier, events = earlier
            parts.append(events)
        return [event for events in reversed(parts) for event in events]

    def _read_log(self) -> list[Event]:
        events = []
        for entries in self.batch.log:
            events += self._take_in(entries.tolist())
        self.batch.log.clear()
        return events

    def _take_in(self, entries: list[list[int]]) -> list[Event]:
        stage = self._stage or self.stage
        events = read_events(entries, stage.names)
        self._events += events
        if stage.scenario.fog and events:
            self._told = Told.after(self._told, events, entries, stage.names)
        return events

    def told(self, side: int, since: int = 0) -> list[Event]:
        """What a side was told of `events[since:]`: under fog, only what it could see."""
        side, since = _checked_side(side), whole("since", since, sys.maxsize, 0)
        self._read_log()
        return self._told.to(side, since) if self._told else self._read_so_far()[since:]

    def view(self, side: int | None = None, eyes: str | None = None) -> Self:
        """The battle as a side knows it, with other dice. By default, it is the side that decides.

        With a unit's name for `eyes`, enemies that this unit does not see itself are as if never seen.
        """
        unit = None if eyes is None else self._unit_named(eyes)
        if side is None:
            side = self._numbers[_SIDE] if unit is None else self.stage.units[unit].side
        view = self.of_batch(self.batch.views(None, _checked_side(side), unit))
        view._stage, view.batch.recording = self._stage, True
        view._events = self.told(side) if view.viewer is not None else self.events
        view._told = Told.alike(view._events) if view.viewer is not None else self._told
        return view

    def for_decider(self) -> Self:
        """What an agent may be shown: under fog the view of the side that decides, and else this battle."""
        return self.view() if self.viewer is None and self.stage.scenario.fog else self

    def in_sight(self, side: int, eyes: str | None = None) -> set[Coordinates]:
        """The hexes in which the side would see an enemy; or with `eyes`, that one unit would."""
        first, coordinates = self.batch.game(0).setup.first_unit, self.stage.chart.coordinates
        watchers, grid = range(first[_checked_side(side)], first[side + 1]), self.stage.scenario.grid
        if eyes is not None:
            if (unit := self._unit_named(eyes)) not in watchers:
                raise InputError(f"eyes: {eyes} is not of side {side}")
            watchers = range(unit, unit + 1)
        if self.stage.scenario.fog and not self.over:
            watched = watched_hexes(self.batch, 0, watchers.start, watchers.stop)
            coordinates = {where: at for where, at in coordinates.items() if watched[where]}
        return {(column, row) for column, row in coordinates.values() if grid[row][column]}

    def _unit_named(self, name: str) -> int:
        if not isinstance(name, str) or name not in self.stage.index:
            raise InputError(f"eyes: {unknown('unit', str(name), self.stage.index)}")
        return self.stage.index[name]

    def observe(self, **keywords: Any) -> Observations:
        """What the side that decides sees: the observation of an environment with these keywords."""
        observed = self.batch.observe(**keywords)
        return {
            key: rows if "owners" in observed and key in BY_OPTION else rows[0]
            for key, rows in observed.items()
        }

    def _menu(self) -> tuple[Menu, int]:
        """With what the decision is about."""
        head, side, actor, about = self._numbers[_QUESTION]
        if head == NO_DECISION:
            why = "the battle is over" if self.over else "the other side is to decide"
            raise IllegalActionError(f"{why}, so no action is legal")
        stage, decider = self._stage or self.stage, NOBODY - side if actor == NOBODY else actor
        return stage.menus.get((head, decider)) or new_menu(self.batch.tables, stage, head, decider), about

    def legal_actions(self) -> list[Action]:
        """Ascending by flat index, so the first does least."""
        if self._numbers[_HEAD] == NO_DECISION:
            return []
        menu, about = self._menu()
        return menu.legal(self._mask, about, self.batch)

    def decode(self, index: int) -> Action:
        """The legal action with this flat index."""
        menu, about = self._menu()
        return menu.made([self.encode(index)], about, self.batch)[0]

    def encode(self, action: Action | Mapping[str, Any] | int) -> int:
        """The flat index of a legal action, given typed, as its `to_dict()`, or as that index."""
        menu, about = self._menu()
        index = menu.index(action, about)
        if index == NOBODY and isinstance(action, int | np.integer):
            index = int(action)
        if 0 <= index < len(self._mask) and self._mask[index]:
            return index
        legal = self.legal_actions()
        for index, option in zip(np.flatnonzero(self._mask).tolist(), legal, strict=True):
            if option == action or (isinstance(action, Mapping) and option.to_dict() == action):
                return int(index)
        some = "; ".join(map(str, legal[:3])) + ("; ..." if len(legal) > 3 else "")
        raise IllegalActionError(
            f"action {action!r} is not legal in round {self.round}, {self.phase}; "
            f"pick one of the {len(legal)} in legal_actions() ({some})"
        )

    def apply(
        self, action: Action | Mapping[str, Any] | int, dice: Sequence[int] | None = None
    ) -> list[Event]:
        """Play an action and on to the next decision, and return what happened.

        `dice` gives the totals of the rolls on the way, in order. If they run out, the battle stays as it
        was, and DiceNeededError names the next roll.
        """
        order = self.encode(action)
        if self.batch.log:
            self._read_log()
        if dice is not None:
            self._run_with(order, dice)
            return self._read_log()
        return self._take_in(self.batch.play_one(order))

    def next_roll(self, action: Action | Mapping[str, Any] | int, dice: Sequence[int] = ()) -> Roll | None:
        """The roll that an action leads to after those in `dice`, if there is one. Nothing is played."""
        trial = self.copied_from(self.batch, 0)
        trial.batch.recording, trial._stage = False, self._stage
        try:
            trial.apply(action, dice)
        except DiceNeededError as roll:
            return Roll(roll.purpose, roll.unit, roll.dice, roll.sides)
        return None

    def _run(self, order: int, dice: Sequence[int] | None) -> None:
        if dice is None:
            self.batch.run_one(order)
        else:
            self._run_with(order, dice)

    def _run_with(self, order: int, dice: Sequence[int]) -> None:
        batch, work = self.batch, scratch_for(self.ruleset).work
        listed = isinstance(dice, Sequence | np.ndarray) and len(dice) <= MAX_SUPPLIED
        if not listed or not all(isinstance(n, int | np.integer) and 0 < n < 2**31 for n in dice):
            raise InputError(
                f"dice: expected a list of at most {MAX_SUPPLIED} totals, each a whole number above 0"
            )
        before = batch.save(batch.everyone)
        work.supplied[: len(dice)], work.supplied_count, work.supplied_used = dice, len(dice), 0
        work.supplying, work.wanted.dice = True, 0
        try:
            batch.run_one(order)
        finally:
            work.supplying = False
        used, (purpose, unit, count, sides) = work.supplied_used, work.wanted.item()
        if count == 0 and used == len(dice):
            return
        batch.restore(batch.everyone, before)
        entries = batch.take_log()
        if count == 0:
            raise InputError(f"dice: the action takes {used} rolls, but {len(dice)} were given")
        needed = DiceNeededError(
            PURPOSES[purpose], None if unit == NOBODY else self.stage.units[unit].name, count, sides
        )
        needed.events = read_events(entries.tolist(), self.stage.names)
        raise InputError(f"dice[{used}] is {dice[used]}, but {needed}") if used < len(dice) else needed

    def clone(self, seed: int | None = None) -> Self:
        """The same position with fresh dice. Equal seeds give equal dice."""
        if self.batch.log:
            self._read_log()
        if self._events:
            self._earlier, self._events = (self._earlier, self._events), []
        twin = object.__new__(type(self))
        twin._adopt(self.batch.clone(seed_or_fresh(seed)), [])
        twin._earlier, twin._stage, twin._told, twin._known_to = (
            self._earlier,
            self._stage,
            self._told,
            self._known_to,
        )
        return twin

    def key(self) -> bytes:
        """Equal for equal positions of equal scenarios, whatever the dice to come and the events so far."""
        text = self.scenario.digest.encode() + position_text(self.batch, self.stage)
        return hashlib.blake2b(text, digest_size=16).digest()

    def to_position(self) -> dict[str, Any]:
        """The position as plain JSON, with just the name of its scenario."""
        return write_position(self.batch, self.stage)

    def to_dict(self) -> dict[str, Any]:
        """The position and its scenario as plain JSON, without the dice to come or the events so far."""
        whole = {"scenario": self.scenario.to_dict(), "listed": position.listed_order(self.stage)}
        return self.to_position() | whole

    @classmethod
    def from_dict(cls, data: Mapping[str, Any], seed: int | None = None) -> Self:
        """Take up a position that `to_dict` wrote, with fresh dice. No file is opened for it."""
        is_whole = isinstance(data, Mapping) and isinstance(data.get("scenario"), Mapping)
        position.require(is_whole, "scenario", "is missing; give what `Battle.to_dict` returned")
        return cls.from_position(data, seed)

    @classmethod
    def from_position(
        cls,
        data: Mapping[str, Any],
        seed: int | None = None,
        *,
        play_on: bool = True,
        dice: Sequence[int] | None = None,
    ) -> Self:
        """Take up a position written by hand, in which whatever is left out has its default.

        If its decision leaves no choice, the battle plays on to one that does, with `dice` as for `apply`.
        Without `play_on`, NoChoiceError is raised unless that is the same unit's, in the same phase.
        """
        position.require(isinstance(data, Mapping), "", "expected `key: value` pairs")
        known = f"this HexWar reads format {position.FORMAT}; upgrade it if the position is from a later one"
        position.require(data.get("format", position.FORMAT) == position.FORMAT, "format", known)
        source = data.get("scenario")
        named = isinstance(source, Mapping | ScenarioSource)
        position.require(named, "scenario", "is missing; give a scenario's name, or the whole of one")
        scenario = (
            Scenario.from_dict(source)
            if isinstance(source, Mapping)
            else load_scenario_or_family(data["scenario"])
        )
        one_draw = f"is a family; name one of its draws, such as {scenario.name}#7"
        position.require(isinstance(scenario, Scenario), "scenario", one_draw)
        battle = cls(scenario, seed)
        read_position(battle.batch, battle.stage, data)
        battle.batch.log.clear()
        game = battle.batch.game(0)
        was_over, actor, asked = (
            game.state.over,
            game.state.actor,
            turn_of(game, by_unit := names_a_turn(game)),
        )
        battle._run(loop.RESTORE, dice)
        if not play_on and not was_over and (battle.over or turn_of(game, by_unit) != asked):
            who = "nobody has a" if actor == NOBODY else f"{battle.stage.units[actor].name} has no"
            raise NoChoiceError(f"{who} choice to make here")
        return battle


def _word(field: str) -> int:
    return offset_of(State.dtype, field) // 4


_ROUND, _PHASE, _HEAD, _WINNER, _SCORE = map(_word, ("round_number", "phase", "head", "winner", "score"))
_SIDE, _KNOWN_TO = _word("side"), _word("known_to")
_QUESTION = slice(_HEAD, _word("about") + 1)
