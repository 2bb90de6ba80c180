"""A network that was trained before some columns were added. Their weights are 0, so it plays as it did."""

from collections.abc import Hashable, Mapping, Sequence
from typing import TypeAlias

import torch
from torch import Tensor

from hexwar_agents.agents.legal_rows import TABLES, Arrays
from hexwar_agents.networks.option_network import OptionNetwork

Features: TypeAlias = Mapping[str, Sequence[Hashable]]


def with_columns(weights: Tensor, axis: int, then: Sequence[Hashable], now: Sequence[Hashable]) -> Tensor:
    """`then` names the first entries along the axis. Any after those keep their order."""
    rest = range(weights.shape[axis] - len(then))
    places = {name: place for place, name in enumerate([*now, *rest])}
    shape = [*weights.shape[:axis], len(places), *weights.shape[axis + 1 :]]
    index = torch.tensor([places[name] for name in (*then, *rest)])
    return weights.new_zeros(shape).index_copy(axis, index, weights)


def network_with_columns(weights: Mapping[str, Tensor], then: Features, now: Features) -> dict[str, Tensor]:
    before, after = _layout(then), _layout(now)
    return dict(weights) | {
        name: with_columns(weights[name], axis, columns, after[name][1])
        for name, (axis, columns) in before.items()
    }


def network_from(weights: Arrays, then: Features, now: Features) -> OptionNetwork:
    tensors = network_with_columns({name: torch.tensor(array) for name, array in weights.items()}, then, now)
    network = OptionNetwork({key: len(now[key]) for key in TABLES}, len(tensors["option.weight"]))
    network.load_state_dict({name: tensors[name] for name in network.state_dict()})
    return network


def _layout(features: Features) -> dict[str, tuple[int, Sequence[Hashable]]]:
    """Each of `OptionNetwork`'s weights that meets columns: along which axis, and which."""
    whole = [(n, column) for n, key in enumerate(("battle", "battle", "units")) for column in features[key]]
    inputs = {"unit": features["units"], "ability": features["abilities"], "whole": whole}
    layout: dict[str, tuple[int, Sequence[Hashable]]] = {
        f"{reader}.{layer}.weight": (1, columns)
        for reader in ("reader", "critic")
        for layer, columns in inputs.items()
    }
    options = features["options"]
    return layout | {
        "option.weight": (1, options),
        "option_weights.weight": (0, options),
        "option_weights.bias": (0, options),
    }
