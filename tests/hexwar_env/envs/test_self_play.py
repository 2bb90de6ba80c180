import gymnasium as gym
import numpy as np
import pytest

from hexwar_env import aec_env
from tests.documents import refusal
from tests.playing import legal, same


def make(count, scenario, **keywords):
    return gym.make_vec("HexWarSelfPlay-v0", num_envs=count, scenario=scenario, **keywords)


def test_each_battle_is_the_one_that_pettingzoo_plays_with_its_seed(scenario):
    rng, envs = np.random.default_rng(0), make(3, scenario, gamma=0.9)
    observed, infos = envs.reset(seed=5)
    twins = {row: aec_env(scenario=scenario, gamma=0.9) for row in range(3)}
    for row, twin in twins.items():
        twin.reset(seed=5 + row)
    while twins:
        actions = legal(rng, observed["action_mask"])
        for row, twin in twins.items():
            assert twin.agent_selection == f"player_{infos['side'][row]}"
            assert same(twin.last()[0], {key: rows[row] for key, rows in observed.items()})
            twin.step(actions[row])
        observed, rewards, ended, _, infos = envs.step(actions)
        for row, twin in list(twins.items()):
            assert rewards[row].tolist() == list(twin.rewards.values())
            assert ended[row] == twin.battle.over
            if ended[row]:
                assert infos["outcome"][row].tolist() == [info["outcome"] for info in twin.infos.values()]
                del twins[row]


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_each_sides_shaped_rewards_add_up_to_its_outcome(scenario, mode):
    rng, envs = (
        np.random.default_rng(0),
        make(8, scenario, autoreset_mode=mode, reward={"outcome": 1, "score": 3}),
    )
    observed, returns, outcomes = envs.reset(seed=0)[0], np.zeros((8, 2)), []
    while len(outcomes) < 24:
        observed, rewards, ended, _, infos = envs.step(legal(rng, observed["action_mask"]))
        returns += rewards
        for row in np.flatnonzero(ended):
            outcomes.append(infos.get("final_info", infos)["outcome"][row].tolist())
            assert returns[row] == pytest.approx(outcomes[-1])
            returns[row] = 0
    assert [1, -1] in outcomes
    assert [-1, 1] in outcomes


@pytest.mark.parametrize("keywords", [{"opponent": "random"}, {"side": 0}])
def test_it_takes_no_opponent_or_side(keywords):
    assert "both sides" in refusal(make, 2, "duel", **keywords)
