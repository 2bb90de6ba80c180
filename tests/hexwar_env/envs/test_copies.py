import copy
import pickle

import numpy as np
import pytest

from hexwar_agents import make_vec_env
from hexwar_env import Battle, aec_env
from tests.episodes import make, make_vec
from tests.playing import legal, same


def play_battle(battle):
    for _ in range(12):
        battle.apply(battle.legal_actions()[-1])
    return battle.to_dict()


def play_env(env):
    rng = np.random.default_rng(0)
    if hasattr(env, "agent_selection"):
        return [(env.step(legal(rng, env.action_masks())), env.last()[0]) for _ in range(8)]
    return [env.step(legal(rng, env.action_masks()))[:3] for _ in range(8)]


def reset(env):
    env.reset()
    return env


MAKERS = {
    "single": lambda: make("skirmish", board=True),
    "vector": lambda: make_vec(2, "any-mech", board=True).unwrapped,
    "sb3": lambda: make_vec_env(2, scenario="skirmish"),
    "aec": lambda: aec_env(scenario="skirmish"),
}


@pytest.mark.parametrize("buffer_type", [bytes, bytearray])
@pytest.mark.parametrize("kind", ["battle", *MAKERS])
def test_playing_what_was_unpickled_leaves_shared_buffers_as_they_were(kind, buffer_type):
    stored, play = (Battle("duel", 1), play_battle) if kind == "battle" else (reset(MAKERS[kind]()), play_env)
    buffers = []
    blob = pickle.dumps(stored, 5, buffer_callback=buffers.append)
    store = [buffer_type(buffer.raw()) for buffer in buffers]
    before = [bytes(bytearray(buffer)) for buffer in store]
    twin = pickle.loads(blob, buffers=store)
    assert same(play(twin), play(stored))
    if kind != "battle":
        twin.reset()
    assert store == before


@pytest.mark.parametrize("kind", MAKERS)
def test_copies_of_an_unseeded_environment_play_episodes_of_their_own(kind):
    env = MAKERS[kind]()
    seeds = [reset(each).episodes.batch.seeds.tolist() for each in (copy.deepcopy(env), env)]
    assert set(seeds[0]).isdisjoint(seeds[1])


def test_copies_of_a_seeded_one_play_alike():
    env = make_vec_env(2, scenario="duel", seed=3)
    assert same(copy.deepcopy(env).reset(), env.reset())
