"""Checking the numbers that the arena's functions are given."""

import numpy as np

from hexwar_env.errors import InputError

MAX_GAMES = 1_000_000


def whole(name: str, value: object, most: int, least: int = 1) -> int:
    if isinstance(value, bool) or not isinstance(value, int | np.integer) or not least <= value <= most:
        raise InputError(f"{name}: expected a whole number from {least} to {most:,}; found {value!r}")
    return int(value)


def positive(name: str, value: object, most: float) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 < value <= most:
        raise InputError(f"{name}: expected a number above 0, and at most {most:,}; found {value!r}")
    return float(value)


def pairs_for(games: object) -> int:
    """An odd number of games is rounded up to whole pairs."""
    return (whole("games", games, MAX_GAMES) + 1) // 2
