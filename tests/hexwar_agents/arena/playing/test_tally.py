from collections import Counter, defaultdict

import numpy as np
import pytest

from hexwar_agents.arena.playing.jobs import Job
from hexwar_agents.arena.playing.players import enter
from hexwar_agents.arena.playing.referee import Referee
from hexwar_env import Battle, Tactic
from hexwar_env.family import load_scenario_or_family
from tests.playing import RULESETS, sample

MEASURES = ("energy", "shots", "hits", "range", "struck", "objectives", "dealt", "taken", "kills", "survived")


def count_by_events(battle, seat, tallies):
    slots, launchers = {slot.name: slot for slot in battle.stage.units}, {}

    def add(measure, unit, about, amount=1):
        tallies[slots[unit].side ^ seat][measure][about] += amount

    for event in battle.events:
        unit = getattr(event, "unit", None)
        if event.event == "launched":
            launchers[event.missile] = unit
        elif event.event == "allocated":
            add("energy", unit, f"{slots[unit].type} {event.ability}", event.energy)
        elif event.event == "objective":
            tallies[event.side ^ seat]["objectives"].update(held=1, points=event.points)
        elif event.event == "attack":
            add("shots", unit, f"{slots[unit].type} {event.weapon}")
            add("hits", unit, f"{slots[unit].type} {event.weapon}", event.hit)
            add("range", unit, str(event.distance))
            add("struck", unit, getattr(event, "struck", ""), event.hit and hasattr(event, "struck"))
        elif event.event in ("damage", "destroyed") and not slots[unit].reserve:
            add("taken", unit, slots[unit].type, getattr(event, "amount", 0))
            if by := launchers.get(event.by, event.by):
                add(
                    "dealt" if event.event == "damage" else "kills",
                    by,
                    slots[by].type,
                    getattr(event, "amount", 1),
                )
    for unit in battle.units:
        add("survived", unit.name, unit.type, unit.alive and not slots[unit.name].reserve)


@pytest.mark.parametrize(
    "scenario", [*map(sample, RULESETS), "fleet", "assault", "any-mech", "any-galactic"], ids=str
)
def test_tallies_agree_with_the_events_read_one_by_one(scenario):
    names, expected = ("tactician", "rusher"), [defaultdict(Counter), defaultdict(Counter)]
    for seed in range(4):
        battle, tactics = Battle(scenario, seed), list(map(Tactic, names))
        while not battle.over:
            battle.apply(tactics[battle.decision.side ^ seed % 2].act(battle))
        count_by_events(battle, seed % 2, expected)
    job = Job(
        load_scenario_or_family(scenario),
        tuple(enter(name, ()) for name in names),
        np.arange(4),
        np.arange(4) % 2,
        rules=0,
        tallied=True,
    )
    for tally, counted in zip(Referee().play(job).tallies, expected, strict=True):
        assert tally["shots"]
        assert {m: tally.get(m, {}) for m in MEASURES} == {m: +counted[m] for m in MEASURES}
