"""Better weights for a tactic, by CMA-ES against a pool of opponents."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from hexwar_agents.arena.playing.jobs import Played, pair_scores, pairs_for, points_of
from hexwar_agents.arena.playing.players import enter_all
from hexwar_agents.arena.playing.round_robin import Scenarios, load_scenarios, rulesets_of
from hexwar_agents.arena.playing.workers import start_workers
from hexwar_agents.arena.statistics.intervals import Estimate, estimate_gain
from hexwar_agents.arena.statistics.records import Record, provenance, warn_of
from hexwar_agents.arena.tuning.evolution import evolve
from hexwar_agents.arena.tuning.sparring import Sparring
from hexwar_agents.arena.tuning.weights import Space, weights_of, with_every_feature, with_weights
from hexwar_env.agent import AgentSource
from hexwar_env.arguments import as_list, positive, whole
from hexwar_env.errors import InputError
from hexwar_env.files.fields import LONGEST_NAME, read_name
from hexwar_env.files.problems import printable
from hexwar_env.files.suggest import quote
from hexwar_env.progress import Progress, silently
from hexwar_env.rulesets import in_words
from hexwar_env.runtime.batch import checked_seed
from hexwar_env.tactics.tactic import Tactic
from hexwar_env.tactics.tactic_file import TacticFile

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
            f"{self.provenance['seed']} and {in_words(self.provenance['rulesets'])}. On fresh seeds:"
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
    if not (players := enter_all(as_list(opponents), rulesets, time_limit)):
        raise InputError("opponents: give at least one")
    space = Space(with_every_feature(start) if all_features else start, scenarios, seed)
    with start_workers(cores, ray) as workers:
        sparring, began = Sparring(scenarios, players, seed, workers), time.monotonic()

        def spent(generation: int) -> float:
            share = generation / generations if generations else (time.monotonic() - began) / seconds
            progress(min(share, 1), f"generation {generation}: candidates score {sparring.score:.3f}")
            return share

        found, generations_run = evolve(space, sparring.fitness, spent, seed)
        used = {
            key: weight for key, weight in weights_of(found).items() if weight or key in weights_of(start)
        }
        found = replace(with_weights(found, used), name=name)
        progress(1, "Scoring on fresh seeds")
        before, after = sparring.play([start, found], [pairs] * len(scenarios), "tuned")
    warn_of(sparring.forfeits)
    trials = {key: Trial.of(before[key], after[key]) for key in after}
    overall = Trial.of(*([part for parts in side.values() for part in parts] for side in (before, after)))
    return Tuned(found, overall, trials, generations_run, sparring.games, provenance(scenarios, seed))
