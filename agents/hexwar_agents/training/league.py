"""Past selves as opponents. The ones that the learner does worst against come up most."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from hexwar_agents.agents.bot import Bot
from hexwar_agents.agents.legal_rows import Arrays
from hexwar_agents.networks.export import network_of
from hexwar_agents.networks.new_columns import Features, network_from
from hexwar_agents.training.learner import named_under
from hexwar_agents.training.own_network import OwnAgent
from hexwar_agents.training.recipe import League
from hexwar_env.agents.network import Network
from hexwar_env.runtime.tables import Tables

MEMORY = 200  # games: about how many a rating rests on
PAST_SELVES = "past selves"


@dataclass(eq=False)
class PastSelf:
    """A place in the pool. An environment keeps every opponent that it has met, so places are reused."""

    weights: Arrays
    agent: Network | OwnAgent
    rating: float = 0.5  # the learner's recent score against it


class Pool:
    """One rival at a time: a network is quickest on large batches."""

    def __init__(
        self, rules: League, agent_of: Callable[[Arrays, str], Network | OwnAgent], dice: np.random.Generator
    ) -> None:
        self.rules, self.agent_of, self.dice, self.members = rules, agent_of, dice, list[PastSelf]()
        self.rival: PastSelf | None = None

    def add(self, weights: Arrays, rating: float = 0.5) -> None:
        """In a full pool it takes the place of the easiest, unless that one is in play."""
        if len(self.members) < self.rules.size:
            self.members.append(PastSelf(weights, self.agent_of(weights, PAST_SELVES), rating))
        else:
            easiest = max((m for m in self.members if m is not self.rival), key=lambda member: member.rating)
            easiest.weights, easiest.rating = weights, rating
            easiest.agent.update(weights)

    def draw(self, others: Mapping[Any, float]) -> dict[Any, float]:
        """Pick the next rival, and return the weights of the opponents to draw from."""
        needs = np.array([(1.05 - member.rating) ** 2 for member in self.members])
        self.rival = self.members[self.dice.choice(len(needs), p=needs / needs.sum())]
        return {**others, self.rival.agent: sum(others.values()) * self.rules.share / (1 - self.rules.share)}

    def rate(self, opponent: object, points: float) -> None:
        """After a game against any opponent, in which the learner scored these points."""
        for member in self.members:
            if member.agent is opponent:
                member.rating += (points - member.rating) / MEMORY

    def arrays(self) -> Arrays:
        weights = {
            f"pool.{n}.{name}": x for n, each in enumerate(self.members) for name, x in each.weights.items()
        }
        return weights | {"ratings": np.array([member.rating for member in self.members])}

    def restore(self, arrays: Arrays, features: Features, tables: Tables) -> None:
        """`features` are the columns that there were when the arrays were saved."""
        for number, rating in enumerate(arrays["ratings"].tolist()):
            if (key := f"pool.{number}") in arrays:  # release 0.1 kept a bot's file
                weights = network_of(Bot(arrays[key].tobytes()), tables).arrays()
            else:
                weights = named_under(key, arrays)
                if not any(name.startswith("module.") for name in weights):  # ours may have gained columns
                    weights = network_from(weights, features, tables.features).arrays()
            self.add(weights, rating)
