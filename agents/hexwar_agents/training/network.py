"""The network: it reads the units as a set, and gives each legal option a logit."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn

from hexwar_env.core.rows import AbilityRow, UnitRow

# Every ruleset's rows begin with the shared columns.
PRESENT, ENEMY, ACTING, DISTANCE = map(
    list(UnitRow.columns).index, ("present", "enemy", "acting", "distance")
)
ABILITY_PRESENT = list(AbilityRow.columns).index("present")
OPTION_GAIN = 4.0  # options often differ by a tenth or less
TINY = 1e-6


class OptionNetwork(nn.Module):
    """No weight depends on the size of the map, of an army, or of the action space."""

    def __init__(self, columns: Mapping[str, int], width: int = 64) -> None:
        """`columns` is how many each table of the observation has."""
        super().__init__()
        half, quarter, features = width // 2, width // 4, columns["options"]
        self.unit = nn.Linear(columns["units"], half)
        self.ability = nn.Linear(columns["abilities"], quarter)
        self.situation = nn.Linear(columns["battle"] + columns["units"] + 3 * half + quarter, 2 * width)
        self.judge = nn.Linear(2 * width, half)
        self.value = nn.Linear(half, 1)
        self.taste = nn.Linear(2 * width, features)
        self.mood = nn.Linear(2 * width, width)
        self.option = nn.Linear(features, width, bias=False)
        self.blend = nn.Linear(width, half)
        self.logit = nn.Linear(half, 1, bias=False)
        for layer in (self.unit, self.ability, self.situation, self.judge, self.blend):
            nn.init.orthogonal_(layer.weight, 2**0.5)
        for start_small in (*self.taste.parameters(), self.logit.weight, self.value.weight):
            start_small.data *= 0.1
        self.sharpness = nn.Buffer(torch.ones(1))  # scales the logits; set, not learned

    def forward(
        self, battle: Tensor, units: Tensor, abilities: Tensor, options: Tensor, owners: Tensor
    ) -> tuple[Tensor, Tensor]:
        """A logit for each row of `options`, and a value for each battle. See `legal_rows`."""
        situation = self._read(battle, units, abilities)
        options = OPTION_GAIN * options
        # A scripted tactic is weights on the features: here the situation sets those weights.
        linear = (options * self.taste(situation).index_select(0, owners)).sum(1)
        hidden = torch.relu(self.option(options) + self.mood(situation).index_select(0, owners))
        logits = linear + self.logit(torch.relu(self.blend(hidden))).squeeze(1)
        return self.sharpness * logits, self.value(torch.relu(self.judge(situation))).squeeze(1)

    def _read(self, battle: Tensor, units: Tensor, abilities: Tensor) -> Tensor:
        present, enemy = units[:, :, PRESENT], units[:, :, ENEMY]  # (battles, units)
        share = 2 / (present.sum(1, keepdim=True) + TINY)
        nearness = enemy / (units[:, :, DISTANCE] + 0.1) ** 3
        pools = [(present - enemy) * share, enemy * share, nearness / (nearness.sum(1, keepdim=True) + TINY)]
        armies = torch.stack(pools, 1) @ torch.relu(self.unit(units))  # (battles, 3, half)
        acting = (units * units[:, :, ACTING, None]).sum(1)
        kit = (torch.relu(self.ability(abilities)) * (abilities[:, :, ABILITY_PRESENT, None] / 4)).sum(1)
        return torch.relu(self.situation(torch.cat([battle, acting, armies.flatten(1), kit], 1)))
