"""A battle that HexWar keeps for its players: its steps so far, and the roll that it may be waiting for."""

import pickle
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, Self

from hexwar_agents.protocol import messages as protocol
from hexwar_agents.protocol.choices import legal_action, told
from hexwar_agents.protocol.messages import SEED_BITS, Awaiting, RefusedError
from hexwar_agents.protocol.vocabulary import Json
from hexwar_agents.serving.commentary import Commentary
from hexwar_agents.serving.names import new_key, new_seat
from hexwar_agents.serving.offer import ServedBot
from hexwar_agents.serving.steps import Step, Totals
from hexwar_env.battle import Battle
from hexwar_env.core.actions import Action, Movement
from hexwar_env.core.dice import derive_seed
from hexwar_env.core.events import Event, Moved
from hexwar_env.errors import DiceNeededError
from hexwar_env.guide.base import kill_notes
from hexwar_env.guide.parts import Note
from hexwar_env.replay import Replay
from hexwar_env.replay.recording import record_play
from hexwar_env.scenario import Scenario

REPLY_SECONDS = 10  # after which bots begin no further decision within one request
TEST_KEYS = "weapon", "target", "modifier", "needed"
UNROLLED = {"initiative": None, "order": None, "waiting": None}


class RefereedBattle:
    """Any earlier position is found by playing the steps again, so none is stored."""

    def __init__(
        self,
        scenario: Scenario,
        start: Json | None,
        players: Sequence[ServedBot | None],
        seed: int,
        external: bool,
    ) -> None:
        """`start` is the position that it begins from, if not the scenario's own."""
        self._scenario, self.start, self.seed = scenario, start, seed
        self.players, self.external = players, external
        self.revision, self.revisions = 0, [0, 0]  # under fog, each side has its own
        self.key, self.seats = new_key(), list[str | None]()  # under fog, by side: its name for the battle
        if scenario.fog and not all(players):
            self.seats = [None if bot else new_seat(self.key) for bot in players]
        self.battle = self._begin(None)  # until the opening rolls are in, only its deployment counts
        self.steps: list[Step] = []
        self._commentary = Commentary()
        self.pending: tuple[Step, DiceNeededError] | None = None
        self._play(Step(self.battle.round, self.battle.phase, None, None, None, self._no_totals()))

    def _begin(self, dice: Totals) -> Battle:
        """The battle as it starts, and the same one every time."""
        if self.start is None:
            return Battle(self._scenario, self.seed, dice)
        return Battle.from_position(self.start | {"scenario": self._scenario}, self.seed, dice=dice)

    def packed(self) -> bytes:
        """All but its bots, in a few KB. These bytes never leave the process."""
        return zlib.compress(pickle.dumps(vars(self) | {"players": None}), 1)

    @classmethod
    def unpacked(cls, packed: bytes, players: Sequence[ServedBot | None]) -> Self:
        battle = object.__new__(cls)
        vars(battle).update(pickle.loads(zlib.decompress(packed)), players=players)
        return battle

    @property
    def awaiting(self) -> Awaiting:
        if self.pending:
            return "roll"
        if (decision := self.battle.decision) is None:
            return "nothing"
        return "bot" if self.players[decision.side] else "action"

    @property
    def undoable(self) -> list[int]:
        steps, posted = self._begun_steps(), []
        for number in range(len(steps) - 1, 0, -1):
            if (step := steps[number]).final or step.totals:
                break
            if step.side is not None and not self.players[step.side]:
                posted.append(number)
        return posted[::-1]

    @property
    def last_roll(self) -> int | None:
        """The latest total that the players gave."""
        return next((step.totals[-1] for step in reversed(self._begun_steps()) if step.totals), None)

    def _begun_steps(self) -> list[Step]:
        return [*self.steps, self.pending[0]] if self.pending else self.steps

    def seed_of(self, step: int) -> int:
        """For the bot that plays it. It tells nothing of the battle's dice, nor of the enemy's steps."""
        if self.seats:
            side = self.steps[step].side if step < len(self.steps) else self.battle.batch.sides.item()
            step = 2 * sum(earlier.side == side for earlier in self.steps[:step]) + bool(side)
        return derive_seed("bot", self.seed, step) % (1 << SEED_BITS)

    def require(self, awaited: str, field: str) -> None:
        if self.awaiting != awaited:
            remedy = {
                "action": "awaits an action",
                "roll": "awaits a roll",
                "bot": "awaits a bot; send `advance`",
                "nothing": "is over",
            }
            raise RefusedError("stale", field, f"the battle {remedy[self.awaiting]}")

    def act(self, written: Json) -> None:
        self.require("action", "action")
        self._decide(None, legal_action(self.battle, written))

    def act_together(self, written: Sequence[Json]) -> None:
        """All of them or none, so they are tried on a copy first."""
        self.require("action", "actions")
        trial, actions = self._for_decider().clone(0), [legal_action(self.battle, written[0], "actions.0")]
        for number, following in enumerate(written[1:], 1):
            try:
                trial.apply(actions[-1], [])
            except DiceNeededError:
                raise RefusedError("illegal", f"actions.{number}", "comes after a roll") from None
            if trial.decision is None or self.players[trial.decision.side]:
                raise RefusedError("illegal", f"actions.{number}", "comes after your last decision for now")
            if self.seats and (trial.decision != self.battle.decision or isinstance(actions[-1], Movement)):
                fault = "under fog, send together only one unit's allocations, or its shots"
                raise RefusedError("illegal", f"actions.{number}", fault)
            actions.append(legal_action(trial, following, f"actions.{number}"))
        for action in actions:
            self._decide(None, action)

    def _for_decider(self) -> Battle:
        return self.battle.view() if self.seats else self.battle

    def take_up(self, written: Json) -> None:
        """An action that was under way, which may be a bot's."""
        if self.awaiting != "bot":
            self.require("action", "action")
        bot = self._decider()
        self._decide(bot.name if bot else None, legal_action(self.battle, written))

    def delegate(self, bot: ServedBot, most: int | None) -> None:
        """`bot` plays for the side that is awaited, until the phase ends."""
        self.require("action", "bot")
        assert self.battle.decision is not None
        side, moment = self.battle.decision.side, (self.battle.round, self.battle.phase)

        def stand_in() -> ServedBot | None:
            is_due = self.battle.decision and self.battle.decision.side == side
            return bot if is_due and (self.battle.round, self.battle.phase) == moment else self._decider()

        self._play_bots(stand_in, most, must=True)

    def roll(self, total: int, field: str = "total") -> None:
        self.require("roll", field)
        assert self.pending is not None
        step, needed = self.pending
        if not needed.dice <= total <= needed.dice * needed.sides:
            fault = f"must be from {needed.dice} to {needed.dice * needed.sides}, as {needed}"
            raise RefusedError("illegal", field, fault)
        self._play(step._replace(totals=[*(step.totals or ()), total]))

    def let_bots_play(self, most: int | None, must: bool = False) -> None:
        """A refusal changes nothing, so a bot's failure is raised only if `must` and nothing was played."""
        self._play_bots(self._decider, most, must)

    def _decider(self) -> ServedBot | None:
        return self.players[decision.side] if (decision := self.battle.decision) else None

    def _play_bots(self, decider: Callable[[], ServedBot | None], most: int | None, must: bool) -> None:
        """Only the steps that a seat is told of count towards `most`."""
        deadline, played, revision = time.monotonic() + REPLY_SECONDS, 0, self.revision
        while not self.pending and (bot := decider()) and played != most and time.monotonic() < deadline:
            try:
                action = bot.act(self.battle, self.seed_of(len(self.steps)))
            except RefusedError:
                if not must or self.revision != revision:
                    return
                if self.seats:
                    fault = f"{bot.name} failed; the fog hides why, as the reason may name what it sees"
                    raise RefusedError("bot_failed", "bot", fault) from None
                raise
            self._decide(bot.name, action)
            played += not self.seats or any(self.seats[side] for side in _told_of(self.steps[-1:]))

    def undo(self, to: int) -> None:
        """`to` is one of `undoable`."""
        self._note_change(self.steps[to:])
        self._go_back(to)

    def correct(self) -> None:
        """Take back the last roll that the players gave, and all that followed it."""
        for number, step in reversed(list(enumerate(self._begun_steps()))):
            if step.totals:
                self._go_back(number)
                self._play(step._replace(totals=step.totals[:-1]))
                return
        raise RefusedError("stale", "battle", "no roll has been given")

    def _go_back(self, step: int) -> None:
        self.battle = self.before(step) if step else self._begin(None)
        self.steps, self.pending = self.steps[:step], None
        self._commentary.forget_from(step)

    def before(self, step: int) -> Battle:
        battle = self._begin(dice=self.steps[0].totals)
        for _ in self._again(battle, step):
            pass
        return battle

    def replay(self, side: int | None = None) -> Replay:
        """As that side saw it, or whole."""
        if not self.steps:
            self.require("action", "battle")
        battle = self._begin(dice=self.steps[0].totals)
        names = [bot.name if bot else "player" for bot in self.players]
        recorded = record_play(battle, self._again(battle, len(self.steps)), names)
        recorded = recorded if side is None else recorded.seen_by(side)
        return recorded if battle.over and not self.external else recorded.model_copy(update={"seed": None})

    def shown(self, position: Json) -> Json:
        """The position, less whatever rolls that the players have yet to make would settle."""
        if self.steps:
            return position
        units = [unit | {key: None for key in UNROLLED if key in unit} for unit in position["units"]]
        kept = {key: position[key] for key in ("format", "scenario", "map", "round", "score")}
        return kept | {
            "phase": self.battle.ruleset.phases[0],
            "over": False,
            "decision": None,
            "units": units,
        }

    def notes(self) -> Sequence[list[Note]]:
        """By step."""
        return self._commentary.notes(self.steps, self.before)

    def told_roll(self, briefed: bool) -> protocol.Roll | None:
        if not self.pending:
            return None
        step, needed = self.pending
        return protocol.Roll(
            **{key: getattr(needed, key) for key in ("purpose", "unit", "dice", "sides")},
            test=self._test(step, needed),
            action=step.action.to_dict() if step.action else None,
            events=told(needed.events),
            notes=list(kill_notes(self.battle, needed.events)) if briefed else [],
        )

    def _test(self, step: Step, needed: DiceNeededError) -> Json:
        """Read off the event that a trial roll makes."""
        trial = self._begin if step.action is None else partial(self.battle.clone(0).apply, step.action)
        try:
            done: Any = trial(dice=[*(step.totals or ()), needed.dice])
            events = done.events if isinstance(done, Battle) else done
        except DiceNeededError as further:
            events = further.events
        made = events[len(needed.events)].to_dict() if len(events) > len(needed.events) else {}
        return {key: made[key] for key in TEST_KEYS if key in made and "roll" in made}

    def _no_totals(self) -> Totals:
        return [] if self.external else None

    def _decide(self, bot: str | None, action: Action) -> None:
        battle = self.battle
        assert battle.decision is not None
        self._play(Step(battle.round, battle.phase, battle.decision.side, bot, action, self._no_totals()))

    def _play(self, step: Step) -> None:
        drawn = self.battle.batch.random_draws[0]
        try:
            if step.action is None:
                self.battle = self._begin(dice=step.totals)
                events = self.battle.events
            else:
                events = self.battle.apply(step.action, step.totals)
        except DiceNeededError as needed:
            self.pending = step, needed.with_traceback(None)
            self.revision += 1
        else:
            self.pending = None
            rolled = step.action is None or bool(drawn != self.battle.batch.random_draws[0])
            step = step._replace(events=events, final=rolled)
            self.steps.append(self._under_fog(step) if self.seats else step)
            self._note_change(self.steps[-1:])

    def _under_fog(self, step: Step) -> Step:
        """A side hears of the enemy's step if it sees any of it, or is to decide next.

        A step is final if it may have shown its own side anything, or undoing it would be a way to scout.
        """
        battle, since = self.battle, sum(len(earlier.events) for earlier in self.steps)
        next_side = battle.decision and battle.decision.side
        seen = [battle.told(side, since) for side in range(2)]
        told = tuple(
            events if events or step.side in (None, side) or side == next_side else None
            for side, events in enumerate(seen)
        )
        goes_on = (next_side, battle.round, battle.phase) == (step.side, step.round, step.phase)
        moved = isinstance(step.action, Movement) or any(isinstance(event, Moved) for event in step.events)
        return step._replace(told=told, final=step.final or moved or not goes_on)

    def _note_change(self, steps: Sequence[Step]) -> None:
        self.revision += 1
        for side in _told_of(steps):
            self.revisions[side] += 1

    def _again(self, battle: Battle, past: int) -> Iterator[list[Event]]:
        for step in self.steps[1:past]:
            assert step.action is not None
            yield battle.apply(step.action, step.totals)


def _told_of(steps: Sequence[Step]) -> set[int]:
    """Under fog: the sides that hear of any of them."""
    return {side for step in steps for side, events in enumerate(step.told) if events is not None}
