"""A record of wins, draws and losses, and what to say about forfeits."""

import warnings
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from hexwar_agents.arena.playing.forfeits import ForfeitWarning
from hexwar_agents.arena.playing.jobs import Forfeit
from hexwar_agents.arena.statistics.intervals import Estimate, estimate
from hexwar_env.rulesets import RULES_VERSION, versions_of
from hexwar_env.runtime.tables import ScenarioOrFamily


@dataclass(frozen=True)
class Record:
    """`score` is (wins + draws / 2) / games; `low` and `high` bound it at 95%."""

    games: int
    wins: int
    draws: int
    losses: int
    score: float
    low: float
    high: float

    @classmethod
    def of(
        cls,
        points: NDArray[np.float64],
        together: int = 2,
        method: Callable[[NDArray[np.float64]], Estimate] = estimate,
        **more: Any,
    ) -> Self:
        """From each game's points. Runs of `together` games share a seed, and count as one sample."""
        wins, draws, losses = (int((points == value).sum()) for value in (1, 0.5, 0))
        return cls(
            len(points), wins, draws, losses, *method(points.reshape(-1, together).mean(axis=1)), **more
        )

    @property
    def interval(self) -> Estimate:
        return Estimate(self.score, self.low, self.high)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def provenance(scenarios: Sequence[ScenarioOrFamily], seed: int) -> dict[str, Any]:
    """What two results must share to be compared."""
    return {
        "rules": RULES_VERSION,
        "rulesets": versions_of(s.ruleset for s in scenarios),
        "scenario_hashes": {s.name: s.digest for s in scenarios},
        "seed": seed,
    }


def warn_of(forfeits: Sequence[Forfeit]) -> None:
    by_player = defaultdict(list)
    for forfeit in forfeits:
        by_player[forfeit.player].append(forfeit)
    for player, (first, *others) in by_player.items():
        count = f"{len(others) + 1:,} games, counted as losses" if others else "1 game, counted as a loss"
        message = f"{player} forfeited {count}. In {first.scenario}, seed {first.seed}: {first.reason}"
        warnings.warn(message, ForfeitWarning, stacklevel=3)
