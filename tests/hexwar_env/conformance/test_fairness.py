import pytest

from hexwar_env import Battle, Tactic, load_scenario
from hexwar_env.conformance.fairness import check_fairness, check_image, check_seats
from tests.playing import RULESETS, random_play, sample


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("seed", range(2))
def test_b9_a_position_turned_half_round_with_sides_swapped_is_the_same_game(ruleset, seed):
    battle, tactic = Battle(sample(ruleset), seed), Tactic("tactician")
    for action in random_play(battle, seed):
        image = check_image(battle, battle.encode(action))
        assert list(tactic.scores(image).values()) == pytest.approx(
            list(tactic.scores(battle).values()), abs=1e-5
        )


@pytest.mark.parametrize("ruleset", RULESETS)
def test_b9_neither_seat_starts_or_wins_more_often(ruleset):
    check_seats(sample(ruleset), 0, 1000)


@pytest.mark.parametrize("name", ["ambush", "trap", "barrage", "trenches"])
def test_b9_holds_under_fog_and_with_weapon_effects(name):
    check_fairness(load_scenario(name), 0, 40)
