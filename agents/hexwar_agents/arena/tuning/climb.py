"""One run of CMA-ES through a tactic's weights."""

from collections.abc import Callable, Sequence

import numpy as np

from hexwar_agents.arena.tuning.weights import Space, Vector
from hexwar_env.tactics.tactic_file import TacticFile

POPULATION = 32
FIRST_STEP, LAST_STEP = 0.5, 0.12  # of each weight's own size, roughly
AVERAGED = 0.2  # the last share of the generations, whose means are averaged


class Climb:
    def __init__(self, space: Space, random: np.random.Generator) -> None:
        import cma  # slow to import

        self.space, self.size = space, len(space.keys)
        options = {"popsize": POPULATION, "CMA_mirrors": 0.5, "CMA_mirrormethod": 0, "verbose": -10}
        # Mirrored pairs cancel in the mean, which CMA's own control of the step takes for having arrived.
        options |= {"AdaptSigma": False}
        options |= {"seed": np.nan, "randn": lambda *shape: random.standard_normal(shape)}  # type: ignore[dict-item]
        origin = np.zeros(max(2, self.size))  # it needs two
        self.strategy = cma.CMAEvolutionStrategy(origin, FIRST_STEP, options)
        self.means = [self._weights(origin)]

    def advance(self, share: float, fitness: Callable[[Sequence[TacticFile]], Vector]) -> None:
        """One generation, with `share` of the budget spent."""
        self.strategy.sigma = FIRST_STEP * (LAST_STEP / FIRST_STEP) ** share
        points = self.strategy.ask()
        tactics = [self.space.tactic_with(self._weights(point)) for point in points]
        self.strategy.tell(points, (-fitness(tactics)).tolist())
        self.means.append(self._weights(self.strategy.mean))

    @property
    def tactic(self) -> TacticFile:
        """The distribution's mean, averaged over the last generations. The best sample is mostly luck."""
        last = max(1, round(AVERAGED * (len(self.means) - 1)))
        return self.space.tactic_with(np.mean(self.means[-last:], axis=0))

    def _weights(self, point: Vector) -> Vector:
        return self.space.weights(point[: self.size])
