"""Playing a battle out, and noting what there was to see."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from hexwar_env.errors import InputError
from hexwar_env.render.action import DRAWN_EVENTS
from hexwar_env.replay.model import Condition, Moment, Replay, Setting, Status, Unit, View
from hexwar_env.rulesets import rules_version

if TYPE_CHECKING:
    from hexwar_env.agent import AgentSource
    from hexwar_env.battle import Battle
    from hexwar_env.core.events import Event

WORTH_A_MOMENT = {*DRAWN_EVENTS, "arrived"}


class _Recorder:
    """Of the whole battle, or of what one `side` sees of it."""

    def __init__(self, battle: "Battle", side: int | None) -> None:
        from hexwar_env.guide.base import guide_to  # here, so that showing a replay never loads the engine

        self.battle, self.side = battle, side
        self.standings = partial(guide_to(battle.scenario.ruleset).standings, battle.scenario)
        self.units: dict[str, Unit] = {}
        self.conditions: dict[str, Condition] = {}
        self.moments: list[Moment] = []
        self.events: list[Event] = []  # since the last moment
        self.note()
        if not any(event.event in DRAWN_EVENTS for event in battle.events):
            self.hear(battle.events, 0)

    def hear(self, happened: Sequence["Event"], since: int) -> None:
        """`happened` is the battle's events from that number on."""
        self.events += happened if self.side is None else self.battle.told(self.side, since)

    def end_phase(self) -> None:
        if any(event.event in WORTH_A_MOMENT for event in self.events):
            self.note()

    def note(self) -> None:
        position = (self.battle if self.side is None else self.battle.view(self.side)).to_position()
        events, self.events = self.events, []
        # Missiles drop out of a position. They stay here, so that a last attack has a place to start from.
        now = {name: was.model_copy(update={"alive": False}) for name, was in self.conditions.items()}
        standings = {
            name: each.model_dump(exclude_none=True) for name, each in self.standings(position).items()
        }
        for unit in position["units"]:
            if self.side is None:
                unit.pop("seen", None)  # by its enemy
            self.units.setdefault(unit["name"], Unit.model_validate(unit, extra="ignore"))
            now[unit["name"]] = Condition.model_validate(
                unit | standings.get(unit["name"], {}), extra="ignore"
            )
        status = Status.model_validate(position, extra="ignore").model_dump(exclude_unset=True)
        # The position is already in a later phase than the one to be shown.
        latest = events[-1] if events and position.get("waiting") else None
        if shown := next((event for event in events if event.event in WORTH_A_MOMENT), latest):
            status |= {"round": shown.round, "phase": shown.phase}
        told = [event.to_dict() | {"words": str(event)} for event in events]
        changed = {
            name: condition for name, condition in now.items() if condition != self.conditions.get(name)
        }
        self.moments.append(Moment.model_validate(status | {"events": told, "changed": changed}))
        self.conditions = now


def record(battle: "Battle", agents: Sequence["AgentSource"], names: Sequence[str] | None = None) -> Replay:
    """Play `battle` to its end, with an agent or a tactic's name for each side, and return the replay.

    Agents are handed copies with dice of their own. The battle's seed decides their randomness too.
    """
    from hexwar_env.agent import as_agent  # here, so that showing a replay never loads the engine

    if len(agents) != 2:
        raise InputError(f"record takes two agents, one for each side; it was given {len(agents)}")
    players, batch = [as_agent(agent, battle.scenario.ruleset) for agent in agents], battle.batch

    def play() -> Iterator[list["Event"]]:
        while (decision := battle.decision) is not None:
            yield battle.apply(int(players[decision.side].choose(batch, batch.everyone)[0]))

    return record_play(battle, play(), names)


def record_play(
    battle: "Battle", play: Iterable[list["Event"]], names: Sequence[str] | None = None
) -> Replay:
    """`play` applies one action to `battle` at a time, and yields its events. It may stop before the end."""
    start, count = battle.to_dict(), len(battle.events)
    recorders = [_Recorder(battle, side) for side in ((None, 0, 1) if battle.scenario.fog else (None,))]
    before = battle.round, battle.phase
    for happened in play:
        # Where sides take turns, one side's phase can lead straight into the other's of the same name.
        phase_ended = (battle.round, battle.phase) != before or any(e.event == "turn" for e in happened)
        for recorder in recorders:
            recorder.hear(happened, count)
            if phase_ended:
                recorder.end_phase()
        before, count = (battle.round, battle.phase), count + len(happened)
    for recorder in recorders:
        if recorder.events:
            recorder.note()
    whole, *views = (View(units=each.units, moments=tuple(each.moments)) for each in recorders)
    return Replay(
        format=1,
        players=(names[0], names[1]) if names else None,
        seed=int(battle.batch.seeds[0]),
        rules=rules_version(battle.scenario.ruleset),
        scenario=Setting.model_validate(start["scenario"], extra="ignore"),
        map=start["map"],
        **dict(whole),
        **({"views": views} if views else {}),
    )
