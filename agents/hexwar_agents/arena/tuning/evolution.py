"""CMA-ES over a tactic's weights, from several starts of which the best goes on."""

import contextlib
from collections.abc import Callable, Sequence

import numpy as np

from hexwar_agents.arena.tuning.weights import Space, Vector
from hexwar_env.tactics.tactic_file import TacticFile

POPULATION = 32
FIRST_STEP, LAST_STEP = 0.5, 0.12  # of each weight's own size, roughly
AVERAGED = 0.2  # the last share of the generations, whose means are averaged
FIRST_PAIRS, LAST_PAIRS = 16, 160  # for each candidate: gains get smaller, so noise must too
BLANK_STARTS = 3  # weights that are wrong together hold a search back more than having none
SCOUTING = 0.4  # the share of the budget after which only the best start goes on
CHOOSING_PAIRS = 1000

# Judges tactics by about so many pairs of games each. The words name the seeds, and never come twice.
Fitness = Callable[[Sequence[TacticFile], float, str], Vector]


def evolve(
    space: Space, fitness: Fitness, spent: Callable[[int], float], seed: int
) -> tuple[TacticFile, int]:
    """The best tactic found, and in how many generations. Ctrl-C ends it early, with its gains.

    `spent` gives the share of the budget that is gone after so many generations.
    """
    random, generation, share = np.random.default_rng(seed), 0, 0.0
    climbs = [Climb(start, random) for start in (space, *[space.blank()] * BLANK_STARTS)]

    def best() -> Climb:
        begun = [climb for climb in climbs if len(climb.means) > 1] or climbs[:1]
        if len(begun) == 1:
            return begun[0]
        return begun[
            fitness([climb.tactic for climb in begun], CHOOSING_PAIRS, f"choosing {generation}").argmax()
        ]

    with contextlib.suppress(KeyboardInterrupt):
        while share < 1:
            if share >= SCOUTING:
                climbs = [best()]
            climbs[generation % len(climbs)].advance(share, fitness, f"tuning {generation}")
            generation += 1
            share = spent(generation)
    return best().tactic, generation


class Climb:
    """One run of CMA-ES."""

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

    def advance(self, share: float, fitness: Fitness, purpose: str) -> None:
        """One generation, with `share` of the budget spent."""
        self.strategy.sigma = FIRST_STEP * (LAST_STEP / FIRST_STEP) ** share
        points = self.strategy.ask()
        tactics = [self.space.tactic_with(self._weights(point)) for point in points]
        pairs = FIRST_PAIRS * (LAST_PAIRS / FIRST_PAIRS) ** share
        self.strategy.tell(points, (-fitness(tactics, pairs, purpose)).tolist())
        self.means.append(self._weights(self.strategy.mean))

    @property
    def tactic(self) -> TacticFile:
        """The distribution's mean, averaged over the last generations. The best sample is mostly luck."""
        last = max(1, round(AVERAGED * (len(self.means) - 1)))
        return self.space.tactic_with(np.mean(self.means[-last:], axis=0))

    def _weights(self, point: Vector) -> Vector:
        return self.space.weights(point[: self.size])
