"""The network: it reads the units as a set, and gives each legal option a logit.

`hexwar_env.engine.network` computes the same in the engine, and has the gains that both use.
"""

from collections.abc import Mapping

import torch
from torch import Tensor, nn

from hexwar_agents.agents.legal_rows import Arrays
from hexwar_env.core.shared_columns import UnitRow
from hexwar_env.engine.network import (
    ABILITY_SHARE,
    ACTING,
    CLOSE_UP,
    DISTANCE,
    ENEMY,
    NEAREST,
    NORM_TINY,
    OPTION_GAIN,
    OPTION_KNEE,
    SITUATION_GAIN,
    TINY,
    UNIT_GAIN,
)

PRESENT = list(UnitRow.columns).index("present")  # every ruleset's rows begin with the shared columns


class Reader(nn.Module):
    """Sums up a battle: the unit that decides, its abilities, both armies, and the nearest enemies."""

    def __init__(self, columns: Mapping[str, int], width: int, outputs: int) -> None:
        super().__init__()
        self.unit = nn.Linear(columns["units"], width // 2)
        self.ability = nn.Linear(columns["abilities"], width // 4)
        inputs = 2 * columns["battle"] + columns["units"] + 3 * (width // 2) + width // 4
        self.whole = nn.Linear(inputs, outputs)

    def forward(self, plain: Tensor, units: Tensor, abilities: Tensor, pools: Tensor) -> Tensor:
        """It takes what `_prepared` gives."""
        armies = pools @ _embedded(self.unit, units, UNIT_GAIN)  # (battles, 3, width / 2)
        kit = _embedded(self.ability, abilities).sum(1) * ABILITY_SHARE
        summary: Tensor = self.whole(torch.cat([plain, armies.flatten(1), kit], 1))
        return summary.relu_()


def _embedded(layer: nn.Linear, rows: Tensor, gain: float = 1) -> Tensor:
    """The bias is added to the weights of the first column, `present`, so that padding rows stay 0."""
    bias = nn.functional.pad(layer.bias[:, None], (0, layer.in_features - 1))
    return nn.functional.linear(rows, gain * layer.weight + bias).relu_()


def _prepared(battle: Tensor, units: Tensor, abilities: Tensor) -> tuple[Tensor, ...]:
    """The part of reading a battle that has no weights."""
    pools = pools_of(units)
    actor = UNIT_GAIN * (pools[:, :1] @ units).flatten(1)
    return torch.cat([battle, torch.tanh(CLOSE_UP * battle), actor], 1), units, abilities, pools[:, 1:]


def pools_of(units: Tensor) -> Tensor:
    """(battles, 4, units): each unit's weight as the actor, a friend, an enemy and a near enemy."""
    present, enemy = units[:, :, PRESENT], units[:, :, ENEMY]
    share = 2 / (present.sum(1, keepdim=True) + TINY)
    nearness = enemy / (units[:, :, DISTANCE] + NEAREST) ** 3
    nearness = nearness / (nearness.sum(1, keepdim=True) + TINY)
    return torch.stack([units[:, :, ACTING], (present - enemy) * share, enemy * share, nearness], 1)


class OptionNetwork(nn.Module):
    """No weight depends on the size of the map, of an army, or of the action space."""

    def __init__(self, columns: Mapping[str, int], width: int = 64) -> None:
        """`columns` is how many each table of the observation has."""
        super().__init__()
        self.columns, self.width = columns, width
        # The critic reads for itself: its gradients are far steadier than PPO's, and would drag the policy.
        self.reader, self.critic = Reader(columns, width, width), Reader(columns, width, width)
        self.value = nn.Sequential(
            nn.Linear(width, width // 2), nn.ReLU(), nn.Linear(width // 2, 1), nn.Tanh()
        )
        self.option_weights = nn.Linear(width, columns["options"])
        self.option_bias = nn.Linear(width, width)
        self.option = nn.Linear(columns["options"], width, bias=False)
        self.blend = nn.Linear(width, width // 2)
        self.logit = nn.Linear(width // 2, 1, bias=False)
        for layer in (*self.reader.children(), *self.critic.children(), self.blend):
            nn.init.orthogonal_(layer.get_parameter("weight"), 2**0.5)
        for start_small in (*self.option_weights.parameters(), self.logit.weight):
            start_small.data *= 0.1
        self.sharpness = nn.Buffer(torch.ones(1))  # scales the logits; set, not learned

    def forward(
        self, battle: Tensor, units: Tensor, abilities: Tensor, options: Tensor, owners: Tensor
    ) -> tuple[Tensor, Tensor]:
        """A logit for each row of `options`, and a value for each battle. See `legal_rows`."""
        return self.logits(battle, units, abilities, options, owners), self.values(battle, units, abilities)

    def arrays(self) -> Arrays:
        """A copy of its weights, as `hexwar_env.Network` takes them."""
        return {name: tensor.numpy(force=True).copy() for name, tensor in self.state_dict().items()}

    def values(self, battle: Tensor, units: Tensor, abilities: Tensor) -> Tensor:
        """The expected outcome, from −1 to 1, for the side that decides."""
        values: Tensor = self.value(self.critic(*_prepared(battle, units, abilities)))
        return values.squeeze(1)

    def logits(
        self, battle: Tensor, units: Tensor, abilities: Tensor, options: Tensor, owners: Tensor
    ) -> Tensor:
        situation = self.reader(*_prepared(battle, units, abilities))
        # Left to grow in cloning, it would make each small step of PPO a large change of play.
        situation = SITUATION_GAIN * nn.functional.layer_norm(situation, situation.shape[1:], eps=NORM_TINY)
        options = options / options.abs().add_(OPTION_KNEE).mul_(1 / (OPTION_GAIN * OPTION_KNEE))
        # A scripted tactic is weights on the features: here the situation sets those weights.
        linear = (options * self.option_weights(situation).index_select(0, owners)).sum(1)
        hidden = self.option(options).add_(self.option_bias(situation).index_select(0, owners)).relu_()
        logits: Tensor = linear + self.logit(self.blend(hidden).relu_()).squeeze(1)
        return self.sharpness * logits
