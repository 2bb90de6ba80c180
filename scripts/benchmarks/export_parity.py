"""Battles that Python plays, as calls of a library with the replies that Python would give."""

import json
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from benchmarks.export_calls import Call, Reply, Special
from hexwar_env import Battle, Scenario, Tactic
from hexwar_env.agents.base import BaseAgent
from hexwar_env.core.events import Event
from hexwar_env.embedded.shapes import as_json

ANY = None
ROOM = 1 << 22  # for the position of the largest scenario
NEAR = 0.01  # of the best score


class Step(NamedTuple):
    call: Call
    expected: str | None = ANY
    gaps: Mapping[str, float] | None = None  # for a decision: by how much the nearest actions score less


def told(events: Iterable[Any]) -> str:
    return as_json({"events": [event.to_dict() for event in events]})


def _told_since(battle: Battle, first: int) -> str:
    """With what each side is told, where that is not everything."""
    events = []
    for place, event in enumerate(battle.events[first:], first):
        versions: list[Any] = []
        for side in range(2):
            rest = battle.told(side, place)
            is_told = len(rest) > len(battle.told(side, place + 1))
            versions.append(is_told and (rest[0] == event or rest[0].to_dict()["path"]))
        events.append(event.to_dict() | ({} if versions == [True, True] else {"told": versions}))
    return as_json({"events": events})


def _reply(battle: Battle, events: Sequence[Event]) -> str:
    """To a call that led to these events, the battle's last."""
    return _told_since(battle, len(battle.events) - len(events)) if battle.scenario.fog else told(events)


def _asked(battle: Battle, variable: int, bots: Mapping[str, BaseAgent], room: int) -> Iterator[Step]:
    given = {"battle": variable}
    yield Step(
        Call("legal_actions", given, room), as_json([each.to_dict() for each in battle.legal_actions()])
    )
    yield Step(Call("position", given, room), as_json(battle.to_position()))
    for side in range(2):
        yield Step(Call("view", given | {"side": side}, room), as_json(battle.view(side).to_position()))
    for name, bot in () if battle.over else bots.items():
        action, scores, _ = bot.consider(battle)
        gaps = {each: abs(scores.get(action, 0) - score) for each, score in scores.items()}
        near = {as_json(each.to_dict()): gap for each, gap in gaps.items() if gap < NEAR}
        yield Step(Call("decide", given | {"bot": name}), as_json(action.to_dict()), near)


def retell(
    scenario: Scenario,
    seed: int,
    bots: Mapping[str, BaseAgent],
    share: float,
    most: int = 10**6,
    room: int = 1 << 17,
) -> Iterator[Step]:
    """The library is variable 0. At that share of decisions it is asked everything, and as often reloaded."""
    battle, rng, tactic, variable = Battle(scenario, seed), random.Random(seed), Tactic("tactician"), 1
    wildness, begin = rng.choice([0.05, 0.3, 1]), {"scenario": scenario.name, "seed": seed, "new_battle": 1}
    yield Step(Call("new_battle", begin, room), _reply(battle, battle.events))
    while not battle.over and (most := most - 1) >= 0:
        if rng.random() < share:
            yield Step(Call("save", {"battle": variable}, room))
            yield Step(Call("load", {"saved": Special.LAST_REPLY, "new_battle": 3 - variable}))
            yield Step(Call("free", {"battle": variable}), "")
            variable = 3 - variable
        if rng.random() < share:
            yield from _asked(battle, variable, bots, room)
        wild = rng.random() < wildness
        action = (
            rng.choice(battle.legal_actions()) if wild else tactic.act(Battle.copied_from(battle.batch, 0))
        )
        call = Call("apply", {"battle": variable, "action": action.to_dict()}, room)
        yield Step(call, _reply(battle, battle.apply(action)))
    yield from _asked(battle, variable, {}, room)
    yield Step(Call("free", {"battle": variable}), "")


@dataclass
class Tally:
    """By function, or for decisions by bot."""

    made: Counter[str] = field(default_factory=Counter)
    unequal: Counter[str] = field(default_factory=Counter)
    widest_gap: dict[str, float] = field(default_factory=dict)  # in score, among the unequal decisions
    first: dict[str, tuple[Step, Reply]] = field(default_factory=dict)


def _is_expected(step: Step, reply: Reply) -> bool:
    if reply.code != "ok" or step.expected in (ANY, reply.text):
        return reply.code == "ok"
    return bool(step.expected and json.loads(step.expected) == reply.value)


def compare(steps: Sequence[Step], replies: Sequence[Reply]) -> Tally:
    tally = Tally()
    for step, reply in zip(steps, replies, strict=True):
        tally.made[key := step.call.given.get("bot", step.call.function)] += 1
        if not _is_expected(step, reply):
            tally.unequal[key] += 1
            tally.first.setdefault(key, (step, reply))
            gap = (step.gaps or {}).get(reply.text, float("inf"))
            tally.widest_gap[key] = max(tally.widest_gap.get(key, 0), gap)
    return tally
