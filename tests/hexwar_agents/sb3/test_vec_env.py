import copy

import gymnasium as gym
import numpy as np
import pytest
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from sb3_contrib.common.maskable.utils import get_action_masks
from stable_baselines3 import PPO
from stable_baselines3.common.env_checker import check_env
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.vec_env import DummyVecEnv, SubprocVecEnv, VecNormalize

from hexwar_agents import Bot, ModelAgent, make_vec_env, match
from hexwar_env import InputError
from tests.largest import largest

pytestmark = pytest.mark.usefixtures("one_torch_thread")
SMALL = {"n_steps": 32, "batch_size": 64, "n_epochs": 1, "policy_kwargs": {"net_arch": [8]}, "seed": 0}


def last_legal(masks):
    return masks.shape[1] - 1 - masks[:, ::-1].argmax(1)


def same(first, second):
    return first.keys() == second.keys() and all(np.array_equal(first[key], second[key]) for key in first)


@pytest.mark.parametrize("ruleset", ["mech", "galactic"])
def test_a_scenario_at_every_limit_plays(ruleset):
    env = make_vec_env(2, scenario=largest(ruleset), seed=0)
    observed = env.reset()
    for _ in range(10):
        observed, _, _, infos = env.step(last_legal(observed["action_mask"]))
        assert not any(info["illegal"] for info in infos)


def endings(env, steps):
    observed = env.reset()
    for _ in range(steps):
        observed, _, ended, infos = env.step(last_legal(observed["action_mask"]))
        yield from (infos[battle] for battle in np.flatnonzero(ended))


@pytest.mark.filterwarnings(
    "ignore:.*unconventional shape", "ignore:.*masks seem", "error::UserWarning:gymnasium"
)
@pytest.mark.parametrize("scenario", ["skirmish", "patrol"])
@pytest.mark.parametrize("actions", ["flat", "multi"])
def test_stable_baselines_checker_passes(scenario, actions):
    check_env(gym.make("HexWar-v0", scenario=scenario, actions=actions).unwrapped)


@pytest.mark.parametrize("scenario", ["duel", "patrol"])
def test_it_equals_single_environments_so_no_step_is_a_mere_reset(scenario):
    ours = make_vec_env(3, scenario=scenario)
    theirs = DummyVecEnv([lambda: Monitor(gym.make("HexWar-v0", scenario=scenario))] * 3)
    ours.seed(5), theirs.seed(5)
    observed, episodes = ours.reset(), 0
    assert same(observed, theirs.reset())
    while episodes < 6:
        assert np.array_equal(get_action_masks(ours), get_action_masks(theirs))
        actions = last_legal(observed["action_mask"])
        observed, rewards, ended, infos = ours.step(actions)
        expected, expected_rewards, expected_ended, expected_infos = theirs.step(actions)
        assert same(observed, expected)
        assert (rewards.tolist(), ended.tolist()) == (expected_rewards.tolist(), expected_ended.tolist())
        assert (observed["action_mask"].sum(1) > 1).all()
        for info, expected_info, is_last in zip(infos, expected_infos, ended, strict=True):
            for key in ("phase", "decision", "illegal", "outcome", "TimeLimit.truncated"):
                assert info.get(key) == expected_info.get(key)
            if is_last:
                episodes += 1
                assert same(info["terminal_observation"], expected_info["terminal_observation"])
                assert info["episode"]["l"] == expected_info["episode"]["l"]
                assert info["episode"]["r"] == pytest.approx(expected_info["episode"]["r"], abs=1e-5)


def test_what_a_step_returned_never_changes():
    env = make_vec_env(8, scenario="duel", seed=0)
    observed, kept = env.reset(), []
    for _ in range(60):
        observed, rewards, ended, _ = env.step(last_legal(env.action_masks()))
        returned = observed | {"rewards": rewards, "ended": ended, "masks": env.action_masks()}
        kept.append((returned, copy.deepcopy(returned)))
    assert any(returned["ended"].any() for returned, _ in kept)
    assert all(same(*pair) for pair in kept)


def test_specs_are_opponents_and_each_ending_names_its_own(bot_file):
    env = make_vec_env(8, scenario="duel", opponent=["random", str(bot_file)], seed=0)
    assert {type(info["opponent_agent"]).__name__ for info in endings(env, 100)} == {"Tactic", Bot.__name__}
    env.env_method("set_opponents", "sniper")
    assert {info["opponent"] for info in endings(env, 100)} == {"sniper"}


def test_scenarios_can_be_changed():
    env = make_vec_env(4, scenario=["duel", "skirmish"])
    env.set_scenarios("duel")
    assert env.reset()["units"].any(2).sum(1).tolist() == [2] * 4


def test_a_tactics_labels_win_as_the_tactic_does():
    env, outcomes = make_vec_env(32, scenario="duel", opponent="random", seed=0), []
    env.reset()
    while len(outcomes) < 50:
        outcomes += [info["outcome"] for info in env.step(env.ask("tactician"))[3] if "outcome" in info]
    assert np.mean(outcomes) > 0.5


def test_pictures_are_tiled():
    env = make_vec_env(2, scenario="duel", render_mode="rgb_array")
    env.reset()
    assert env.render().size == 2 * env.get_images()[0].size


def test_bad_use_is_refused():
    with pytest.raises(InputError, match="actions='multi'"):
        make_vec_env(2, actions="structured")
    with pytest.raises(InputError, match="did you mean 'opponent'"):
        make_vec_env(2, oponent="random")
    env = make_vec_env(2, scenario="duel")
    with pytest.raises(gym.error.ResetNeeded):
        env.step(np.zeros(2, int))
    with pytest.raises(InputError, match="leave out `indices`"):
        env.env_method("set_opponents", "sniper", indices=[0])


@pytest.mark.filterwarnings("ignore:.*masks seem")
@pytest.mark.parametrize("actions", ["flat", "multi"])
def test_plain_ppo_runs_and_its_model_enters_the_arena(actions):
    model = PPO("MultiInputPolicy", make_vec_env(4, scenario="duel", actions=actions), **SMALL).learn(512)
    assert model.ep_info_buffer
    result = match(ModelAgent(model), "random", "duel", games=10)
    assert (result.games, result.forfeits) == (10, [])


def wrapped_duel(actions="flat"):
    env = gym.make("hexwar_env:HexWar-v0", scenario="duel", illegal="raise", actions=actions)
    return gym.wrappers.ClipReward(gym.wrappers.RecordEpisodeStatistics(Monitor(env), stats_key="own"), -1, 1)


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize(
    "make",
    [
        wrapped_duel,
        lambda: wrapped_duel("multi"),
        lambda: SubprocVecEnv([wrapped_duel] * 2, start_method="fork"),
        lambda: VecNormalize(make_vec_env(2, scenario="duel", illegal="raise"), norm_obs=False),
        lambda: make_vec_env(2, scenario="duel", illegal="raise", actions="multi"),
    ],
    ids=["wrappers", "wrappers-multi", "subprocesses", "vector-wrapper", "vector-multi"],
)
def test_masks_survive_in_training_and_in_evaluation(make):
    """An illegal action would raise."""
    model = MaskablePPO("MultiInputPolicy", make(), **SMALL).learn(64)
    returns, _ = evaluate_policy(model, model.env, 2, deterministic=False, return_episode_rewards=True)
    assert len(returns) == 2
    model.env.close()


def test_a_stock_model_says_that_it_does_not_fit_another_scenario():
    model = MaskablePPO("MultiInputPolicy", make_vec_env(2, scenario="duel"), **SMALL)
    env = make_vec_env(2, scenario="skirmish")
    env.reset()
    with pytest.raises(InputError, match="was trained on"):
        env.ask(ModelAgent(model))
