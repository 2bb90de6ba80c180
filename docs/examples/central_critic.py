"""Self-play with an agent for each unit. They share one policy, and a critic that sees through the fog."""

import sys

import numpy as np
import torch
from torch import nn

import hexwar_env
from hexwar_agents import export_bot, match

SCENARIO, BATTLES, DISCOUNT, TRACE = "ambush", 8, 0.99, 0.8
updates = int(sys.argv[1]) if len(sys.argv) > 1 else 20


class Actor(nn.Module):
    """Weights on an option's features, which depend on the kind of decision and the state of the battle."""

    def __init__(self, features):
        super().__init__()
        self.weights = nn.Linear(len(features["battle"]), len(features["options"]))

    def forward(self, battle, units, abilities, options, owners):
        return (self.weights(battle)[owners] * options).sum(1)


def advantages_of(rewards, values):
    """By GAE."""
    advantages, later = [0.0], 0.0
    for reward, value in zip(rewards[::-1], values[::-1], strict=True):
        advantages.append(reward + DISCOUNT * (later + TRACE * advantages[-1]) - value)
        later = value
    return torch.tensor(advantages[:0:-1])


def play(seed):
    """One battle. For each side: the log-probabilities, values and advantages of its decisions."""
    env.reset(seed=seed)
    turns, rewards = ([], []), ([], [])  # by side
    for _ in env.agent_iter():
        observation, _, terminated, _, info = env.last()
        if terminated:
            break
        inputs = {
            key: torch.as_tensor(observation[key]) for key in ("units", "abilities", "options", "owners")
        }
        log_probs = actor(torch.as_tensor(observation["battle"])[None], **inputs).log_softmax(0)
        row = torch.multinomial(log_probs.detach().exp(), 1).item()
        turns[info["side"]].append((log_probs[row], env.state()))
        rewards[info["side"]].append(0.0)
        env.step(observation["actions"][row])
        for side, paid in enumerate(rewards):
            if paid:  # all of a side's agents get the same reward, so any one will do
                paid[-1] += env.rewards[f"player_{side}_unit_0"]
    for made, paid in zip(turns, rewards, strict=True):
        log_probs, states = zip(*made, strict=True)
        values = critic(torch.as_tensor(np.stack(states)))[:, 0]
        yield torch.stack(log_probs), values, advantages_of(paid, values.tolist())


torch.manual_seed(0)
torch.set_num_threads(1)
env = hexwar_env.aec_env(scenario=SCENARIO, agents="units", options="compact", gamma=DISCOUNT)
actor = Actor(env.features)
critic = nn.Sequential(nn.Linear(env.state_space.shape[0], 64), nn.Tanh(), nn.Linear(64, 1))
nn.init.zeros_(critic[-1].weight)  # or its noise drowns the first rewards
optimiser = torch.optim.Adam([{"params": actor.parameters(), "lr": 0.1}, {"params": critic.parameters()}])

for update in range(updates):
    sides = [side for n in range(BATTLES) for side in play(update * BATTLES + n)]
    log_probs, values, advantages = map(torch.cat, zip(*sides, strict=True))
    errors = values - (values.detach() + advantages)
    optimiser.zero_grad()
    (errors.square().mean() - (log_probs * (advantages - advantages.mean())).mean()).backward()
    optimiser.step()

result = match(export_bot(actor, "central_critic.onnx", scenario=SCENARIO), "random", scenario=SCENARIO)
print(result)
