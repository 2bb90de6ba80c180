"""Tianshou's dueling DQN on `aec_env`, with masks, against a random player. `make tianshou` runs this."""

import numpy as np
import torch
from tianshou import algorithm, data, env, trainer
from tianshou.algorithm.modelfree.dqn import DiscreteQLearningPolicy
from tianshou.algorithm.optim import AdamOptimizerFactory

from hexwar_agents import ModelAgent, match
from hexwar_env import aec_env


class Scorer(torch.nn.Module):
    def forward(self, observations, state=None, info=None):
        battle, options = (torch.as_tensor(observations[key]) for key in ("battle", "options"))
        gains, legal = options @ self.weights.options, options.any(2).sum(1).clamp(min=1)
        return (battle @ self.weights.battle - gains.sum(1) / legal)[:, None] + gains, state


def make():
    return env.PettingZooEnv(aec_env(scenario="duel", gamma=0.95, illegal="raise"))


one, envs = make(), env.DummyVectorEnv([make] * 32)
envs.seed(0), np.random.seed(0)
scorer = Scorer()
scorer.weights = torch.nn.ParameterDict({key: torch.zeros(len(of)) for key, of in one.env.features.items()})
policy = DiscreteQLearningPolicy(model=scorer, action_space=one.action_space, eps_training=0.5)
adam = AdamOptimizerFactory(0.002)
learner = algorithm.DQN(policy=policy, optim=adam, gamma=0.95, n_step_return_horizon=16)
random = algorithm.MARLRandomDiscreteMaskedOffPolicyAlgorithm(one.action_space)
players = algorithm.MultiAgentOffPolicyAlgorithm(algorithms=[learner, random], env=one)
collector = data.Collector(players, envs, data.VectorReplayBuffer(16_000, 32), exploration_noise=True)
plan = {"max_epochs": 1, "epoch_num_steps": 20_000, "update_step_num_gradient_steps_per_sample": 0.02}
players.run_training(trainer.OffPolicyTrainerParams(training_collector=collector, batch_size=256, **plan))
print(result := match(ModelAgent(scorer), "random", scenario="duel", games=400))
