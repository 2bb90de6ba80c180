import re
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from hexwar_env import Battle, Tactic
from hexwar_env.engine.blocks import seed_battle
from hexwar_env.runtime.batch import Batch
from hexwar_env.runtime.tables import tables_for
from tests.documents import refusal
from tests.playing import RULESETS, same, sample
from tests.tabletop import blue, gun, red, scenario_of, ship


@pytest.fixture
def batch():
    batch = Batch(tables_for(sample("mech")), 3)
    batch.start([1, 2, 3])
    return batch


@pytest.mark.parametrize("actions", [[0, 0], [0, 0, -1], [0, 0, 10**6], [0.0] * 3, [[0]] * 3, [True] * 3])
def test_bad_actions_are_refused_before_any_is_played(batch, actions):
    before = batch.observe()
    assert "actions" in refusal(batch.step, actions)
    assert same(batch.observe(), before)


def test_an_illegal_action_plays_option_0_and_is_flagged(batch):
    twin, last = batch.copy(slice(None)), batch.tables.action_count - 1
    firsts = batch.masks.argmax(axis=1)
    batch.step([firsts[0], last, last])
    twin.step(firsts)
    assert batch.illegal.tolist() == [False, True, True]
    assert same(batch.observe(), twin.observe())


def test_only_the_battles_named_are_played(batch):
    before, decisions = batch.observe([0, 2]), batch.blocks.states["decisions"].tolist()
    batch.step([0], [1])
    assert same(batch.observe([0, 2]), before)
    assert (batch.blocks.states["decisions"] - decisions).tolist() == [0, 1, 0]


def test_numbers_that_compiled_code_would_trust_are_checked(batch):
    assert "players" in refusal(batch.start, [1, 2, 3], [0, 0])
    assert "seed" in refusal(batch.start, [1, 2, -3])
    with pytest.raises(IndexError):
        batch.observe([3])
    with pytest.raises(IndexError):
        batch.advise(Tactic().policy("mech"), [3])


def test_a_batch_that_has_not_started_plays_nothing():
    batch = Batch(tables_for(sample("mech")), 2)
    batch.step([1, 1])
    assert not batch.blocks.states["decisions"].any()
    assert np.isfinite(batch.observe()["battle"]).all()


@pytest.mark.parametrize("count", [0, -1, 1.5, "2"])
def test_a_bad_size_or_thread_count_is_refused(batch, count):
    assert "num_envs" in refusal(Batch, batch.tables, count)
    assert "threads" in refusal(Batch, batch.tables, 1, threads=count)


def attack_rolls(seed, first_shots):
    """Each unit's rolls with matched luck, where `a` fires only so many shots, and `b` all of its own."""
    shooter = ship({"gun": gun(dice="1d100", damage=0, charges=3)}, battery=99)
    battle = Battle(scenario_of(rounds=30, a=red(shooter), b=blue(shooter)), seed=0)
    seed_battle(battle.batch.game(0).state, seed, True)
    shots = Counter()
    while not battle.over:
        shots[battle.round] += (firing := battle.decision[1:] == ("a", "targeting"))
        battle.apply(battle.legal_actions()[0 if firing and shots[battle.round] > first_shots else -1])
    attacks = [event for event in battle.events if event.event == "attack"]
    return [[event.roll for event in attacks if event.unit == unit] for unit in "ab"]


def test_battles_with_matched_luck_and_one_seed_give_each_unit_the_same_fair_rolls_however_play_differs():
    (one_a, one_b), (all_a, all_b) = attack_rolls(5, 1), attack_rolls(5, 3)
    assert len(all_b) == 90
    assert (one_a, one_b) == (all_a[::3], all_b)
    assert len(set(all_b)) > 45
    assert 40 < np.mean(all_a + all_b) < 61
    assert all_a != all_b != attack_rolls(6, 3)[1]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_misfortune_is_nothing_on_average_and_grows_with_the_damage_taken(ruleset):
    batch = Batch(tables_for(sample(ruleset)), 2000)
    batch.start(batch.everyone, Tactic().seat_in(batch))
    states = batch.blocks.states
    for misfortune, health in zip(states["luck"]["misfortune"].T, states["health"].T, strict=True):
        assert abs(misfortune.mean()) < 3 * misfortune.std() / np.sqrt(batch.size)
        assert np.corrcoef(misfortune, health)[0, 1] < -0.2  # some of it is where a hit lands


def test_only_hexwar_env_touches_the_engines_memory():
    root = Path(__file__).parents[2]
    sources = [path for folder in ("agents", "scripts") for path in (root / folder).rglob("*.py")]
    assert len(sources) > 100
    touching = re.compile(r"(?<!engine)\.(blocks|lineups|draws\.\w+|game\()")
    assert [path for path in sources if touching.search(path.read_text())] == []
