"""Better weights for a tactic, by CMA-ES against a pool of opponents."""

import contextlib
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from hexwar_agents.arena.playing.jobs import (
    Forfeit,
    Played,
    in_pairs,
    pair_scores,
    pairs_for,
    points_of,
    seeds_for,
    usual_units,
)
from hexwar_agents.arena.playing.players import Player, enter_all
from hexwar_agents.arena.playing.round_robin import Scenarios, load_scenarios, rulesets_of
from hexwar_agents.arena.playing.workers import Workers, start_workers
from hexwar_agents.arena.statistics.intervals import Estimate, estimate_gain
from hexwar_agents.arena.statistics.records import Record, provenance, warn_of
from hexwar_agents.arena.tuning.climb import Climb
from hexwar_agents.arena.tuning.weights import Space, Vector, weights_of, with_every_feature, with_weights
from hexwar_env.agent import AgentSource
from hexwar_env.arguments import as_list, positive, whole
from hexwar_env.errors import InputError
from hexwar_env.files.fields import LONGEST_NAME, read_name
from hexwar_env.files.problems import printable
from hexwar_env.files.suggest import quote
from hexwar_env.progress import Progress, silently
from hexwar_env.runtime.batch import checked_seed
from hexwar_env.runtime.tables import ScenarioOrFamily
from hexwar_env.tactics.tactic import Tactic
from hexwar_env.tactics.tactic_file import TacticFile

FIRST_PAIRS, LAST_PAIRS = 16, 160  # for each candidate: gains get smaller, so noise must too
BLANK_STARTS = 3  # weights that are wrong together hold a search back more than having none
SCOUTING = 0.4  # the share of the budget after which only the best start goes on
CHOOSING_PAIRS = 1000
MARGIN = 0.5  # what the score's lead counts beside the result; it still guides when every game is lost
LONGEST_MINUTES = 7 * 24 * 60


@dataclass(frozen=True)
class Trial:
    """The tactic before and after tuning, on the same fresh seeds."""

    before: Record
    after: Record
    gain: Estimate

    @staticmethod
    def of(before: Sequence[Played], after: Sequence[Played]) -> "Trial":
        gain = estimate_gain(pair_scores(after), pair_scores(before))
        return Trial(Record.of(points_of(before)), Record.of(points_of(after)), gain)

    def to_dict(self) -> dict[str, Any]:
        return self.after.to_dict() | {"before": self.before.to_dict(), "gain": self.gain.to_dict("mean")}


@dataclass(frozen=True)
class Tuned:
    tactic: TacticFile
    overall: Trial
    trials: dict[tuple[str, str], Trial]  # by scenario and opponent
    generations: int
    search_games: int
    provenance: dict[str, Any]

    def to_yaml(self) -> str:
        """The tactic, under comments that say how it scored."""
        notes = [
            f"Tuned for {self.generations:,} generations ({self.search_games:,} games), with seed "
            f"{self.provenance['seed']} and rules version {self.provenance['rules']}. On fresh seeds:"
        ]
        for (scenario, opponent), trial in self.trials.items():
            score = f"{trial.after.interval} in {trial.after.games:,} games, from {trial.before.score:.3f}"
            notes.append(f"  {scenario}, against {opponent}: {score}")
        return (
            "".join(f"# {printable(note).replace(chr(10), ' ')}\n" for note in notes) + self.tactic.to_yaml()
        )

    def to_dict(self) -> dict[str, Any]:
        trials = [{"scenario": s, "opponent": o} | trial.to_dict() for (s, o), trial in self.trials.items()]
        effort = {"generations": self.generations, "search_games": self.search_games}
        return self.overall.to_dict() | effort | {"trials": trials} | self.provenance


def tune(
    tactic: str | Path | TacticFile,
    scenario: Scenarios = "skirmish",
    opponents: AgentSource | Sequence[AgentSource] = "tactician",
    minutes: float = 1.0,
    seed: int = 0,
    *,
    generations: int | None = None,
    games: int = 2000,
    all_features: bool = False,
    name: str | None = None,
    time_limit: float | None = None,
    cores: int | None = None,
    ray: str | None = None,
    progress: Progress = silently,
) -> Tuned:
    """Search for `minutes`, or repeatably for `generations`; Ctrl-C ends it early, with its gains.

    Scenarios and opponents count equally. The result then plays `games` fresh games against each opponent.
    """
    seconds, seed, pairs = (
        60 * positive("minutes", minutes, LONGEST_MINUTES),
        checked_seed(seed),
        pairs_for(games),
    )
    generations = None if generations is None else whole("generations", generations, 1_000_000)
    scenarios = load_scenarios(scenario)
    if len(rulesets := rulesets_of(scenarios)) > 1:
        raise InputError(f"a tactic plays one game, but these scenarios are of {' and '.join(rulesets)}")
    start = Tactic(tactic).file(rulesets[0])
    try:
        name = read_name(name or f"{start.name[: LONGEST_NAME - 6]}-tuned")
    except ValueError as error:
        raise InputError(f"the tuned tactic cannot be named {quote(name)}: {error}") from None
    if not (rivals := enter_all(as_list(opponents), rulesets, time_limit)):
        raise InputError("opponents: give at least one")
    space = Space(with_every_feature(start) if all_features else start, scenarios, seed)
    with start_workers(cores, ray) as workers:
        search = _Search(space, scenarios, rivals, seed, workers)
        found = search.run(seconds, generations, progress)
        used = {
            key: weight for key, weight in weights_of(found).items() if weight or key in weights_of(start)
        }
        found = replace(with_weights(found, used), name=name)
        progress(1, "Scoring on fresh seeds")
        before, after = (
            search.play([each], "tuned", seed, [pairs] * len(scenarios))[0] for each in (start, found)
        )
    warn_of(search.forfeits)
    trials = {key: Trial.of(before[key], after[key]) for key in after}
    overall = Trial.of(*([part for parts in side.values() for part in parts] for side in (before, after)))
    return Tuned(found, overall, trials, search.generation, search.games, provenance(scenarios, seed))


class _Search:
    def __init__(
        self,
        space: Space,
        scenarios: list[ScenarioOrFamily],
        rivals: list[Player],
        seed: int,
        workers: Workers,
    ) -> None:
        self.space, self.scenarios, self.rivals, self.seed, self.workers = (
            space,
            scenarios,
            rivals,
            seed,
            workers,
        )
        self.generation, self.games, self.forfeits = 0, 0, list[Forfeit]()
        self.score = 0.0  # of the latest candidates

    def run(self, seconds: float, generations: int | None, progress: Progress) -> TacticFile:
        random = np.random.default_rng(self.seed)
        climbs = [Climb(space, random) for space in (self.space, *[self.space.blank()] * BLANK_STARTS)]
        began, share = time.monotonic(), 0.0
        with contextlib.suppress(KeyboardInterrupt):
            while share < 1:
                if share >= SCOUTING:
                    climbs = [self.best_of(climbs)]
                pairs = FIRST_PAIRS * (LAST_PAIRS / FIRST_PAIRS) ** share
                climbs[self.generation % len(climbs)].advance(share, partial(self.fitness, pairs=pairs))
                self.generation += 1
                share = self.generation / generations if generations else (time.monotonic() - began) / seconds
                progress(min(share, 1), f"generation {self.generation}: candidates score {self.score:.3f}")
        return self.best_of(climbs).tactic

    def best_of(self, climbs: list[Climb]) -> Climb:
        begun = [climb for climb in climbs if len(climb.means) > 1] or climbs[:1]
        if len(begun) == 1:
            return begun[0]
        return begun[self.fitness([climb.tactic for climb in begun], CHOOSING_PAIRS, "choosing").argmax()]

    def fitness(self, tactics: Sequence[TacticFile], pairs: float, purpose: str = "tuning") -> Vector:
        """The candidates all play the same seeds, new in every generation."""
        # A battle costs about the square of its units, so this spends time where it removes most noise.
        shares = np.array([1 / usual_units(scenario) for scenario in self.scenarios])
        counts = np.ceil(pairs * shares / shares.sum() / len(self.rivals)).astype(int).tolist()
        results = self.play(tactics, f"{purpose} {self.generation}", self.seed, counts)
        self.games += 2 * sum(counts) * len(self.rivals) * len(tactics)
        table = [[(points_of(parts).mean(), _lead(parts)) for parts in each.values()] for each in results]
        scores, leads = np.mean(table, axis=1).T
        self.score = float(scores.mean())
        return np.asarray(scores + MARGIN * leads)

    def play(
        self, tactics: Sequence[TacticFile], purpose: str, seed: int, pairs: Sequence[int]
    ) -> list[dict[tuple[str, str], list[Played]]]:
        """For each tactic, its games by scenario and opponent."""
        results = {
            Player(t.name, Tactic(t)): defaultdict[tuple[str, str], list[Played]](list) for t in tactics
        }
        jobs = (
            job
            for scenario, count in zip(self.scenarios, pairs, strict=True)
            for number, rival in enumerate(self.rivals)
            for player in results
            for job in in_pairs(
                scenario, (player, rival), seeds_for(f"{purpose} {number}", seed, scenario, count)
            )
        )
        for part in self.workers.play(jobs):
            player, rival = part.job.players
            results[player][part.job.scenario.name, rival.name].append(part)
            self.forfeits += part.forfeits
        return list(results.values())


def _lead(played: Sequence[Played]) -> float:
    """The first player's mean lead in points, as a share of what one side could hope to score."""
    stakes = np.concatenate([part.stakes for part in played if part.stakes is not None])
    leads = [(p.outcomes["first_score"] - p.outcomes["second_score"]) * (1 - 2 * p.job.seats) for p in played]
    return float(np.clip(np.concatenate(leads) / stakes, -1, 1).mean())
