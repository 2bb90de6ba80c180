"""What holds in every ruleset, over random play in shipped and generated scenarios."""

import copy
import json
import pickle
import random

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from hexwar_env import Battle, DiceNeededError, IllegalActionError
from hexwar_env.conformance.bounds import check_observation
from hexwar_env.conformance.determinism import check_determinism
from hexwar_env.conformance.positions import check_round_trip
from tests.invariants import check_position
from tests.playing import RULESETS, SHIPPED, pick, played, random_play, sample, snapshot
from tests.strategies import foggy, missions, scenarios

every_ruleset = pytest.mark.parametrize("ruleset", RULESETS)


def check_actions(battle, rng, tries=6):
    before, mask = snapshot(battle), battle.observe()["action_mask"]
    legal, illegal = battle.legal_actions(), np.flatnonzero(mask == 0).tolist()
    assert len(set(legal)) == len(set(map(str, legal))) == len(legal)
    for action in rng.sample(legal, min(tries, len(legal))):
        assert battle.decode(battle.encode(action)) == action
        battle.clone(0).apply(json.loads(json.dumps(action.to_dict())))
    for index in [-1, len(mask), *rng.sample(illegal, min(tries, len(illegal)))]:
        with pytest.raises(IllegalActionError):
            battle.apply(index)
    assert snapshot(battle) == before


def check_play(battle, seed, looks, most=10**6):
    """Play at random, looking closely at about `looks` positions spread over the battle."""
    length, rng = len(list(random_play(copy.deepcopy(battle), seed, most))), random.Random(seed)
    for _ in random_play(battle, seed, most):
        if rng.random() * length < 4 * looks:
            check_position(battle.to_dict())
            check_observation(battle)
            if rng.random() < 0.25:
                check_actions(battle, rng)
                check_round_trip(battle)
    check_position(battle.to_dict())
    check_observation(battle)
    assert Battle.from_dict(battle.to_dict()).to_dict() == battle.to_dict()


def check_score(battle):
    """B7, from the events."""
    score, position = [0, 0], battle.to_dict()
    for event in battle.events:
        if event.event == "objective":
            score[event.side] += event.points
        elif event.event == "exited":
            score[battle.stage.units[battle.stage.index[event.unit]].side] += event.points
    for unit in position["units"]:
        if not unit["alive"] and not unit.get("away"):
            score[1 - unit["side"]] += position["scenario"]["units"][unit["type"]]["points"]
    assert battle.score == tuple(score)
    assert [event.event for event in battle.events].index("battle_over") == len(battle.events) - 1


@pytest.mark.parametrize("name", SHIPPED)
def test_random_play_in_a_shipped_scenario_keeps_the_invariants(name):
    check_play(battle := Battle(name, 1), 1, looks=4)
    check_score(battle)


@every_ruleset
@pytest.mark.parametrize("generated", [scenarios, missions, foggy])
@settings(max_examples=25, phases=[Phase.generate])  # shrinking a whole battle takes minutes
@given(data=st.data(), seed=st.integers(0, 2**63 - 1))
def test_random_play_in_generated_scenarios_keeps_the_invariants(ruleset, generated, data, seed):
    check_play(battle := Battle(data.draw(generated(ruleset)), seed), seed, looks=3)
    check_score(battle)


@every_ruleset
def test_at_every_decision_legal_actions_apply_all_others_are_refused_and_the_position_round_trips(ruleset):
    battle, rng = Battle(sample(ruleset), 2), random.Random(0)
    for _ in random_play(battle, 2):
        check_actions(battle, rng, tries=1000)
        check_round_trip(battle)


@every_ruleset
def test_clones_with_one_seed_play_on_identically_and_leave_the_original_alone(ruleset):
    battle = played(Battle(sample(ruleset), 1), most=10)
    twin = copy.deepcopy(battle)
    first, second, third = (played(battle.clone(seed)).events for seed in (7, 7, 8))
    assert first == second != third
    assert played(battle).events == played(twin).events


@every_ruleset
@pytest.mark.parametrize("copier", [copy.deepcopy, lambda battle: pickle.loads(pickle.dumps(battle))])
def test_pickling_and_deepcopy_keep_the_dice_and_the_events(ruleset, copier):
    battle = played(Battle(sample(ruleset), 1), most=20)
    twin = played(copier(battle))
    assert not battle.over
    assert played(battle).events == twin.events


@every_ruleset
def test_neither_observing_nor_an_earlier_battle_changes_anything(ruleset):
    check_determinism(sample(ruleset), 3, 10**6)


@every_ruleset
def test_a_whole_battle_can_be_played_with_real_dice(ruleset):
    battle, rng, asked = Battle(sample(ruleset), 0), random.Random(0), 0
    while not battle.over:
        action, dice, before = pick(rng, battle.legal_actions()), [], (battle.to_dict(), battle.events)
        while True:
            try:
                battle.apply(action, dice=dice)
                break
            except DiceNeededError as roll:
                dice.append(rng.randint(roll.dice, roll.dice * roll.sides))
            assert (battle.to_dict(), battle.events) == before
        asked += len(dice)
    assert asked > 5
    check_score(battle)
