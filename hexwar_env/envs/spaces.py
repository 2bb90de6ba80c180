"""Observation and action spaces, and the translation between their three forms of action."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from hexwar_env.engine.scales import Scales
from hexwar_env.envs.arrays import Objects
from hexwar_env.envs.bounds import bounds_for_form
from hexwar_env.errors import InputError
from hexwar_env.runtime.batch import as_array
from hexwar_env.runtime.observer import Form
from hexwar_env.runtime.outputs import BY_OPTION
from hexwar_env.runtime.tables import Tables

FEATURE_STATE = "battle", "units", "abilities", "board"
OF_OPTIONS = (*BY_OPTION, "pointers", "action_mask")


def observation_space(tables: Tables, form: Form, scales: Scales) -> spaces.Space[Any]:
    bounds, boxes = bounds_for_form(tables, form, scales), dict[str, spaces.Space[Any]]()
    for key, shape in form.shapes(tables).items():
        low, high = bounds[key][..., None, None] if key == "board" else bounds[key]  # whose planes come first
        boxes[key] = spaces.Box(
            np.broadcast_to(low, shape), np.broadcast_to(high, shape), dtype=low.dtype.type
        )
    return spaces.Dict(boxes | {"action_mask": spaces.Box(0, 1, (tables.action_count,), np.int8)})


def flat_state(tables: Mapping[str, NDArray[Any]], sides: ArrayLike) -> NDArray[np.float32]:
    """A row for each battle: the tables of its observation that tell of no option, and then the side."""
    keys = sorted(tables.keys() - OF_OPTIONS) if "map" in tables else FEATURE_STATE
    rows = [tables[key].reshape(np.size(sides), -1) for key in keys if key in tables]
    return np.concatenate([*rows, np.reshape(sides, (-1, 1))], axis=1, dtype=np.float32)


def state_space(observations: Any) -> spaces.Box:
    boxes = {key: box for key, box in observations.items() if key not in OF_OPTIONS}
    low = flat_state({key: box.low for key, box in boxes.items()}, 0)
    high = flat_state({key: box.high for key, box in boxes.items()}, 1)
    return spaces.Box(low[0], high[0])


class ActionForm:
    """`flat` is the heads end to end; `structured` and `multi` have a number for each head."""

    def __init__(self, form: str, tables: Tables) -> None:
        self.form, self.heads = form, tables.heads
        self.starts = np.array([head.start for head in self.heads.values()])
        self.sizes = np.array([head.stop - head.start for head in self.heads.values()])
        self.space: spaces.Space[Any]
        if form == "flat":
            self.space = spaces.Discrete(tables.action_count)
        elif form == "multi":
            self.space = spaces.MultiDiscrete(self.sizes)
        else:
            self.space = spaces.Dict(
                {head: spaces.Discrete(n) for head, n in zip(self.heads, self.sizes, strict=True)}
            )

    def flatten(self, actions: Any, asked: NDArray[Any], batched: bool) -> Any:
        """Flat actions, given the head asked in each battle. The other heads are checked, and not read."""
        if self.form == "flat":
            return actions
        if self.form == "structured":
            if not isinstance(actions, Mapping) or set(actions) != set(self.heads):
                raise InputError(f"a structured action is a mapping with the keys {', '.join(self.heads)}")
            actions = as_array([actions[head] for head in self.heads]).T
        given = as_array(actions) if batched else as_array(actions)[None]
        if given.shape != (len(asked), len(self.heads)) or given.dtype.kind not in "iu":
            raise InputError(
                f"expected a whole number for each of {', '.join(self.heads)}; found {actions!r}"
            )
        if (outside := np.argwhere((given < 0) | (given >= self.sizes))).size:
            row, head = outside[0]
            name, most = list(self.heads)[head], self.sizes[head] - 1
            raise InputError(
                f"the {name} action {given[row, head]} is outside the action space (0 to {most})"
            )
        asked = np.maximum(asked, 0)  # a finished battle asks nothing
        flat = self.starts[asked] + given[np.arange(len(asked)), asked].astype(np.int64)
        return flat if batched else flat[0]

    def masks(self, flat: NDArray[np.int8]) -> NDArray[np.int8]:
        """The heads' masks end to end. A head that is not being asked allows only 0."""
        masks = flat.copy()
        if self.form != "flat":
            masks[..., self.starts] = 1
        return masks

    def for_sampling(self, flat: NDArray[np.int8]) -> Any:
        """What `action_space.sample(mask=...)` takes."""
        if self.form == "flat":
            return flat.copy()
        masks = self.masks(flat)
        by_head = {head: masks[..., options] for head, options in self.heads.items()}
        if self.form == "structured":
            return by_head
        if flat.ndim == 1:
            return tuple(by_head.values())
        return np.fromiter(zip(*by_head.values(), strict=True), object, len(flat)).view(Objects)
