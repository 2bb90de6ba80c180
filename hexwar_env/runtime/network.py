"""The weights of HexWar's own network, laid out for the engine."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hexwar_env.compiler.lanes import LANES
from hexwar_env.compiler.records import CACHE_LINE, column_set
from hexwar_env.engine import network as engine
from hexwar_env.engine.waiting import MAX_COLUMNS

Floats: TypeAlias = NDArray[np.float32]
Features: TypeAlias = Mapping[str, Sequence[str]]

# Layers that release 0.1's files know by other names.
STORED_NAMES = {"taste": "option_weights", "mood": "option_bias"}


def renamed(weights: Mapping[str, Any]) -> dict[str, Any]:
    """With today's name for each layer."""
    return {
        ".".join(STORED_NAMES.get(part, part) for part in name.split(".")): x for name, x in weights.items()
    }


def shapes_of(features: Features, width: int) -> dict[str, tuple[int, ...]]:
    """Of every tensor of an `OptionNetwork`."""
    battle, units, abilities, options = (
        len(features[key]) for key in ("battle", "units", "abilities", "options")
    )
    half, quarter = width // 2, width // 4
    reader = {"unit": (half, units), "ability": (quarter, abilities)}
    reader["whole"] = width, 2 * battle + units + 3 * half + quarter
    layers = {f"{owner}.{name}": shape for owner in ("reader", "critic") for name, shape in reader.items()}
    layers |= {"value.0": (half, width), "value.2": (1, half), "blend": (half, width)}
    layers |= {"option_weights": (options, width), "option_bias": (width, width)}
    shapes: dict[str, tuple[int, ...]] = {f"{name}.weight": shape for name, shape in layers.items()}
    shapes |= {f"{name}.bias": shape[:1] for name, shape in layers.items()}
    return shapes | {"option.weight": (width, options), "logit.weight": (1, half), "sharpness": (1,)}


def fits(weights: Mapping[str, Floats], features: Features, offered: Features) -> bool:
    """Whether these can be an `OptionNetwork`'s, reading `features`, of a size that the engine runs."""
    width = len(weights["option.weight"]) if weights.get("option.weight", np.zeros(())).ndim else 0
    return (
        4 <= width <= engine.MAX_WIDTH
        and max(map(len, offered.values())) <= MAX_COLUMNS
        and all(
            name in weights and weights[name].shape == s for name, s in shapes_of(features, width).items()
        )
    )


def _padded(array: Floats, axis: int) -> Floats:
    """With zeros, up to whole lanes."""
    shape = list(array.shape)
    shape[axis] = -shape[axis] % LANES
    return np.concatenate([array, np.zeros(shape, np.float32)], axis)


class PackedNetwork:
    """It reads whole rows of today's columns, with weight 0 for any that it was not trained on."""

    numbers: Floats

    def __init__(self, weights: Mapping[str, Floats], features: Features, offered: Features) -> None:
        """The weights must `fit`, and all their `features` be `offered`."""
        self._weights, self._features, self._offered = weights, features, offered
        self.columns = [column_set(offered[key], features[key]) for key in ("battle", "options")]
        self._parts: list[Floats] = []
        self.records = engine.Network.zeros(1)
        network, width = self.records[0], len(weights["option.weight"])
        network.width = width
        for key, field in zip(offered, ("battle", "unit", "ability", "option"), strict=True):
            network[f"{field}_columns"] = len(offered[key])
        self._add_reader(network.reader, "reader", width)
        self._add_reader(network.critic, "critic", width)
        self._add_scoring(network)
        self._add(network.value_hidden, weights["value.0.weight"], weights["value.0.bias"])
        self._add(network.value, weights["value.2.weight"], weights["value.2.bias"])
        self._keep(self._parts)
        del self._parts, self._weights

    def _widened(self, key: str, weight: Floats) -> Floats:
        """Along its last axis."""
        wide = np.zeros((*weight.shape[:-1], len(self._offered[key])), np.float32)
        wide[..., [self._offered[key].index(column) for column in self._features[key]]] = weight
        return wide

    def _add(self, layer: Any, weight: NDArray[Any], bias: Floats) -> None:
        weight = np.trim_zeros(weight, "b", axis=1) if weight.any() else weight
        rows = _padded(np.column_stack([bias, weight]).astype(np.float32), 0)
        layer.start, layer.inputs, layer.outputs = sum(map(len, self._parts)), weight.shape[1], len(rows)
        self._parts.append(rows.reshape(-1, LANES, rows.shape[1]).swapaxes(1, 2).ravel())

    def _add_reader(self, reader: Any, name: str, width: int) -> None:
        weights, battle, units = self._weights, len(self._features["battle"]), len(self._features["units"])
        unit = engine.UNIT_GAIN * self._widened("units", weights[f"{name}.unit.weight"])
        self._add(reader.unit, unit, weights[f"{name}.unit.bias"])
        ability = self._widened("abilities", weights[f"{name}.ability.weight"])
        self._add(reader.ability, ability, weights[f"{name}.ability.bias"])
        ends = np.cumsum([battle, battle, units, *[width // 2] * 3])
        plain, close_up, actor, *pools = np.split(weights[f"{name}.whole.weight"], ends, axis=1)
        whole = [self._widened("battle", plain), self._widened("battle", close_up)]
        whole += [engine.UNIT_GAIN * self._widened("units", actor), *(_padded(pool, 1) for pool in pools)]
        self._add(reader.whole, np.hstack(whole), weights[f"{name}.whole.bias"])

    def _add_scoring(self, network: Any) -> None:
        weights, sharpness = self._weights, self._weights["sharpness"]
        for_bias = np.column_stack([weights["option_bias.bias"], weights["option_bias.weight"]])
        for_weights = np.column_stack([weights["option_weights.bias"], weights["option_weights.weight"]])
        heads = np.vstack([_padded(for_bias, 0), sharpness * self._widened("options", for_weights.T).T])
        self._add(network.heads, engine.SITUATION_GAIN * heads[:, 1:], heads[:, 0])
        option = self._widened("options", weights["option.weight"])
        self._add(network.option, option, np.zeros(len(option), np.float32))
        self._add(network.blend, weights["blend.weight"], weights["blend.bias"])
        network.logit = sum(map(len, self._parts))
        self._parts.append(_padded(sharpness * weights["logit.weight"][0], 0).astype(np.float32))

    def become(self, other: "PackedNetwork") -> None:
        """At the same address, which is how seats know it."""
        self.numbers, self.records.view(np.uint8)[:] = other.numbers, other.records.view(np.uint8)

    def __getstate__(self) -> dict[str, Any]:
        return {"numbers": self.numbers, "records": self.records.tobytes(), "columns": self.columns}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.records = np.frombuffer(bytearray(state["records"]), engine.Network.dtype)
        self.columns = state["columns"]
        self._keep([state["numbers"]])

    def _keep(self, parts: list[Floats]) -> None:
        """End to end, from the start of a cache line."""
        count = sum(map(len, parts))
        spacious = np.zeros(count + LANES, np.float32)
        self.numbers = spacious[-spacious.ctypes.data % CACHE_LINE // 4 :][:count]
        np.concatenate(parts, out=self.numbers)
        self.records["weights"], self.records["weight_count"] = self.numbers.ctypes.data, count
