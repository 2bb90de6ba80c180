"""How long work tells its caller how far it has come."""

from collections.abc import Callable
from typing import TypeAlias

Progress: TypeAlias = Callable[[float, str], None]  # the share done, and a few words on how it goes


def silently(share: float, words: str) -> None:
    """The default `Progress`."""
