import math
from collections import Counter

import pytest

from hexwar_env import Battle, Tactic
from hexwar_env.tactics.tactic_file import TacticFile
from tests.documents import refusal
from tests.playing import played, sample
from tests.tabletop import blue, drive, red, ship, table


def mover(**movement):
    written = {"name": "mover", "ruleset": "mech", "extend": "random", "decisions": {"movement": movement}}
    return Tactic(TacticFile.from_dict(written))


@pytest.fixture
def battle():
    """To move to [1, 0], [2, 0] (cover 2) or [3, 0], in round 1 of 5, with 20 E."""
    return table(rows=["..w.."], a=red(ship({"legs": drive(4)}), (0, 0)), b=blue(at=(4, 0))).battle


def shares(tactic, battle, count=600):
    picks = Counter(tactic.act(battle.clone(seed)).to[0] for seed in range(count))
    return [picks[column] / count for column in range(4)]


def test_a_score_is_the_weighted_sum_of_products_of_features(battle):
    tactic = mover(weights={"amount": -2, "cover * distance * unit.energy * battle.progress": 50})
    assert list(tactic.scores(battle).values()) == pytest.approx(
        [0, -0.2, -0.4 + 50 * 0.5 * 0.2 * 2 * 0.2, -0.6]
    )
    assert tactic.act(battle).to == (2, 0)


def test_a_tie_goes_to_the_first_option(battle):
    assert mover(weights={"cover": -1}).act(battle).to == (0, 0)


def test_a_temperature_samples_from_the_softmax(battle):
    odds = [math.exp(hexes / 2) for hexes in range(4)]
    sampled = shares(mover(weights={"amount": 10}, temperature=2), battle)
    assert sampled == pytest.approx([x / sum(odds) for x in odds], abs=0.07)


def test_random_picks_evenly(battle):
    assert shares(Tactic("random"), battle) == pytest.approx([0.25] * 4, abs=0.07)


def test_asking_a_tactic_uses_none_of_the_dice():
    battle = Battle(sample("mech"), 0)
    for _ in range(5):
        Tactic("random").act(battle)
    assert played(battle).events == played(Battle(sample("mech"), 0)).events


def test_an_unknown_name_suggests_the_nearest():
    assert "tactician" in refusal(Tactic, "tactican")


def test_a_tactic_of_one_game_is_refused_in_the_other():
    assert "belongs to the mech ruleset" in refusal(mover(weights={"cover": 1}).check, "galactic")


def test_a_finished_battle_has_no_action_to_pick(battle):
    assert "over" in refusal(Tactic().act, played(battle))
