import numpy as np
import pytest

from hexwar_agents import match
from hexwar_agents.arena.playing.jobs import seeds_for
from hexwar_env import Battle, InputError, Tactic
from tests.hexwar_agents.arena import guests
from tests.playing import RULESETS, sample


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_match_is_its_battles_played_one_by_one_with_the_seats_swapped(ruleset):
    scenario, points = sample(ruleset), []
    for seed in seeds_for("match", 5, scenario, 6).tolist():
        for seat in (0, 1):
            battle, tactics = Battle(scenario, seed), [Tactic("rusher"), Tactic("random")]
            while not battle.over:
                battle.apply(tactics[battle.decision.side ^ seat].act(battle))
            points.append(0.5 if battle.winner is None else battle.winner == seat)
    result = match("rusher", "random", scenario, games=12, seed=5)
    assert (result.wins, result.draws, result.losses) == tuple(map(points.count, (1, 0.5, 0)))
    assert result.low < result.score == pytest.approx(np.mean(points))


def test_a_seed_gives_one_result_on_any_number_of_cores():
    one, three, other = (
        match("sniper", "rusher", "skirmish", 600, seed, cores=n) for seed, n in ((1, 1), (1, 3), (2, 1))
    )
    assert one == three
    assert one.interval != other.interval


def test_an_agent_against_itself_splits_every_pair_but_not_on_independent_dice():
    assert match("tactician", "tactician", "duel", 100).score == 0.5
    results = [match("tactician", "tactician", "duel", 40, seed, paired=False) for seed in range(100)]
    assert np.std([result.score for result in results]) > 0.05
    assert sum(result.better is not None for result in results) <= 11
    assert (results[0].a, results[0].b) == ("tactician", "tactician (2)")


def test_until_decided_stops_at_the_same_pair_whatever_the_cores():
    one, two = (
        match("random", "tactician", ["duel", "skirmish"], until_decided=True, cores=n) for n in (1, 2)
    )
    assert one == two
    assert (one.better, one.high < 0.5, one.games < 60) == ("tactician", True, True)
    assert [record.games for record in one.by_scenario.values()] == [one.games // 2] * 2


def test_until_decided_gives_up_at_the_limit():
    result = match("sniper", "sniper", "duel", 200, until_decided=True)
    assert (result.games, result.better) == (200, None)


def test_a_network_is_asked_in_batches_and_plays_as_it_would_alone():
    class Alone:
        act = guests.Batched.act

    batched = guests.Batched()
    result = match(batched, "random", "duel", 40)
    assert np.mean(batched.sizes) > 10
    assert result.by_scenario == match(Alone(), "random", "duel", 40).by_scenario


def test_an_odd_number_of_games_is_rounded_up_to_pairs():
    assert match("rusher", "random", "duel", 3).games == 4


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"games": 0}, "games: expected a whole number from 1"),
        ({"games": 10**9}, "to 1,000,000"),
        ({"seed": -1}, "seed: expected"),
        ({"cores": 0}, "cores: expected"),
        ({"time_limit": float("nan")}, "time limit: expected"),
        ({"scenario": []}, "at least one"),
        ({"scenario": ["duel", "duel"]}, "two scenarios are named 'duel'"),
        ({"b": "snipper"}, "did you mean 'sniper'"),
    ],
)
def test_bad_arguments_are_refused(keywords, message):
    with pytest.raises(InputError, match=message):
        match(**{"a": "rusher", "b": "random"} | keywords)
