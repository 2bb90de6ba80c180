"""TorchRL's three wrappers take the environments, and its example learns. `make torchrl` runs this."""

import runpy
from pathlib import Path

import gymnasium as gym
import torch
from torchrl.envs import GymEnv, GymWrapper, PettingZooWrapper, check_env_specs

import hexwar_env

LONGER_THAN_A_DUEL = 600


def masked(tensordict):
    mask = tensordict["action_mask"]
    tensordict["action"] = (torch.rand(mask.shape) * mask).argmax(-1)
    return tensordict


for keywords in ({}, {"observation": "raw", "pointers": True, "board": True}):
    keywords["scenario"] = "duel"
    single = GymEnv("HexWar-v0", categorical_action_encoding=True, **keywords)
    vectors = gym.make_vec("HexWar-v0", 4, autoreset_mode="Disabled", **keywords)
    for env in single, GymWrapper(vectors, categorical_action_encoding=True):
        check_env_specs(env)
        steps = env.rollout(LONGER_THAN_A_DUEL, masked, break_when_any_done=False)
        ends = steps["next", "terminated"]
        assert ends.any()
        assert steps["next", "reward"][ends].abs().sum() > 0 == steps["next", "reward"][~ends].abs().sum()

    for agents in "sides", "units":
        aec = hexwar_env.aec_env(agents=agents, illegal="raise", **keywords)
        env = PettingZooWrapper(aec, use_mask=True)
        check_env_specs(env)
        last = env.rollout(LONGER_THAN_A_DUEL)["next"][-1]
        assert last["done"]
        assert sum(last[agent, "reward"] for agent in aec.possible_agents) == 0

example = runpy.run_path(str(Path(__file__).parents[2] / "docs/examples/with_torchrl.py"))
assert example["result"].low > 0.6
