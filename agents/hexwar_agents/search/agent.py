"""The agent that searches, and how it keeps to its budget."""

import copy
import math
import time
from typing import Any, Self

import numpy as np

from hexwar_agents.agents.derived import Derived, Scores, opinion_of
from hexwar_agents.agents.specs import load_agent
from hexwar_agents.search.playouts import Playouts
from hexwar_agents.search.race import FEWEST, race
from hexwar_env.arguments import positive, whole
from hexwar_env.core.limits import MAX_ROUNDS, MAX_UNITS
from hexwar_env.runtime.batch import Batch, Indices
from hexwar_env.tactics.tactic import Tactic

SIMULATIONS, MOST_SIMULATIONS = 64, 100_000
MOST_MILLISECONDS = 60_000
AT_ONCE = 2**15  # simulations whose results are held together
GROWTH = 8  # from one race against the clock to the next


class Search(Derived):
    """Tries the options that `base` likes best, and leaves its choice for one that does clearly better."""

    def __init__(
        self,
        base: Any = "tactician",
        simulations: int | None = None,
        milliseconds: float | None = None,
        rounds: int | None = None,
        name: str = "search",
        crowd: int = MAX_UNITS,
    ) -> None:
        """A decision takes at most `simulations`, and about `milliseconds` at most. Only the first repeats.

        A simulation runs up to the side's first decision `rounds` rounds later: by default 2 for a
        tactic, and 1 for a network, which is slower and can judge a position. Its cost grows about as
        the square of the units, so in a scenario with more than `crowd` of them the number falls that fast.
        """
        super().__init__(load_agent(base), name)
        if simulations is None and milliseconds is None:
            simulations = SIMULATIONS
        if simulations is not None:
            simulations = whole("simulations", simulations, MOST_SIMULATIONS, FEWEST)
        if milliseconds is not None:
            milliseconds = positive("milliseconds", milliseconds, MOST_MILLISECONDS)
        self.simulations, self.milliseconds = simulations, milliseconds
        usual = 2 if isinstance(self.base, Tactic) else 1
        self.rounds = whole("rounds", usual if rounds is None else rounds, MAX_ROUNDS)
        self.crowd = whole("crowd", crowd, MAX_UNITS)

    def within(self, milliseconds: float) -> Self:
        """The same search, but one that settles for what it has found once so much time has passed."""
        hurried, limit = copy.copy(self), positive("milliseconds", milliseconds, MOST_MILLISECONDS)
        hurried.milliseconds = min(limit, self.milliseconds or limit)
        return hurried

    def act_copies(self, copies: Batch) -> Indices:
        return np.asarray(self.judge(copies).argmax(axis=1))

    def judge(self, copies: Batch) -> Scores:
        """How much better than the base's choice each option that it tried is, on a cautious estimate."""
        ranked, _ = opinion_of(self.base, copies)
        playouts, scores = Playouts(copies, self.base, self.rounds), np.empty(ranked.shape)
        budgets = list(map(self._simulations_with, copies.units_fielded().tolist()))
        if self.milliseconds is not None:
            for battle, simulations in zip(copies.everyone[:, None], budgets, strict=True):
                deadline = time.perf_counter() + self.milliseconds / 1000
                scores[battle] = self._race_until(deadline, playouts, battle, ranked[battle], simulations)
            return scores
        for simulations in set(budgets):
            battles, size = np.flatnonzero(np.equal(budgets, simulations)), max(1, AT_ONCE // simulations)
            for part in np.split(battles, range(size, len(battles), size)):
                scores[part] = race(playouts, part, ranked[part], simulations)
        return scores

    def _simulations_with(self, units: int) -> int:
        return max(FEWEST, (self.simulations or 0) * min(self.crowd, units) ** 2 // units**2)

    def _race_until(
        self, deadline: float, playouts: Playouts, battle: Indices, ranked: Indices, simulations: int
    ) -> Scores:
        """With no number of simulations given, each race shows how large a one the time left allows."""
        while True:
            began = time.perf_counter()
            scores = race(playouts, battle, ranked, simulations, deadline)
            now = time.perf_counter()
            growth = min(GROWTH, (deadline - now) / (now - began), MOST_SIMULATIONS / simulations)
            if self.simulations or growth < 1.5:
                return scores
            simulations = math.floor(simulations * growth)
