"""Observations whose `options` are only the legal rows, of all the battles end to end."""

from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector.utils import batch_space

from hexwar_env.runtime.batch import Indices
from hexwar_env.runtime.outputs import BY_OPTION, Observations


def compact_space(dense: Any) -> spaces.Space[Any]:
    """Of one battle, whose `owners` are all 0."""
    rows = dense["options"]
    each = {"options": spaces.Box(rows.low[0], rows.high[0]), "actions": spaces.Discrete(len(rows.low))}
    each["owners"] = spaces.Discrete(1)
    return spaces.Dict(dict(dense) | {key: spaces.Sequence(each[key], stack=True) for key in BY_OPTION})


def space_of_batch(single: Any, count: int) -> spaces.Space[Any]:
    """Of dense observations or compact ones."""
    if "owners" not in single.keys():  # noqa: SIM118 (`in` asks a space about a sample)
        return batch_space(single, count)
    batched = {key: space if key in BY_OPTION else batch_space(space, count) for key, space in single.items()}
    return spaces.Dict(batched | {"owners": spaces.Sequence(spaces.Discrete(count), stack=True)})


def observation_of(observed: Observations, battle: int) -> Observations:
    """A copy of one battle's, from a batch's dense or compact observations."""
    if "owners" not in observed:
        return {key: rows[battle].copy() for key, rows in observed.items()}
    own = slice(*np.searchsorted(observed["owners"], (battle, battle + 1)))
    one = {key: rows[own if key in BY_OPTION else battle].copy() for key, rows in observed.items()}
    one["owners"][:] = 0
    return one


def replace_observations(observed: Observations, battles: Indices, new: Observations) -> None:
    """`new` has those of `battles`, which ascend."""
    by_option = BY_OPTION if "owners" in observed else ()
    for key in new.keys() - by_option:
        observed[key][battles] = new[key]
    if by_option:
        old, new = observed["owners"], new | {"owners": battles[new["owners"]]}
        ends = [np.searchsorted(old, battles, side).tolist() for side in ("left", "right")]
        kept = list(map(slice, [0, *ends[1]], [*ends[0], len(old)]))
        starts = np.searchsorted(new["owners"], battles[1:])
        for key in by_option:
            parts = zip(np.split(new[key], starts), kept[1:], strict=True)
            later = [rows for fresh, after in parts for rows in (fresh, observed[key][after])]
            observed[key] = np.concatenate([observed[key][kept[0]], *later])
