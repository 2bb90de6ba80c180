"""A policy gradient in plain torch on `gym.make_vec`, with no Stable-Baselines3. It ends as an ONNX bot."""

import sys

import gymnasium as gym
import numpy as np
import torch
from torch import nn

from hexwar_agents import export_bot, legal_rows, match

BATTLES, HORIZON, DISCOUNT = 256, 32, 0.9
updates = int(sys.argv[1]) if len(sys.argv) > 1 else 100


class Scorer(nn.Module):
    """Weights on an option's features, which depend on the kind of decision and the state of the battle."""

    def __init__(self, features):
        super().__init__()
        self.weights = nn.Linear(len(features["battle"]), len(features["options"]))

    def forward(self, battle, units, abilities, options, owners):
        return (self.weights(battle)[owners] * options).sum(1)


torch.manual_seed(0)
torch.set_num_threads(1)
# In the default mode, the step after a battle's end only resets it, and would have to be left out.
envs = gym.make_vec(
    "hexwar_env:HexWar-v0",
    num_envs=BATTLES,
    scenario="duel",
    opponent="random",
    gamma=DISCOUNT,
    autoreset_mode="SameStep",
)
scorer = Scorer(envs.unwrapped.features)
optimiser = torch.optim.Adam(scorer.parameters(), lr=0.1)
observations, _ = envs.reset(seed=0)

for _ in range(updates):
    log_probs, rewards, ends = [], [], []
    for _ in range(HORIZON):
        inputs, actions = legal_rows(observations)
        logits = torch.full(observations["action_mask"].shape, -1e8)
        logits[inputs["owners"], actions] = scorer(
            **{key: torch.as_tensor(rows) for key, rows in inputs.items()}
        )
        choice = torch.distributions.Categorical(logits=logits, validate_args=False)
        chosen = choice.sample()
        observations, reward, ended, _, _ = envs.step(chosen.numpy())
        log_probs.append(choice.log_prob(chosen))
        rewards.append(reward)
        ends.append(ended)
    returns = np.zeros((HORIZON + 1, BATTLES), np.float32)
    for step in reversed(range(HORIZON)):
        returns[step] = rewards[step] + DISCOUNT * returns[step + 1] * ~ends[step]
    advantages = torch.as_tensor(returns[:-1] - returns[:-1].mean())
    optimiser.zero_grad()
    (-(torch.stack(log_probs) * advantages).mean()).backward()
    optimiser.step()

bot = export_bot(scorer, "plain_torch.onnx", scenario="duel")
result = match(bot, "random", scenario="duel")
print(result)
