"""Playing and checking the PettingZoo environment."""

import importlib
import warnings

import numpy as np
from pettingzoo.test import api_test, seed_test

from hexwar_env import aec_env
from tests.playing import legal

STATE_TESTS = importlib.import_module("pettingzoo.test.state_test")  # a function has the module's name


def turns(env):
    """Plays at random to the end, yielding each player and what `last` gives it."""
    rng = np.random.default_rng(0)
    for player in env.agent_iter():
        observed, _, ended, *_ = last = env.last()
        yield player, *last
        env.step(None if ended else legal(rng, observed["action_mask"]))


def passes_pettingzoos_tests(**keywords):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # advice against observations that are dicts
        api_test(aec_env(**keywords), num_cycles=100)
        seed_test(lambda: aec_env(**keywords), num_cycles=50)
        STATE_TESTS.test_state_space(aec_env(**keywords))
        STATE_TESTS.test_state(aec_env(**keywords), num_cycles=10)
