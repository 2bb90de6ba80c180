"""A recurrent network, a loss and a callback, as a user would write them."""

import torch
from torch import nn


class Recurrent(nn.Module):
    """A GRU sums up the battle so far. It is shown the legal options only, so it needs no mask."""

    def __init__(self, columns, width):
        super().__init__()
        self.memory_size = width
        self.unit = nn.Sequential(nn.Linear(columns["units"], width), nn.ReLU())
        self.cell = nn.GRUCell(columns["battle"] + width, width)
        self.situation, self.option = nn.Linear(width, width), nn.Linear(columns["options"], width)
        self.logit = nn.Sequential(
            nn.ReLU(), nn.Linear(width, width // 2), nn.ReLU(), nn.Linear(width // 2, 1)
        )
        self.value = nn.Sequential(nn.Linear(width, 1), nn.Tanh())

    def forward(self, battle, units, abilities, options, owners, memory):
        present = units[:, :, :1]  # rows past the last unit are 0
        armies = (self.unit(units) * present).sum(1) / present.sum(1).clamp(min=1)
        memory = self.cell(torch.cat([battle, armies], 1), memory)
        logits = self.logit(self.option(options) + self.situation(memory)[owners])
        return logits[:, 0], self.value(memory)[:, 0], memory


def penalised(batch):
    """PPO with a penalty on the KL divergence, in place of the clip."""
    log_ratio = batch.log_probs - batch.old_log_probs
    kl = (log_ratio.exp() - 1 - log_ratio).mean()
    advantages = (batch.advantages - batch.advantages.mean()) / (batch.advantages.std() + 1e-8)
    value_loss = nn.functional.mse_loss(batch.values, batch.returns)
    batch.log(kl=kl, value_loss=value_loss)
    gain = (log_ratio.exp() * advantages).mean() + batch.ppo.ent_coef * batch.entropy.mean()
    return 0.1 * kl + batch.ppo.vf_coef * value_loss - gain


def log_size(update):
    update.metrics["weight_norm"] = nn.utils.get_total_norm(list(update.network.parameters())).item()
