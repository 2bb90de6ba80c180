"""A battle that HexWar keeps for its players: its steps so far, and the roll that it may be waiting for."""

import pickle
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, Literal, NamedTuple, Self

from hexwar_agents.protocol import messages as protocol
from hexwar_agents.protocol.choices import legal_action, told
from hexwar_agents.protocol.messages import SEED_BITS, RefusedError
from hexwar_agents.protocol.vocabulary import Json
from hexwar_agents.serving.offer import ServedBot
from hexwar_env.battle import Battle
from hexwar_env.core.actions import Action
from hexwar_env.core.dice import derive_seed
from hexwar_env.core.events import Event
from hexwar_env.errors import DiceNeededError
from hexwar_env.replay import Replay
from hexwar_env.replay.recording import record_play

REPLY_SECONDS = 10  # after which bots begin no further decision within one request
TEST_KEYS = "weapon", "target", "modifier", "needed"
UNROLLED = {"initiative": None, "order": None, "waiting": None}

Totals = list[int] | None  # of the rolls that the players made; None if the dice are ours


class Step(NamedTuple):
    round: int
    phase: str
    side: int | None
    bot: str | None
    action: Action | None  # None for the opening
    totals: Totals
    events: Sequence[Event] = ()


class RefereedBattle:
    """Any earlier position is found by playing the steps again, so none is stored."""

    def __init__(
        self, begin: Callable[..., Battle], players: Sequence[ServedBot | None], seed: int, external: bool
    ) -> None:
        """`begin(dice=...)` makes the battle as it starts, and the same one every time."""
        self._begin, self.players, self._seed, self.external = begin, players, seed, external
        self.revision = 0
        self.battle = begin(dice=None)  # until the opening rolls are in, only its deployment counts
        self.steps: list[Step] = []
        self._settled = 1  # so many steps can never be taken back
        self._pending: tuple[Step, DiceNeededError] | None = None
        self._play(Step(self.battle.round, self.battle.phase, None, None, None, self._no_totals()))

    def packed(self) -> bytes:
        """All but its bots, in a few KB. These bytes never leave the process."""
        return zlib.compress(pickle.dumps(vars(self) | {"players": None}), 1)

    @classmethod
    def unpacked(cls, packed: bytes, players: Sequence[ServedBot | None]) -> Self:
        battle = object.__new__(cls)
        vars(battle).update(pickle.loads(zlib.decompress(packed)), players=players)
        return battle

    @property
    def awaiting(self) -> Literal["action", "roll", "bot", "nothing"]:
        if self._pending:
            return "roll"
        if (decision := self.battle.decision) is None:
            return "nothing"
        return "bot" if self.players[decision.side] else "action"

    @property
    def undoable(self) -> list[int]:
        steps = self.steps[self._settled :]
        if self._pending:
            if self._pending[0].totals or not self.steps:
                return []
            steps.append(self._pending[0])
        return [number for number, step in enumerate(steps, self._settled) if step.bot is None]

    def seed_of(self, step: int) -> int:
        """For the bot that plays it. It tells nothing of the battle's dice."""
        return derive_seed("bot", self._seed, step) % (1 << SEED_BITS)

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

    def roll(self, total: int) -> None:
        self.require("roll", "total")
        assert self._pending is not None
        step, needed = self._pending
        if not needed.dice <= total <= needed.dice * needed.sides:
            fault = f"must be from {needed.dice} to {needed.dice * needed.sides}, as {needed}"
            raise RefusedError("illegal", "total", fault)
        self._play(step._replace(totals=[*(step.totals or ()), total]))

    def let_bots_play(self, most: int | None, must: bool = False) -> None:
        """A refusal changes nothing, so a bot's failure is raised only if `must` and nothing was played."""
        deadline, played = time.monotonic() + REPLY_SECONDS, 0
        while self.awaiting == "bot" and played != most and time.monotonic() < deadline:
            assert self.battle.decision is not None
            bot = self.players[self.battle.decision.side]
            assert bot is not None
            try:
                action = bot.act(self.battle, self.seed_of(len(self.steps)))
            except RefusedError:
                if must and not played:
                    raise
                return
            self._decide(bot.name, action)
            played += 1

    def undo(self, to: int | None) -> None:
        if not (undoable := self.undoable):
            raise RefusedError("stale", "to", "nothing has been posted since dice were last rolled")
        if to is not None and to not in undoable:
            raise RefusedError("illegal", "to", f"is {to}, but must be one of {undoable[-20:]}")
        to = undoable[-1] if to is None else to
        self.battle, self.steps, self._pending = self.before(to), self.steps[:to], None
        self.revision += 1

    def before(self, step: int) -> Battle:
        battle = self._begin(dice=self.steps[0].totals)
        for _ in self._again(battle, step):
            pass
        return battle

    def replay(self) -> Replay:
        if not self.steps:
            self.require("action", "battle")
        battle = self._begin(dice=self.steps[0].totals)
        names = [bot.name if bot else "player" for bot in self.players]
        recorded = record_play(battle, self._again(battle, len(self.steps)), names)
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

    def told_steps(self, since: int) -> list[protocol.Step]:
        return [
            protocol.Step(
                number=number,
                round=step.round,
                phase=step.phase,
                side=step.side,
                bot=step.bot,
                seed=self.seed_of(number) if step.bot else None,
                action=step.action.to_dict() if step.action else None,
                words=str(step.action or "the battle begins"),
                events=told(step.events),
            )
            for number, step in enumerate(self.steps[since:], since)
        ]

    def told_roll(self) -> protocol.Roll | None:
        if not self._pending:
            return None
        step, needed = self._pending
        return protocol.Roll(
            **{key: getattr(needed, key) for key in ("purpose", "unit", "dice", "sides")},
            test=self._test(step, needed),
            action=step.action.to_dict() if step.action else None,
            events=told(needed.events),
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
        dice = self.battle.batch.states["dice"].tobytes()
        try:
            if step.action is None:
                self.battle = self._begin(dice=step.totals)
                events = self.battle.events
            else:
                events = self.battle.apply(step.action, step.totals)
        except DiceNeededError as needed:
            self._pending = step, needed.with_traceback(None)
        else:
            self._pending = None
            self.steps.append(step._replace(events=events))
            if step.totals or dice != self.battle.batch.states["dice"].tobytes():
                self._settled = len(self.steps)
        self.revision += 1

    def _again(self, battle: Battle, past: int) -> Iterator[list[Event]]:
        for step in self.steps[1:past]:
            assert step.action is not None
            yield battle.apply(step.action, step.totals)
