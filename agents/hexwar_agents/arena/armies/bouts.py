"""Games between army lists, with one agent playing both. A bout is a few pairs of them."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexwar_agents.arena.armies.shopping import Army
from hexwar_agents.arena.balance.fielding import Field
from hexwar_agents.arena.playing.jobs import Forfeit, Job, seeds_for, series
from hexwar_agents.arena.playing.players import Player
from hexwar_agents.arena.playing.workers import Workers
from hexwar_agents.arena.statistics.intervals import Estimate, estimate
from hexwar_env.family import Family
from hexwar_env.runtime.tables import ScenarioOrFamily
from hexwar_env.scenario.unit_type import UnitType

PAIRS = 4  # of games in a bout: setting two lists up takes as long as playing these
EVEN = Estimate(0.5, 0.5, 0.5)  # what a list scores against itself


class Contest(NamedTuple):
    army: Army
    opponents: Sequence[Army]  # one for each bout


class Bouts:
    """In a pair of games the lists swap sides, on one seed. In a family, each bout has a draw of its own."""

    def __init__(
        self,
        scenario: ScenarioOrFamily,
        types: Mapping[str, UnitType],
        most_units: int,
        seed: int,
        workers: Workers,
    ) -> None:
        self.scenario, self._types, self._most_units = scenario, types, most_units
        self._seed, self._workers, self._calls = seed, workers, 0
        self._field = None if isinstance(scenario, Family) else Field(scenario, types, most_units)
        self.games, self.forfeits = 0, list[Forfeit]()

    def scores(self, player: Player, contests: Sequence[Contest]) -> NDArray[np.float64]:
        """[contest, bout, pair]. The contests are of one length, and share seeds that no other call has."""
        bouts = len(contests[0].opponents) if contests else 0
        self._calls += 1
        seeds = seeds_for(f"armies {self._calls}", self._seed, self.scenario, bouts * PAIRS).reshape(
            -1, PAIRS
        )
        points = np.full((len(contests), bouts * PAIRS, 2), EVEN.value)
        places: list[tuple[int, int, int]] = []

        def jobs() -> Iterator[Job]:
            fields = [self._field_for(seed) for seed in seeds[:, 0].tolist()]
            for number, (army, opponents) in enumerate(contests):
                alike = list(zip(fields, opponents, strict=True))
                for (field, other), run in groupby(range(bouts), alike.__getitem__):
                    together = list(run)
                    own = seeds[together].ravel()
                    for side, armies in enumerate(
                        permutations([army.names, other.names]) if army != other else []
                    ):
                        for job in series(field.with_armies(*armies), (player, player), own, 0 * own + side):
                            places.append((number, together[0] * PAIRS + job.start, side))
                            yield job

        for index, played in enumerate(self._workers.play(jobs())):
            number, first, side = places[index]
            points[number, first : first + len(played.points), side] = played.points
            self.games += len(played.points)
            self.forfeits += played.forfeits
        return np.asarray(points.mean(axis=2).reshape(len(contests), bouts, PAIRS))

    def estimates(self, player: Player, contests: Sequence[Contest]) -> list[Estimate]:
        """A bout counts as one sample if it has a draw or an opponent of its own."""
        estimates = []
        for scores, (army, opponents) in zip(self.scores(player, contests), contests, strict=True):
            by_pair = self._field and 2 * len(set(opponents)) <= len(opponents)
            samples = scores.ravel() if by_pair else scores.mean(axis=1)
            estimates.append(EVEN if set(opponents) == {army} else estimate(samples))
        return estimates

    def _field_for(self, seed: int) -> Field:
        if self._field:
            return self._field
        assert isinstance(self.scenario, Family)
        return Field(self.scenario.draw(seed), self._types, self._most_units)
