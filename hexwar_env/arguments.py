"""Checking what the public functions are given."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from hexwar_env.errors import InputError


def whole(name: str, value: object, most: int, least: int = 1) -> int:
    if isinstance(value, bool) or not isinstance(value, int | np.integer) or not least <= value <= most:
        raise InputError(f"{name}: expected a whole number from {least} to {most:,}; found {value!r}")
    return int(value)


def positive(name: str, value: object, most: float) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 < value <= most:
        raise InputError(f"{name}: expected a number above 0, and at most {most:,}; found {value!r}")
    return float(value)


def check_choice(keyword: str, value: Any, choices: Sequence[Any]) -> None:
    if value not in choices:
        raise InputError(f"{keyword}={value!r} is not known; choose from {', '.join(map(repr, choices))}")


def as_list(one_or_many: Any) -> list[Any]:
    return list(one_or_many) if isinstance(one_or_many, list | tuple) else [one_or_many]
