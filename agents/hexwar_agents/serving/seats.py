"""A refereed battle as one client may know it. Whatever a route tells of a battle, it reads from a seat."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from hexwar_agents.protocol import messages as protocol
from hexwar_agents.protocol.choices import told
from hexwar_agents.protocol.messages import Awaiting, RefusedError
from hexwar_agents.protocol.vocabulary import Json
from hexwar_agents.serving.names import seat_in
from hexwar_agents.serving.offer import Offer
from hexwar_agents.serving.refereeing import RefereedBattle
from hexwar_agents.serving.steps import Step
from hexwar_env.battle import Battle
from hexwar_env.core.actions import Action
from hexwar_env.guide.base import kill_notes
from hexwar_env.guide.parts import Note
from hexwar_env.replay import Replay


class Question(NamedTuple):
    """A decision to explain."""

    battle: Battle
    seed: int
    bot: str | None = None  # who made it, if it is past
    action: Action | None = None


class Seat:
    """It is told everything: the battle has no fog, or only bots play it."""

    side: int | None = None

    def __init__(self, held: RefereedBattle, name: str) -> None:
        self.held, self.name = held, name

    def known(self, battle: Battle) -> Battle:
        return battle

    @property
    def battle(self) -> Battle:
        return self.known(self.held.battle)

    @property
    def revision(self) -> int:
        return self.held.revision

    @property
    def awaiting(self) -> Awaiting:
        return self.held.awaiting

    @property
    def numbers(self) -> Sequence[int]:
        """The referee's numbers for the steps that this seat is told of, which it counts from 0."""
        return range(len(self.held.steps))

    @property
    def undoable(self) -> list[int]:
        return self.held.undoable

    def require_turn(self, field: str) -> None:
        if self.awaiting == "opponent":
            raise RefusedError("stale", field, "the battle awaits the other player")

    def undo(self, to: int | None) -> None:
        if not (undoable := self.undoable):
            since = "dice were last rolled" if self.side is None else "you last moved, rolled or waited"
            raise RefusedError("stale", "to", f"nothing has been posted since {since}")
        if to is not None and to not in undoable:
            raise RefusedError("illegal", "to", f"is {to}, but must be one of {undoable[-20:]}")
        self.held.undo(self.held.undoable[-1 if to is None else undoable.index(to)])

    def position(self, offer: Offer) -> Json:
        return self.held.shown(offer.position(self.battle))

    def steps(self, since: int, briefed: bool) -> list[protocol.Step]:
        notes = self.held.notes() if briefed else None
        return [
            self._told(number, step, number, notes=notes[number] if notes else [])
            for number, step in enumerate(self.held.steps[since:], since)
        ]

    def _told(self, number: int, step: Step, held_as: int, **more: Any) -> protocol.Step:
        keys = {key: getattr(step, key) for key in ("round", "phase", "side", "bot")} | {
            "seed": self.held.seed_of(held_as) if step.bot and step.action else None,
            "action": step.action.to_dict() if step.action else None,
            "words": str(step.action or "the battle begins"),
            "events": told(step.events),
        }
        return protocol.Step(number=number, **keys | more)

    def question(self, number: int | None) -> Question:
        """A step that a bot played; without a `number`, the decision awaited."""
        held = self.held
        if number is None:
            self.require_turn("step")
            held.require("action", "step")
            return Question(self.battle.clone(0), held.seed_of(len(held.steps)))
        step = held.steps[self.numbers[number]] if number < len(self.numbers) else None
        if step is None or not step.bot:
            raise RefusedError("invalid", "step", f"no bot has played a step {number}")
        if self.side not in (None, step.side):
            raise RefusedError("forbidden", "step", "is the enemy's, and the fog hides its reasons")
        number = self.numbers[number]
        return Question(self.known(held.before(number)), held.seed_of(number), step.bot, step.action)

    def replay(self) -> Replay:
        return self.held.replay()


class FogSeat(Seat):
    """B16: it is told what its side knows. Even its revisions and step numbers count nothing else."""

    side: int

    def __init__(self, held: RefereedBattle, name: str, side: int) -> None:
        super().__init__(held, name)
        self.side = side

    def known(self, battle: Battle) -> Battle:
        return battle.view(self.side)

    @property
    def revision(self) -> int:
        return self.held.revisions[self.side]

    @property
    def awaiting(self) -> Awaiting:
        decision = self.held.battle.decision
        is_theirs = self.held.awaiting == "action" and decision and decision.side != self.side
        return "opponent" if is_theirs else self.held.awaiting

    @property
    def numbers(self) -> Sequence[int]:
        return [number for number, step in enumerate(self.held.steps) if step.told[self.side] is not None]

    @property
    def undoable(self) -> list[int]:
        own = self.held.undoable if self.awaiting == "action" else ()
        return list(map(self.numbers.index, own))

    def position(self, offer: Offer) -> Json:
        """The phase in which the enemy has stopped to think would tell what it can do."""
        position = super().position(offer)
        if self.awaiting in ("bot", "opponent"):
            position["round"], position["phase"] = self._last_moment(self.numbers[-1])
        return position

    def _last_moment(self, number: int) -> tuple[int, str]:
        """The last of which the side knows, up to that step."""
        for step in self.held.steps[number:0:-1]:
            if events := step.told[self.side]:
                return events[-1].round, events[-1].phase
            if step.side == self.side:
                return step.round, step.phase
        events = self.held.steps[0].told[self.side]
        return (events[-1].round, events[-1].phase) if events else (1, self.held.battle.ruleset.phases[0])

    def steps(self, since: int, briefed: bool) -> list[protocol.Step]:
        numbers, steps = self.numbers, list[protocol.Step]()
        for number, held_as in enumerate(numbers[since:], since):
            step = self.held.steps[held_as]
            step = step._replace(events=step.told[self.side] or ())
            notes = self._notes(numbers[number - 1], held_as, step) if briefed and number else []
            if step.side == self.side:
                steps.append(self._told(number, step, held_as, notes=notes))
                continue
            first = step.events[0] if step.events else None
            when = (first.round, first.phase) if first else self._last_moment(held_as)
            step = step._replace(round=when[0], phase=when[1], action=None)
            words = {"words": "the enemy plays"} if number else {}
            steps.append(self._told(number, step, held_as, notes=notes, **words))
        return steps

    def _notes(self, previous: int, number: int, step: Step) -> list[Note]:
        """On the kills, and on the side's own units since the previous step that it was told of."""
        battle, phases = self.held.battle, self.held.battle.ruleset.phases
        own = {unit.name for unit in battle.stage.units if unit.side == self.side}

        def placed(notes: Sequence[Note]) -> Iterator[Note]:
            for note in (note for note in notes if note.unit in own):
                then = note.round, phases.index(note.phase)
                earlier = sum((event.round, phases.index(event.phase)) <= then for event in step.events)
                yield note.model_copy(update={"after": earlier})

        notes = [note for each in self.held.notes()[previous + 1 : number + 1] for note in placed(each)]
        return sorted([*kill_notes(battle, step.events), *notes], key=lambda note: note.after)

    def replay(self) -> Replay:
        return self.held.replay(None if self.held.battle.over else self.side)


def seat_at(held: RefereedBattle, name: str) -> Seat:
    """`name` is one that the shelf knows."""
    if not held.seats:
        return Seat(held, name)
    side = seat_in(held.seats, name)
    assert side is not None
    return FogSeat(held, name, side)
