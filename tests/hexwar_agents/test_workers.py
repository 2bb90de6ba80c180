"""Environments, bots and matches in other processes, and copied in mid-battle."""

import copy
import multiprocessing
import pickle

import numpy as np
import pytest

from hexwar_agents import Bot, make_vec_env, match
from tests.episodes import episode, finish, make, make_vec
from tests.playing import legal, same


def results(env, bot):
    """Of a battle under way, of threads, and of a network: each holds something that no process shares."""
    envs = make_vec(4, "duel", threads=2, opponent=bot)
    envs.reset(seed=0)
    steps = [envs.step(np.zeros(4, int))[:3] for _ in range(10)]
    return finish(env, env.battle.observe()), steps, match(bot, "rusher", "duel", 4, cores=2).to_dict()


@pytest.mark.parametrize("method", sorted({"fork", "spawn"} & set(multiprocessing.get_all_start_methods())))
def test_a_worker_gets_the_results_of_its_parent(method, bot_file):
    env = make("duel", opponent=(bot := Bot(bot_file)))
    episode(env, 1)
    env.reset(seed=2)
    expected = results(copy.deepcopy(env), bot)
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert same(pool.apply(results, (env, bot)), expected)
    assert multiprocessing.active_children() == []


@pytest.mark.parametrize("copier", [copy.deepcopy, lambda envs: pickle.loads(pickle.dumps(envs))])
def test_a_copy_of_the_sb3_environment_made_in_mid_battle_plays_on_identically(copier, bot_file):
    def play(envs, steps):
        rng = np.random.default_rng(0)
        return [envs.step(legal(rng, np.stack(envs.env_method("action_masks"))))[:3] for _ in range(steps)]

    envs = make_vec_env(2, scenario="duel", opponent=["random", Bot(bot_file)])
    envs.reset()
    play(envs, 10)
    assert same(play(copier(envs), 150), play(envs, 150))
