"""Past selves as opponents. The ones that the learner does worst against come up most."""

from dataclasses import dataclass

import numpy as np

from hexwar_agents.agents.bot import Bot
from hexwar_agents.agents.legal_rows import Arrays
from hexwar_agents.training.recipe import League
from hexwar_env.agents.protocols import Agent
from hexwar_env.battle import Battle
from hexwar_env.core.actions import Action
from hexwar_env.runtime.batch import Batch, Indices

MEMORY = 200  # games: about how many a rating rests on
FEWEST_SCRIPTS = 20  # entries in the draw, so that the rival's share can be met closely


@dataclass(eq=False)
class PastSelf:
    """A place in the pool. An environment keeps every opponent that it has met, so places are reused."""

    bot: Bot
    rating: float = 0.5  # the learner's recent score against it

    name = "past self"

    def act(self, battle: Battle) -> Action:
        return self.bot.act(battle)

    def act_copies(self, copies: Batch) -> Indices:
        return self.bot.choose(copies, copies.everyone)

    def rate(self, points: float) -> None:
        self.rating += (points - self.rating) / MEMORY


class Pool:
    """One rival at a time: a network is quick only on large batches."""

    def __init__(self, rules: League, seed: int) -> None:
        self.rules, self.members, self.lots = rules, list[PastSelf](), np.random.default_rng(seed)
        self.rival: PastSelf | None = None

    def add(self, bot: Bot) -> None:
        """In a full pool it takes the place of the easiest, unless that one is in play."""
        if len(self.members) < self.rules.size:
            self.members.append(PastSelf(bot))
        else:
            easiest = max((m for m in self.members if m is not self.rival), key=lambda member: member.rating)
            easiest.bot, easiest.rating = bot, 0.5

    def draw(self, scripts: list[Agent]) -> list[Agent]:
        """Pick the next rival, and return the opponents to draw from."""
        needs = np.array([(1.05 - member.rating) ** 2 for member in self.members])
        self.rival = self.members[self.lots.choice(len(needs), p=needs / needs.sum())]
        scripts = scripts * -(-FEWEST_SCRIPTS // len(scripts))
        return scripts + [self.rival] * round(len(scripts) * self.rules.share / (1 - self.rules.share))

    def arrays(self) -> Arrays:
        bots = {
            f"pool.{n}": np.frombuffer(member.bot.data, np.uint8) for n, member in enumerate(self.members)
        }
        return bots | {"ratings": np.array([member.rating for member in self.members])}

    def restore(self, arrays: Arrays) -> None:
        ratings = enumerate(arrays["ratings"].tolist())
        self.members = [PastSelf(Bot(arrays[f"pool.{n}"].tobytes()), rating) for n, rating in ratings]
