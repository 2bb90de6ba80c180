"""Run with every_rule.py and the manual's second example installed."""

import json
import random

import numpy as np
import pytest

from hexwar_env import Battle, Scenario, Tactic
from hexwar_env.engine.loop import RESTORE
from hexwar_env.runtime.batch import Batch
from hexwar_env.runtime.tables import tables_for
from hexwar_env.scenario.discovery import lineage
from tests.changes import check_position_changes, check_scenario_changes
from tests.hexwar_env.conformance.test_soak import check_board, check_totals
from tests.packages import python_with
from tests.playing import pick, played, sample


def under(ruleset, changes=None):
    return sample(lineage(ruleset)[-1]).vary({"ruleset": ruleset} | (changes or {}))


def play_and_check(ruleset, seed, every):
    """With the dearer checks at one decision in `every`. Returns the events."""
    battle, rng = Battle(under(ruleset), seed), random.Random(seed)
    while not battle.over:
        if rng.random() * every < 1:
            position = battle.to_dict()
            assert position["decision"]["unit"] in [
                None,
                *(u["name"] for u in position["units"] if u["alive"]),
            ]
            again = Battle.from_dict(json.loads(json.dumps(position)))
            assert again.to_dict() == position
            assert all(np.array_equal(rows, again.observe()[key]) for key, rows in battle.observe().items())
            check_totals(battle.batch, battle.batch.everyone)
        battle.apply(pick(rng, battle.legal_actions()))
        check_board(battle.batch, battle.batch.everyone)
    gone = set()
    for event in battle.events:
        assert event.event not in ("attack", "moved", "damage", "destroyed") or event.unit not in gone
        gone |= {event.unit} if event.event == "destroyed" else set()
        gone -= {event.missile} if event.event == "launched" else set()
    assert [event.event for event in battle.events].index("battle_over") == len(battle.events) - 1
    return battle.events


@pytest.mark.parametrize("ruleset", ["rougher", "grim", "gritty"])
def test_battles_stay_sound(ruleset):
    for seed in range(3):
        assert play_and_check(ruleset, seed, 25)


@pytest.mark.parametrize("ruleset", ["rough", "grim"])
def test_compiled_battles_stay_sound_and_are_those_of_plain_python(ruleset):
    code = f"from {__name__} import *; print(played(Battle(under({ruleset!r}), 1)).events)"
    plain = python_with("", code, NUMBA_DISABLE_JIT=1).stdout.strip()
    assert repr(played(Battle(under(ruleset), 1)).events) == plain
    for seed in range(100):
        play_and_check(ruleset, seed, 10)


@pytest.mark.parametrize("ruleset", ["rough", "grim"])
def test_compiled_odds_are_honest(ruleset):
    from hexwar_env.conformance.odds import check_odds

    report = check_odds(under(ruleset))
    assert report.shots
    assert not report.faults


def test_house_rules_that_change_nothing_play_as_their_parent():
    assert played(Battle(under("plain"), 5)).events == played(Battle(sample("mech"), 5)).events


def test_fields_start_anew_in_a_battle_that_reuses_memory():
    batch = Batch(tables_for(under("rougher")), 1)
    for _ in range(2):
        batch.start([0])
        units, state = batch.blocks.units[0], batch.blocks.states[0]
        assert units["nerve_left"][units["alive"]].tolist() == [3] * units["alive"].sum()
        assert units["rounds"].sum() == units["shaken"].sum() == state["shots"] == 0
        units["nerve_left"], units["rounds"], units["shaken"], state["shots"] = 7, 7, True, 7
        batch.run(np.array([RESTORE]), batch.everyone)


def test_a_grandchild_has_the_keys_fields_and_rules_of_both():
    battle = Battle(under("rougher", {"rounds": 2}), 0)
    while battle.round == 1:
        battle.apply(battle.legal_actions()[0])
    assert {(unit["rounds"], unit["nerve_left"]) for unit in battle.to_dict()["units"]} == {(1, 3)}


def test_initiative_is_replaced():
    units = Battle(under("rough"), 0).to_dict()["units"]
    assert all((unit["initiative"] > 50) == unit["side"] for unit in units)
    battle = Battle(under("grim"), 0)
    while not battle.over:
        assert battle.to_dict()["first_side"] == battle.round % 2
        battle.apply(battle.legal_actions()[0])


def test_a_location_without_weight_is_not_hit():
    game = Battle(under("rough"), 0).batch.game(0)
    from hexwar_env.mech.locations import pick_location, weigh_locations

    unit = game.units[0]
    for shaken in False, True:
        unit.shaken = shaken
        struck = {pick_location(game, unit, 0, weigh_locations(game, unit, 0)[0]) for _ in range(200)}
        assert (0 in struck) != shaken


def marsh(ruleset):
    """The objective is two hexes east of the walker, past a bog. The way round is by the last row."""
    walker = {"kind": "infantry", "points": 10, "move": 2, "skill": 50, "armour": 50, "wounds": 9}
    return Scenario(
        name="marsh",
        ruleset=ruleset,
        rounds=8,
        terrain={"bog": {"symbol": "b"} | ({"boggy": True} if ruleset == "grim" else {})},
        map={"rows": "\n".join([". . b . . . . . ."] * 4 + [". . . . . . . . ."])},
        objectives=[{"at": [3, 0], "points": 5}],
        units={"walker": walker, "post": walker | {"move": 0}},
        sides=[
            {"name": "red", "units": [{"type": "post", "at": [0, 4]}, {"type": "walker", "at": [1, 0]}]},
            {"name": "blue", "units": [{"type": "post", "at": [8, 4]}]},
        ],
    )


def test_a_tactic_goes_round_terrain_that_a_house_rule_bars():
    paths = {}
    for ruleset in "galactic", "grim":
        battle, tactic = Battle(marsh(ruleset), 1), Tactic()
        while not battle.over and not battle.score[0]:
            battle.apply(tactic.act(battle))
        paths[ruleset] = [at for event in battle.events if event.event == "moved" for at in event.path]
    assert paths["galactic"] == [(1, 0), (2, 0), (3, 0)]
    assert paths["grim"][-1] == (3, 0)
    assert {row for column, row in paths["grim"] if column == 2} == {4}


def test_added_keys_and_fields_are_in_the_raw_observation():
    keys, fields, scenario = {"hovers", "nerve", "boggy"}, {"nerve_left", "shaken", "shots"}, under("rough")
    assert {path[-1] for path in check_scenario_changes(scenario, once_each(keys))} == keys
    assert {path[-1] for path in check_position_changes(Battle(scenario, 0), once_each(fields))} == fields


def once_each(names):
    left = set(names)
    return lambda path: path[-1] in left and not left.remove(path[-1])
