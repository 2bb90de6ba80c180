"""Random play, and the error by which a check tells what it found."""

import random
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

import numpy as np

from hexwar_env.battle import Battle
from hexwar_env.core.actions import Action
from hexwar_env.runtime.outputs import Observations

T = TypeVar("T")


class ConformanceError(AssertionError):
    """A ruleset breaks something that the engine relies on."""


def require(holds: object, battle: Battle, fault: str) -> None:
    if not holds:
        moment = f"round {battle.round}, {battle.kind or 'at the end'}"
        raise ConformanceError(f"{fault} (seed {battle.batch.seeds[0]}, {moment})")


def pick(rng: random.Random, options: Sequence[T]) -> T:
    """Any option, though seldom the first, which does nothing. Only `random()` is the same in all Pythons."""
    first = len(options) > 1 and rng.random() < 0.8
    return options[first + int(rng.random() * (len(options) - first))]


def random_play(battle: Battle, seed: int, most: int = 10**6) -> Iterator[Action]:
    """Yields each action just before it is played."""
    rng = random.Random(seed)
    for _ in range(most):
        if battle.over:
            return
        action = pick(rng, battle.legal_actions())
        yield action
        battle.apply(action)


def differing_key(one: Any, other: Any) -> str | None:
    """Where two pieces of JSON first differ, and how."""
    if isinstance(one, dict) and isinstance(other, dict):
        parts = [(key, one.get(key), other.get(key)) for key in one | other]
    elif isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        names = (
            item.get("name", place) if isinstance(item, dict) else place for place, item in enumerate(one)
        )
        parts = list(zip(names, one, other, strict=True))
    else:
        return None if one == other else f" is {one!r} or {other!r}"
    return next((f".{key}{found}" for key, *pair in parts if (found := differing_key(*pair))), None)


def differing_column(ours: Observations, other: Battle, tolerance: float = 0) -> str | None:
    """The same for an observation and that of another battle."""
    theirs = other.observe()
    if not np.array_equal(ours["action_mask"], theirs["action_mask"]):
        return "the legal options differ"
    for table, columns in other.ruleset.features.items():
        for *row, column in np.argwhere(~np.isclose(ours[table], theirs[table], tolerance / 10, tolerance)):
            values = (observed[table][*row, column] for observed in (ours, theirs))
            return "the column {}.{} is {:g} or {:g}".format(table, columns[column], *values)
    return None
