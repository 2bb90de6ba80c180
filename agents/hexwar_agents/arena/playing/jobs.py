"""The unit of work: some games between two players, and what came of them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexwar_agents.arena.playing.players import Player
from hexwar_agents.arena.playing.tally import Tally
from hexwar_env.arguments import whole
from hexwar_env.core.dice import derive_seed
from hexwar_env.core.game import DRAW
from hexwar_env.core.setups import REASONS
from hexwar_env.family import Family
from hexwar_env.rulesets import RulesVersion, rules_version
from hexwar_env.runtime.tables import ScenarioOrFamily

MAX_GAMES = 1_000_000
SEEDS = 10**15  # JavaScript's numbers hold 15 digits exactly
UNITS_A_JOB = 1536  # about what stays in a core's cache
OUTCOME = np.dtype(
    [(key, np.int32) for key in ("winner", "first_score", "second_score", "rounds", "destroyed", "ending")]
)
ENDINGS = (*REASONS, "forfeit", "")  # the last, for a game in a journal that kept none


class Job(NamedTuple):
    scenario: ScenarioOrFamily
    players: tuple[Player, Player]
    seeds: NDArray[np.int64]
    seats: NDArray[np.int64]  # the side that players[0] takes in each game
    rules: RulesVersion  # as the process that planned it has them
    start: int = 0  # how many games of the same series come before these
    tallied: bool = False


class Forfeit(NamedTuple):
    player: str
    scenario: str
    seed: int
    reason: str


@dataclass(frozen=True)
class Played:
    job: Job
    outcomes: NDArray[Any]  # of OUTCOME
    reasons: dict[int, str]  # by game, why its loser forfeited
    tallies: tuple[Tally, ...]  # by player, if the job asked for them
    stakes: NDArray[np.int32] | None = None  # what one side could hope to score; a journal keeps none

    @property
    def points(self) -> NDArray[np.float64]:
        """1, 0.5 or 0 in each game, for players[0]."""
        winners = self.outcomes["winner"]
        return np.where(winners == DRAW, 0.5, winners == self.job.seats)

    def first(self, count: int) -> "Played":
        """Its first games only. The tallies still cover them all, and carry their own counts."""
        job = self.job._replace(seeds=self.job.seeds[:count], seats=self.job.seats[:count])
        reasons = {game: reason for game, reason in self.reasons.items() if game < count}
        return Played(job, self.outcomes[:count], reasons, self.tallies)

    @property
    def forfeits(self) -> list[Forfeit]:
        job, points = self.job, self.points
        return [
            Forfeit(job.players[int(points[game])].name, job.scenario.name, int(job.seeds[game]), reason)
            for game, reason in sorted(self.reasons.items())
        ]


def pairs_for(games: object) -> int:
    """An odd number of games is rounded up to whole pairs."""
    return (whole("games", games, MAX_GAMES) + 1) // 2


def usual_units(scenario: ScenarioOrFamily) -> int:
    """In a battle, on both sides. A family's armies are about half their most."""
    return scenario.most_units if isinstance(scenario, Family) else len(scenario.roster)


def seeds_for(purpose: str, seed: int, scenario: ScenarioOrFamily, count: int) -> NDArray[np.int64]:
    """Each purpose has a run of its own, so no score is taken on seeds that tuning saw.

    The scenario counts by name, so its variants meet on the same maps. A family draws by these seeds.
    """
    return (derive_seed("arena", purpose, seed, scenario.name) % SEEDS + np.arange(count)) % SEEDS


def series(
    scenario: ScenarioOrFamily,
    players: tuple[Player, Player],
    seeds: NDArray[np.int64],
    seats: NDArray[np.int64],
    tallied: bool = False,
) -> Iterator[Job]:
    """Games cut into jobs. The cuts do not depend on the workers, so neither do a network's batches."""
    size = UNITS_A_JOB // usual_units(scenario) // 2 * 2
    for player in players:
        policy = player.agent and player.agent.policy(scenario.ruleset)
        if not (player.agent and player.agent.takes_batches) or (policy and policy.search):
            size = min(size, 8)
        elif not player.agent.compiled_policy(scenario.ruleset):
            size = min(size, 64)
    for start in range(0, len(seeds), size):
        these = slice(start, start + size)
        yield Job(
            scenario, players, seeds[these], seats[these], rules_version(scenario.ruleset), start, tallied
        )


def in_pairs(
    scenario: ScenarioOrFamily,
    players: tuple[Player, Player],
    seeds: NDArray[np.int64],
    tallied: bool = False,
) -> Iterator[Job]:
    """Two games for each seed, with the seats swapped."""
    return series(scenario, players, seeds.repeat(2), np.arange(2 * len(seeds)) % 2, tallied)


def points_of(played: Iterable[Played]) -> NDArray[np.float64]:
    return np.concatenate([part.points for part in played])


def pair_scores(played: Iterable[Played]) -> NDArray[np.float64]:
    return np.asarray(points_of(played).reshape(-1, 2).mean(axis=1))
