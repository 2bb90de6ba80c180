"""sb3-contrib's MaskablePPO, with its own policy and settings, learns to beat `random` in a duel."""

import sys

from sb3_contrib import MaskablePPO

from hexwar_agents import ModelAgent, make_vec_env, match

steps = int(sys.argv[1]) if len(sys.argv) > 1 else 60_000

env = make_vec_env(num_envs=16, scenario="duel", opponent="random", gamma=0.99)  # PPO's discount
model = MaskablePPO("MultiInputPolicy", env, n_steps=128, batch_size=256, seed=0).learn(steps)
result = match(ModelAgent(model), "random", scenario="duel")
print(result)
