"""Scenarios or opponents to draw from, each as often as its weight says."""

import math
from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any, TypeAlias, TypeVar

import numpy as np

from hexwar_env.arguments import as_list
from hexwar_env.engine.episodes import MAX_DRAW
from hexwar_env.errors import InputError

T = TypeVar("T")
Drawn: TypeAlias = T | Sequence[T] | Mapping[Any, float]


def weighed(what: str, given: Any) -> tuple[list[Any], list[float]]:
    """The entries and their weights, from one entry, a list, or a mapping to weights."""
    entries = list(given) if isinstance(given, Mapping) else as_list(given)
    weights = list(given.values()) if isinstance(given, Mapping) else [1] * len(entries)
    if not 1 <= len(entries) <= MAX_DRAW:
        raise InputError(f"{what}: give from 1 to {MAX_DRAW} to draw from; found {len(entries)}")
    for entry, weight in zip(entries, weights, strict=True):
        if isinstance(weight, bool) or not isinstance(weight, Real) or not 0 <= float(weight) < math.inf:
            raise InputError(f"{what}: the weight of {entry!r} is {weight!r}; expected a number, 0 or more")
    if not any(weights):
        raise InputError(f"{what}: every weight is 0, so there is nothing to draw")
    return entries, list(map(float, weights))


def lots_for(weights: Sequence[float]) -> list[int]:
    """Places among the weights, for the engine to draw from evenly.

    Small whole weights are met exactly, and others in 1,024ths. No weight above 0 goes without a lot.
    """
    wanted = np.array(weights)
    counts = wanted
    if wanted.max() > MAX_DRAW or wanted.sum() > MAX_DRAW or (wanted % 1).any():
        wanted = wanted / wanted.max()
        wanted *= MAX_DRAW / wanted.sum()
        counts = np.maximum(wanted.round(), np.array(weights) > 0)
        while counts.sum() > MAX_DRAW:
            counts[np.where(counts > 1, counts - wanted, -np.inf).argmax()] -= 1
    return list(np.arange(len(counts)).repeat(counts.astype(int)).tolist())
