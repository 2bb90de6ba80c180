"""Tianshou's collector takes `aec_env` as it is, and its example learns. `make tianshou` runs this."""

import runpy
from functools import partial
from pathlib import Path

from tianshou.algorithm import MARLRandomDiscreteMaskedOffPolicyAlgorithm, MultiAgentOffPolicyAlgorithm
from tianshou.data import Collector, VectorReplayBuffer
from tianshou.env import DummyVectorEnv, PettingZooEnv, SubprocVectorEnv

import hexwar_env


def make(**keywords):
    return PettingZooEnv(hexwar_env.aec_env(scenario="duel", illegal="raise", **keywords))


if __name__ == "__main__":
    for vector, keywords in [
        (DummyVectorEnv, {}),
        (SubprocVectorEnv, {"agents": "units", "observation": "raw", "pointers": True}),
    ]:
        one, envs = make(**keywords), vector([partial(make, **keywords)] * 2)
        random = [MARLRandomDiscreteMaskedOffPolicyAlgorithm(one.action_space) for _ in one.agents]
        players, buffer = (
            MultiAgentOffPolicyAlgorithm(algorithms=random, env=one),
            VectorReplayBuffer(4000, 2),
        )
        returns = Collector(players, envs, buffer).collect(n_episode=8, reset_before_collect=True).returns
        envs.close()
        assert returns.any()
        assert not returns.sum(axis=1).any()
        assert set(buffer.obs.obs.get_keys()) == one.observation_space.keys() - {"action_mask"}

    example = runpy.run_path(str(Path(__file__).parents[2] / "docs/examples/with_tianshou.py"))
    assert example["result"].low > 0.6
