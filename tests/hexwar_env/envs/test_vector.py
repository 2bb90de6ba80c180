import copy
import pickle

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, SyncVectorEnv

from hexwar_env import IllegalActionError
from tests.documents import refusal
from tests.episodes import FORMS, Recorder, make, make_vec
from tests.playing import legal, same
from tests.tabletop import blue, gun, red, scenario_of, ship, turn


def present(infos):
    """Each info where its mask says that it is there."""
    found = {}
    for key, values in infos.items():
        if key == "final_info":
            found[key] = present(values)
        elif not key.startswith("_") and (there := infos[f"_{key}"]).any():
            found[key] = {n: values[n] for n in np.flatnonzero(there)}
    return found


def assert_plays_as_sync(mode, steps, scenario, **keywords):
    envs, rng = make_vec(4, scenario, autoreset_mode=mode, **keywords), np.random.default_rng(0)
    sync, endings = SyncVectorEnv([lambda: make(scenario, **keywords)] * 4, autoreset_mode=mode), 0
    assert (envs.observation_space, envs.action_space) == (sync.observation_space, sync.action_space)
    assert envs.metadata["autoreset_mode"] is mode

    def compared(ours, theirs):
        assert same(ours[:-1], theirs[:-1])
        assert present(ours[-1]).keys() == present(theirs[-1]).keys()
        assert same(present(ours[-1]), present(theirs[-1]))
        return ours

    observed, _ = compared(envs.reset(seed=5), sync.reset(seed=5))
    for _ in range(steps):
        actions = np.where(rng.random(4) < 0.05, 1, legal(rng, observed["action_mask"]))
        observed, _, ended, _, _ = compared(envs.step(actions), sync.step(actions))
        endings += ended.sum()
        if mode is AutoresetMode.DISABLED and ended.any():
            (observed, _), (theirs, _) = (e.reset(options={"reset_mask": ended}) for e in (envs, sync))
            assert same(observed, theirs)
    assert endings >= 8


@pytest.mark.parametrize("mode", AutoresetMode)
def test_every_autoreset_mode_plays_as_gymnasiums_own_vector(scenario, mode):
    assert_plays_as_sync(mode, 170, scenario, opponent=["tactician", "random"], board=True)


@pytest.mark.parametrize("mode", AutoresetMode)
def test_a_python_opponent_plays_as_in_gymnasiums_own_vector(mode):
    duel = scenario_of(rounds=2, a=red(ship({"gun": gun()})), b=blue(ship({"gun": gun()})))
    assert_plays_as_sync(mode, 30, duel, opponent=[Recorder(), "random", Recorder()])


@pytest.mark.parametrize("mode", AutoresetMode)
def test_battles_over_before_the_learner_decides_play_as_in_gymnasiums_own_vector(mode):
    duel = scenario_of(a=red(ship({"helm": turn(0)}, ap=1)), b=blue(ship({"gun": gun()})))
    assert_plays_as_sync(mode, 20, duel, side=0)


@pytest.mark.parametrize("actions", FORMS)
def test_sampled_actions_of_every_form_are_taken(scenario, actions):
    envs = make_vec(3, scenario, actions=actions)
    envs.action_space.seed(0)
    envs.reset(seed=0)
    for _ in range(10):
        observed, *_ = envs.step(envs.action_space.sample())
        assert observed in envs.observation_space
        assert envs.action_masks()[observed["action_mask"] == 1].all()


def play(envs, steps, observed=None):
    rng, results = np.random.default_rng(0), []
    observed = observed or envs.reset(seed=0)[0]
    for _ in range(steps):
        results.append(envs.step(legal(rng, observed["action_mask"])))
        observed = results[-1][0]
    return results


def test_threads_change_nothing(scenario):
    assert same(play(make_vec(9, scenario, threads=4), 80), play(make_vec(9, scenario), 80))


def test_a_list_of_seeds_seeds_each_battle():
    observed, _ = make_vec(3).reset(seed=[7, None, 2])
    assert same(observed["units"][[0, 2]], [make().reset(seed=seed)[0]["units"] for seed in (7, 2)])


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_gymnasiums_wrappers_count_the_episodes(mode):
    wrappers = gym.wrappers.vector
    envs = wrappers.DictInfoToList(
        wrappers.RecordEpisodeStatistics(make_vec(4, reward="outcome", autoreset_mode=mode))
    )
    ends = [info for *_, infos in play(envs, 150) for info in infos if "episode" in info]
    assert len(ends) >= 8
    assert all(info["episode"]["r"] == info.get("final_info", info)["outcome"] for info in ends)


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_what_was_returned_never_changes(mode):
    envs, rng = make_vec(3, autoreset_mode=mode), np.random.default_rng(0)
    kept = [(result := envs.reset(seed=0), copy.deepcopy(result))]
    for _ in range(100):
        actions = legal(rng, result[0]["action_mask"])
        kept += [(actions, actions.copy()), (result := envs.step(actions), copy.deepcopy(result))]
    assert all(pickle.dumps(copy.deepcopy(now)) == pickle.dumps(copy.deepcopy(then)) for now, then in kept)


def test_a_pickled_vector_plays_on_identically():
    envs = make_vec(3, threads=2)
    observed = play(envs, 10)[-1][0]
    assert same(play(pickle.loads(pickle.dumps(envs)), 80, observed), play(envs, 80, observed))


def test_worker_processes_play_the_same_episodes():
    keywords = {"vectorization_mode": "async", "vector_kwargs": {"context": "fork"}}
    workers = make_vec(2, **keywords)
    try:
        assert same([step[:4] for step in play(workers, 60)], [step[:4] for step in play(make_vec(2), 60)])
    finally:
        workers.close()


def test_every_battle_is_rendered():
    envs = make_vec(2, render_mode="ansi")
    envs.reset(seed=0)
    assert ["anvil" in picture for picture in envs.render()] == [True, True]


def test_an_illegal_action_can_raise_before_any_battle_moves():
    envs = make_vec(3, illegal="raise")
    observed, _ = envs.reset(seed=0)
    actions = observed["action_mask"].argmax(axis=1)
    actions[2] = observed["action_mask"][2].argmin()
    with pytest.raises(IllegalActionError, match=r"actions\[2\]"):
        envs.step(actions)
    assert same(play(envs, 5, observed), play(make_vec(3), 5))


def test_ignoring_the_masks_draws_a_warning():
    envs = make_vec(64)
    envs.reset(seed=0)
    with pytest.warns(UserWarning, match="masks") as caught:
        [envs.step(envs.action_space.sample()) for _ in range(9)]
    assert len(caught) == 1


def test_misuse_gets_a_clear_error():
    envs = make_vec(2, autoreset_mode="Disabled")
    with pytest.raises(ResetNeeded):
        envs.step([0, 0])
    assert "list of 2" in refusal(envs.reset, seed=[1])
    assert "seed" in refusal(envs.reset, seed=-1)
    envs.reset(seed=0)
    assert "actions[1] is 9999" in refusal(envs.step, [0, 9999])
    assert "2 whole numbers" in refusal(envs.step, [0])
    assert "reset_mask" in refusal(envs.reset, options={"reset_mask": [1, 0]})
    assert "reset_mask" in refusal(play, envs, 999)
    assert "NextStep" in refusal(make_vec, 2, autoreset_mode="later")


def test_a_batch_that_would_not_fit_in_memory_is_refused_with_what_to_lower():
    message = refusal(make_vec, 10**10)
    assert "GB" in message
    assert "num_envs" in message
