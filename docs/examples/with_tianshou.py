"""Tianshou's DQN on `aec_env`, with masks, against a random player. `make tianshou` runs this."""

import numpy as np
import torch
from tianshou import algorithm, data, env, trainer
from tianshou.algorithm.modelfree.dqn import DiscreteQLearningPolicy
from tianshou.algorithm.optim import AdamOptimizerFactory

from hexwar_agents import ModelAgent, match
from hexwar_env import aec_env


class Scorer(torch.nn.Linear):
    """From the battle's row: what the position is worth, and a weight on each feature of an option."""

    def forward(self, observations, state=None, info=None):
        weights = super().forward(torch.as_tensor(observations["battle"]))[:, None]
        return weights[..., 0] + (weights[..., 1:] * torch.as_tensor(observations["options"])).sum(2), state


def make():
    return env.PettingZooEnv(aec_env(scenario="duel", gamma=0.9, illegal="raise"))


one, envs = make(), env.DummyVectorEnv([make] * 32)
envs.seed(0), np.random.seed(0)
scorer = Scorer(len(one.env.features["battle"]), 1 + len(one.env.features["options"]))
for weights in scorer.parameters():
    weights.data.zero_()
policy = DiscreteQLearningPolicy(model=scorer, action_space=one.action_space, eps_training=0.3)
learner = algorithm.DQN(policy=policy, optim=AdamOptimizerFactory(0.01), gamma=0.9, n_step_return_horizon=8)
random = algorithm.MARLRandomDiscreteMaskedOffPolicyAlgorithm(one.action_space)
players = algorithm.MultiAgentOffPolicyAlgorithm(algorithms=[learner, random], env=one)
collector = data.Collector(players, envs, data.VectorReplayBuffer(16_000, 32), exploration_noise=True)
plan = {"max_epochs": 1, "epoch_num_steps": 20_000, "update_step_num_gradient_steps_per_sample": 0.02}
players.run_training(trainer.OffPolicyTrainerParams(training_collector=collector, batch_size=256, **plan))
print(result := match(ModelAgent(scorer), "random", scenario="duel", games=400))
