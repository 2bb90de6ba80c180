"""Lists of scenarios and opponents, and changing them."""

from collections import Counter

import numpy as np
import pytest

from tests.documents import refusal
from tests.episodes import Recorder, episode, finish, make, make_vec
from tests.geometry import drawn
from tests.playing import legal, same, sample, varied
from tests.tabletop import blue, drive, gun, red, scenario_of, ship

SMALL = scenario_of(
    rounds=2, rows=["....."] * 3, a=red(ship({"gun": gun(range=5), "legs": drive(1)})), b=blue()
)
WIDE = varied(SMALL, name="wide", map={"rows": drawn({}, 40, 30)})


def scenarios_drawn(env, count=40):
    return Counter(env.reset(seed=seed) and env.battle.scenario.name for seed in range(count))


def test_scenarios_are_drawn_for_each_episode_and_padded_to_common_spaces():
    env = make([SMALL, sample("mech"), SMALL, SMALL], board=True)
    assert 0.6 < scenarios_drawn(env, 200)["table"] / 200 < 0.9
    for seed in range(8):
        assert all(observed in env.observation_space for observed, *_ in episode(env, seed))


def test_padding_changes_no_game(scenario):
    larger = {"mech": "fleet", "galactic": "assault"}[scenario.ruleset]
    padded, plain = make([larger, scenario]), make(scenario)
    padded.set_scenarios(scenario)
    for env in (padded, plain):
        episode(env, 3, lambda mask: mask.nonzero()[0][-1])
    assert padded.action_space.n > plain.action_space.n
    assert padded.battle.events == plain.battle.events


def test_set_scenarios_takes_effect_at_the_next_reset():
    env = make()
    observed, _ = env.reset(seed=0)
    env.set_scenarios([SMALL, WIDE])
    assert same(finish(env, observed), episode(make(), 0)[1:])
    assert env.battle.scenario == sample("mech")
    assert set(scenarios_drawn(env)) == {"table", "wide"}
    assert all(observed in env.observation_space for observed, *_ in episode(env, 0))


def test_a_longer_range_fits_since_it_changes_no_space():
    env = make(SMALL)
    env.set_scenarios(scenario_of(a=red(ship({"gun": gun(range=30)})), b=blue(at=(8, 2))))
    episode(env, 0, lambda mask: mask.nonzero()[0][-1])
    assert env.battle.over


def test_set_scenarios_leaves_a_vectors_battles_to_finish():
    envs, twins, rng = make_vec(8), make_vec(8), np.random.default_rng(0)
    observed, _ = envs.reset(seed=0)
    twins.reset(seed=0)
    envs.set_scenarios(WIDE)
    first = np.ones(8, bool)
    while first.any():
        actions = legal(rng, observed["action_mask"])
        observed, _, ended, _, _ = envs.step(actions)
        assert same(observed["units"][first], twins.step(actions)[0]["units"][first])
        first &= ~ended
    present = envs.features["units"].index("present")
    assert envs.step(legal(rng, observed["action_mask"]))[0]["units"][..., present].sum(axis=1).max() == 2


@pytest.mark.parametrize(
    ("new", "words"), [("legion", "does not fit"), ("patrol", "one game"), (WIDE, "board")]
)
def test_a_scenario_that_does_not_fit_is_refused_and_changes_nothing(new, words):
    env = make(SMALL, board=True)
    assert words in refusal(env.set_scenarios, new)
    assert same(episode(env, 0), episode(make(SMALL, board=True), 0))


def test_opponents_are_drawn_for_each_episode():
    agents = Recorder(), Recorder()
    env, met = make(opponent=[*agents, "random"]), Counter()
    for seed in range(20):
        episode(env, seed)
        met[tuple(bool(agent.battles) for agent in agents)] += 1
        for agent in agents:
            agent.battles.clear()
    assert set(met) == {(True, False), (False, True), (False, False)}


def test_set_opponents_takes_effect_at_the_next_reset():
    env, agent = make(opponent="random"), Recorder()
    observed, _ = env.reset(seed=0)
    env.set_opponents(agent)
    assert same(finish(env, observed), episode(make(opponent="random"), 0)[1:])
    assert not agent.battles
    assert same(episode(env, 1), episode(make(opponent=Recorder()), 1))
    env.set_opponents(["sniper"])
    assert same(episode(env, 1), episode(make(opponent="sniper"), 1))


def test_a_tactic_file_is_an_opponent(tmp_path):
    (path := tmp_path / "mine.yaml").write_text("name: sniper\nruleset: mech\nextend: sniper\n")
    assert same(episode(make(opponent=str(path)), 0), episode(make(opponent="sniper"), 0))
    assert "belongs to the mech ruleset" in refusal(make, sample("galactic"), opponent=path)
