import gymnasium as gym
import numpy as np
import pytest

from hexwar_agents import legal_rows
from hexwar_env import aec_env
from tests.playing import same


def compacted(dense):
    inputs, actions = legal_rows(dense)
    return inputs | {"actions": actions, "action_mask": dense["action_mask"]}


def alike(one, other):
    return one.keys() == other.keys() and all(np.array_equal(one[key], other[key]) for key in one)


def last_legal(observed):
    mask = observed["action_mask"]
    return mask.shape[-1] - 1 - mask[..., ::-1].argmax(-1)


@pytest.mark.parametrize(
    "keywords",
    [
        {"scenario": "duel"},
        {"scenario": "duel", "autoreset_mode": "SameStep"},
        {"scenario": "patrol", "autoreset_mode": "SameStep", "threads": 2, "opponent": "veteran"},
        {"scenario": "any-galactic", "threads": 2},
    ],
)
@pytest.mark.parametrize("copy", [True, False])
def test_compact_observations_are_the_legal_rows_of_dense_ones(keywords, copy):
    dense = gym.make_vec("HexWar-v0", 20, **keywords)
    compact = gym.make_vec("HexWar-v0", 20, options="compact", copy=copy, **keywords)
    expected, found, ends = dense.reset(seed=1)[0], compact.reset(seed=1)[0], 0
    assert compact.observation_space.contains(found)
    for _ in range(150):
        assert alike(found, compacted(expected))
        actions = last_legal(expected)
        (expected, *told, infos), (found, *also_told, more_infos) = dense.step(actions), compact.step(actions)
        assert same(told, also_told)
        ends += told[1].sum()
        for whole, final in zip(infos.get("final_obs", ()), more_infos.get("final_obs", ()), strict=True):
            if whole is not None:
                assert np.array_equal(final["options"], whole["options"][:1])
                assert compact.single_observation_space.contains(final)
    assert ends


@pytest.mark.parametrize("options", [True, "compact"])
def test_only_without_copy_does_a_step_overwrite_the_last_observations(options):
    for copy in (True, False):
        envs = gym.make_vec("HexWar-v0", 4, scenario="duel", options=options, copy=copy)
        first = envs.reset(seed=0)[0]
        second = envs.step(last_legal(first))[0]
        assert all(np.shares_memory(first[key], second[key]) != copy for key in ("units", "options"))


def test_one_battle_can_be_compact_too():
    env, aec = gym.make("HexWar-v0", scenario="duel", options="compact"), aec_env(options="compact")
    observed = env.reset(seed=0)[0]
    assert env.observation_space.contains(observed)
    assert observed["actions"].tolist() == np.flatnonzero(observed["action_mask"]).tolist()
    aec.reset(seed=0)
    assert all(aec.observation_space(player).contains(aec.observe(player)) for player in aec.agents)
