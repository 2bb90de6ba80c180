"""The shipped bots that have names. Listing them imports nothing slow."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

import hexwar_agents

if TYPE_CHECKING:
    from hexwar_env.agent import AgentSource
    from hexwar_env.agents.protocols import Agent


class Shipped(NamedTuple):
    about: str
    make: Callable[[], "Agent"]


# Each makes an agent of that strength from another, and names it.
LEVELS: dict[str, Callable[["AgentSource", str], "Agent"]] = {
    "easy": lambda base, name: hexwar_agents.Fallible(base, 0.8, name),
    "normal": lambda base, name: hexwar_agents.Fallible(base, 0.25, name),
    "hard": lambda base, name: hexwar_agents.Search(base, 32, name=name),
}
SHIPPED = {  # from the weakest to the strongest
    "easy": Shipped(
        "The tactician, but it often settles for a worse option.",
        lambda: LEVELS["easy"]("tactician", "easy"),
    ),
    "normal": Shipped(
        "The tactician, with a slip now and then.",
        lambda: LEVELS["normal"]("tactician", "normal"),
    ),
    "veteran": Shipped("A trained network for each game.", lambda: hexwar_agents.Veteran()),
    "hard": Shipped(
        "The tactician, with a short look ahead.",
        lambda: LEVELS["hard"]("tactician", "hard"),
    ),
    "champion": Shipped(
        "The veteran, with a long look ahead.",
        lambda: hexwar_agents.Search(hexwar_agents.Veteran(), 1024, name="champion", crowd=25),
    ),
}
