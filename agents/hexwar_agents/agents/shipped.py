"""The shipped bots that have names. Listing them imports nothing slow."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

import hexwar_agents

if TYPE_CHECKING:
    from hexwar_env.agent import Agent


class Shipped(NamedTuple):
    about: str
    make: Callable[[], "Agent"]


SHIPPED = {
    "easy": Shipped(
        "The tactician, but it often settles for a worse option.",
        lambda: hexwar_agents.Fallible("tactician", 0.8, "easy"),
    ),
    "normal": Shipped(
        "The tactician, with a slip now and then.",
        lambda: hexwar_agents.Fallible("tactician", 0.25, "normal"),
    ),
    "hard": Shipped(
        "The tactician, with a short look ahead.",
        lambda: hexwar_agents.Search("tactician", 32, name="hard"),
    ),
    "veteran": Shipped("A trained network for each game.", lambda: hexwar_agents.Veteran()),
    "champion": Shipped(
        "The veteran, with a long look ahead.",
        lambda: hexwar_agents.Search("veteran", 2048, name="champion", crowd=25),
    ),
}
