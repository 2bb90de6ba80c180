"""Makes environments, and plays their episodes."""

import gymnasium as gym
import numpy as np

from tests.playing import legal, sample

FORMS = ("flat", "structured", "multi")


def make(scenario=None, **keywords):
    return gym.make("HexWar-v0", scenario=scenario or sample("mech"), **keywords).unwrapped


def make_vec(count, scenario=None, **keywords):
    return gym.make_vec("HexWar-v0", num_envs=count, scenario=scenario or sample("mech"), **keywords)


def finish(env, observed, choose=None):
    """The results of every step to the end, by default of random legal flat actions."""
    rng, steps = np.random.default_rng(0), []
    while not (steps and steps[-1][2]):
        steps.append(env.step((choose or (lambda mask: legal(rng, mask)))(observed["action_mask"])))
        observed = steps[-1][0]
    return steps


def episode(env, seed=None, choose=None):
    """The result of `reset`, then of each step."""
    first = env.reset(seed=seed)
    return [first, *finish(env, first[0], choose)]


class Recorder:
    """An agent that plays the last legal action, and keeps the battles that it was handed."""

    def __init__(self):
        self.battles = []

    def act(self, battle):
        self.battles.append(battle)
        return battle.legal_actions()[-1]
