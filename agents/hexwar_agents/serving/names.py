"""Battles' names, which cannot be guessed. Under fog each seat has one: the battle's key, and a secret."""

import secrets
from collections.abc import Sequence

SECRET_BYTES = 12


def new_key() -> str:
    return secrets.token_hex(SECRET_BYTES)


def new_seat(key: str) -> str:
    return f"{key}-{new_key()}"


def key_of(name: str) -> str:
    return name.partition("-")[0]


def seat_in(seats: Sequence[str | None], name: str) -> int | None:
    """The side whose seat has this name."""
    for side, seat in enumerate(seats):
        if seat and secrets.compare_digest(seat.encode(), name.encode(errors="replace")):
            return side
    return None
