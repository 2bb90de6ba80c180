"""Self-play with an agent for each unit. They share one policy, and a critic that sees the whole state."""

import sys

import numpy as np
import torch
from torch import nn

import hexwar_env
from hexwar_agents import export_bot, match

SCENARIO, BATTLES, DISCOUNT = "skirmish", 4, 0.9
updates = int(sys.argv[1]) if len(sys.argv) > 1 else 20


class Actor(nn.Module):
    """Weights on an option's features, which depend on the kind of decision and the state of the battle."""

    def __init__(self, features):
        super().__init__()
        self.weights = nn.Linear(len(features["battle"]), len(features["options"]))

    def forward(self, battle, units, abilities, options, owners):
        return (self.weights(battle)[owners] * options).sum(1)


def play(seed):
    """One battle. For each decision: the log-probability of its action, the state, and the side's return."""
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
        to_come = 0.0
        for (log_prob, state), reward in zip(made[::-1], paid[::-1], strict=True):
            to_come = reward + DISCOUNT * to_come
            yield log_prob, state, to_come


torch.manual_seed(0)
torch.set_num_threads(1)
env = hexwar_env.aec_env(scenario=SCENARIO, agents="units", options="compact", gamma=DISCOUNT)
actor = Actor(env.features)
critic = nn.Sequential(nn.Linear(env.state_space.shape[0], 64), nn.Tanh(), nn.Linear(64, 1))
optimiser = torch.optim.Adam([{"params": actor.parameters(), "lr": 0.1}, {"params": critic.parameters()}])

for update in range(updates):
    decisions = [decision for n in range(BATTLES) for decision in play(update * BATTLES + n)]
    log_probs, states, returns = zip(*decisions, strict=True)
    advantages = torch.tensor(returns) - critic(torch.as_tensor(np.stack(states)))[:, 0]
    optimiser.zero_grad()
    (advantages.square().mean() - (torch.stack(log_probs) * advantages.detach()).mean()).backward()
    optimiser.step()

result = match(export_bot(actor, "central_critic.onnx", scenario=SCENARIO), "random", scenario=SCENARIO)
print(result)
