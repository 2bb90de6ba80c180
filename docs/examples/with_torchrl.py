"""TorchRL's PPO on `gym.make_vec`, with masks. `make torchrl` runs this."""

import gymnasium as gym
import torch
from tensordict.nn import TensorDictModule
from torchrl import envs, modules, objectives

from hexwar_agents import ModelAgent, match


class Scorer(torch.nn.Linear):
    def forward(self, battle, units, abilities, options, owners=None):
        return super().forward(options)[..., 0]


torch.manual_seed(0)
keywords = {"scenario": "duel", "opponent": "random", "gamma": 0.9, "autoreset_mode": "Disabled"}
env = envs.GymWrapper(gym.make_vec("HexWar-v0", 64, **keywords), categorical_action_encoding=True)
env.set_seed(0)
scorer = Scorer(env.observation_spec["options"].shape[-1], 1)
actor = modules.ProbabilisticActor(
    TensorDictModule(scorer, ["battle", "units", "abilities", "options"], ["logits"]),
    in_keys={"logits": "logits", "mask": "action_mask"},
    distribution_class=lambda logits, mask: modules.MaskedCategorical(logits, mask=mask.bool()),
    default_interaction_type="random",
    return_log_prob=True,
)
critic = modules.ValueOperator(torch.nn.Linear(env.observation_spec["battle"].shape[-1], 1), ["battle"])
advantage = objectives.value.GAE(gamma=0.9, lmbda=0.9, value_network=critic, average_gae=True)
loss = objectives.ClipPPOLoss(actor, critic)
optimiser = torch.optim.Adam(loss.parameters(), 0.05)
for _ in range(12):
    with torch.no_grad():
        steps = advantage(env.rollout(128, actor, break_when_any_done=False)).reshape(-1)
    for minibatch in steps[torch.randperm(len(steps))].split(1024):
        optimiser.zero_grad()
        loss(minibatch).select("loss_objective", "loss_critic", "loss_entropy").sum(reduce=True).backward()
        optimiser.step()
print(result := match(ModelAgent(scorer), "random", scenario="duel", games=400))
