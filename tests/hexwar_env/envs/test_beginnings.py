"""`reset` to a position, or to a named scenario."""

import pytest

from hexwar_agents import make_vec_env
from hexwar_env import Battle, InputError, aec_env
from tests.episodes import episode, finish, make, make_vec
from tests.playing import played, same


@pytest.fixture(scope="module", params=["duel", "patrol", "ambush"])
def battle(request):
    return played(Battle(request.param, 1), most=25)


def test_an_episode_begins_at_the_position_with_its_deciding_side_and_the_seeds_dice(battle):
    env = make(battle.scenario)
    for position in battle, battle.to_position(), battle.to_dict():
        observed, info = env.reset(seed=1, options={"position": position})
        assert same(observed, battle.observe())
        assert (env.battle.key(), info["side"]) == (battle.key(), battle.decision.side)
    first, again, other = (finish(env, env.reset(seed=n, options={"position": battle})[0]) for n in (1, 1, 2))
    assert same(first, again)
    assert not same(first, other)
    assert same(episode(env, 5), episode(make(battle.scenario), 5))


def test_with_the_other_side_fixed_the_opponent_moves_first(battle):
    env = make(battle.scenario, side=(side := 1 - battle.decision.side))
    assert env.reset(seed=1, options={"position": battle})[1]["side"] == env.battle.decision.side == side
    assert env.battle.round >= battle.round


def test_every_kind_of_environment_takes_a_position(battle):
    options, expected = {"position": battle}, battle.observe()
    (aec := aec_env(scenario=battle.scenario)).reset(options=options)
    assert same(dict(aec.last()[0]), expected)
    (sb3 := make_vec_env(2, scenario=battle.scenario)).set_options(options)
    for observed in make_vec(2, battle.scenario).reset(options=options)[0], sb3.reset():
        assert all(same({key: rows[row] for key, rows in observed.items()}, expected) for row in range(2))


def test_a_named_scenario_lasts_one_episode_and_may_be_new_if_it_fits():
    env = make(["skirmish", "any-mech"])
    for name in "skirmish", "duel", "any-mech#7":
        assert {env.reset(seed=seed, options={"scenario": name})[1]["scenario"] for seed in range(4)} == {
            name
        }
    assert env.reset(seed=3, options={"scenario": "any-mech"})[1]["scenario"] == "any-mech#3"
    assert "duel" not in {env.reset(seed=seed)[1]["scenario"] for seed in range(12)}


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"scenario": "skirmish"}, "does not fit"),
        ({"scenario": "patrol"}, "galactic"),
        ({"scenario": "dule"}, "duel"),
        ({"scenario": ["duel"]}, "expected one name"),
        ({"position": {"round": 99}}, "position.round"),
        ({"position": "start"}, "position"),
        (
            {"position": {"over": True, "winner": 0, "units": [{"name": "red-lancer-1", "at": [5, 5]}]}},
            "nobody has a decision",
        ),
        ({"position": {}, "scenario": "duel"}, "not both"),
    ],
)
def test_a_bad_beginning_is_refused_and_the_episode_goes_on(options, words):
    env = make("duel")
    observed, _ = env.reset(seed=1)
    with pytest.raises(InputError, match=words):
        env.reset(seed=2, options=options)
    assert same(finish(env, observed), episode(make("duel"), 1)[1:])
