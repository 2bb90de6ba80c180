"""The games of a round robin, sorted by who played whom, where, and in which seat."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from hexwar_agents.arena.playing.jobs import Played, points_of
from hexwar_agents.arena.playing.round_robin import Plan
from hexwar_agents.arena.playing.tally import Tally, total
from hexwar_agents.arena.statistics.intervals import Estimate, estimate
from hexwar_agents.arena.statistics.records import Record


class Standings:
    """Players and scenarios go by their numbers in the plan."""

    def __init__(
        self,
        plan: Plan,
        played: Sequence[Played],
        method: Callable[[NDArray[np.float64]], Estimate] = estimate,
    ) -> None:
        self.plan, self.played, self.method = plan, played, method
        self.names = [player.name for player in plan.players]
        self.forfeits = [forfeit for part in played for forfeit in part.forfeits]
        self.series: dict[tuple[int, int, int], list[Played]] = defaultdict(list)
        for part in played:
            a, b = map(plan.players.index, part.job.players)
            self.series[plan.scenarios.index(part.job.scenario), a, b].append(part)
        pairs, players = len(points_of(self.series[0, 0, 1])) // 2, len(plan.players)
        self.points = np.zeros((len(plan.scenarios), pairs, players, players, 2))  # last: the seat
        for (scenario, a, b), parts in self.series.items():
            self.points[scenario, :, a, b] = by_seat = points_of(parts).reshape(-1, 2)
            self.points[scenario, :, b, a] = 1 - by_seat[:, ::-1]

    def record(self, player: int, opponent: int) -> Record:
        return Record.of(self.points[:, :, player, opponent].ravel(), method=self.method)

    def against_all(self, player: int, scenario: int | None = None, seat: int | None = None) -> Estimate:
        """All its games on one seed make one sample."""
        points = np.delete(self.points[:, :, player], player, axis=2)
        points = points.mean(axis=3) if seat is None else points[..., seat]
        return self.method((points if scenario is None else points[scenario]).mean(axis=-1).ravel())

    def wins(self) -> NDArray[np.float64]:
        """By seed, player and opponent."""
        return np.asarray(self.points.sum(axis=4).reshape(-1, len(self.names), len(self.names)))

    def tally(self, player: int, scenario: int) -> Tally:
        return total(
            part.tallies[pairing.index(player)]
            for (where, *pairing), parts in self.series.items()
            if where == scenario and player in pairing
            for part in parts
        )
