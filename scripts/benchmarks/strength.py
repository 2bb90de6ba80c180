"""Measures how strong the shipped tactics are, how fair the scenarios, and how honest the arena's figures.

Prints Markdown. Intervals are at 95%.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any

import numpy as np
import typer

from benchmarks.parts import FAMILIES, OTHERS, YARDSTICK, Table, everywhere, print_parts, require_known
from hexwar_agents.arena.balance.balancing import balance
from hexwar_agents.arena.matches import match
from hexwar_agents.arena.playing.jobs import Played, in_pairs, pair_scores, seeds_for, series
from hexwar_agents.arena.playing.players import enter
from hexwar_agents.arena.playing.tally import total
from hexwar_agents.arena.playing.workers import start_workers
from hexwar_agents.arena.statistics.intervals import estimate, first_decisive
from hexwar_agents.arena.statistics.ratings import ELO, rate
from hexwar_agents.arena.statistics.records import Record
from hexwar_agents.arena.tuning.tuner import tune
from hexwar_agents.arena.tuning.weights import scrambled
from hexwar_env.core.events import EVENTS, FIRST_DETAIL
from hexwar_env.core.game import DRAW
from hexwar_env.family import load_scenario_or_family
from hexwar_env.files.packages import SHIPPED_RULESETS
from hexwar_env.runtime.batch import Batch
from hexwar_env.runtime.tables import tables_for
from hexwar_env.scenario import Scenario, load_scenario, shipped_scenarios
from hexwar_env.scenario.library import library_units
from hexwar_env.tactics.tactic import Tactic
from hexwar_env.tactics.tactic_file import TacticFile

MATCH_GAMES, SEAT_GAMES = 2000, 10_000
COSTS = ("energy", "ammo", "crew", "extra_crew")
EFFECTS = {"drive": "moved", "turn": "turned", "reactor": "replenished"}


@dataclass(frozen=True)
class Effort:
    games: int | None  # in place of each figure's own number
    chosen: tuple[str, ...]  # scenarios, in place of each part's own
    minutes: float
    seed: int

    def scenarios(self, *usual: str) -> list[Scenario]:
        return [load_scenario(name) for name in self.chosen or usual or shipped_scenarios()]


def tactics(effort: Effort) -> Table:
    """The tactician's score against each other tactic."""
    others = [*OTHERS, f"{YARDSTICK}-v0"]
    yield "Scenario", "Games", *others
    for scenario in map(load_scenario_or_family, effort.chosen or everywhere()):
        results = [
            match(YARDSTICK, other, scenario, effort.games or MATCH_GAMES, effort.seed) for other in others
        ]
        yield scenario.name, results[0].games, *(result.interval for result in results)


def decisions(effort: Effort) -> Table:
    """The tactician's score against itself with one kind of decision made at random."""
    yield "Made at random", "Games", "Score"
    for scenario in effort.scenarios("skirmish", "assault"):
        for kind in tables_for(scenario).heads:
            written = {"ruleset": scenario.ruleset, "extend": YARDSTICK, "decisions": {kind: "random"}}
            result = match(
                YARDSTICK, TacticFile.from_dict(written), scenario, effort.games or MATCH_GAMES, effort.seed
            )
            yield f"{scenario.name}: {kind}", result.games, result.interval


def seats(effort: Effort) -> Table:
    """The tactician on both sides, each game on a seed of its own."""
    yield "Scenario", "Armies", "Games", "First side's score", "Drawn", "No unit destroyed", "Rounds"
    for scenario in effort.scenarios():
        result = balance(scenario, YARDSTICK, effort.games or SEAT_GAMES, effort.seed)
        first, second = (sorted(r.type for r in scenario.roster if r.side == side) for side in (0, 1))
        shares = (f"{count / result.games:.1%}" for count in (result.draws, result.bloodless))
        armies = "same" if first == second else "differ"
        yield scenario.name, armies, result.games, result.interval, *shares, f"{result.rounds:.1f}"


def dull(effort: Effort) -> Table:
    """The tactician's mirror games that are drawn, or in which nobody attacks. Each has a draw of its own."""
    yield "Scenario", "Games", "Drawn", "No attack", "Either"
    for scenario in map(load_scenario_or_family, effort.chosen or FAMILIES):
        seeds, ends = seeds_for("dull", effort.seed, scenario, effort.games or SEAT_GAMES), []
        for some in np.array_split(seeds, len(seeds) // 250 + 1):
            batch = Batch(tables_for(scenario), len(some), reused=True)
            batch.start(some, Tactic(YARDSTICK).seat_in(batch))
            ends.append([batch.winners == DRAW, batch.attacks == 0])
        drawn, peaceful = np.concatenate(ends, axis=1)
        shares = (f"{each.mean():.1%}" for each in (drawn, peaceful, drawn | peaceful))
        yield scenario.name, len(seeds), *shares


def first_turn(effort: Effort) -> Table:
    """What going first is worth, where sides take turns, in the tactician's mirror games."""
    yield "Scenario", "Games", "Score of the side that goes first"
    for scenario in effort.scenarios():
        seeds, points = seeds_for("first turn", effort.seed, scenario, effort.games or SEAT_GAMES), []
        for some in np.array_split(seeds, len(seeds) // 100 + 1):
            batch = Batch(tables_for(scenario), len(some), recording=True)
            batch.start(some, Tactic(YARDSTICK).seat_in(batch))
            log, winners = batch.take_log(), batch.winners
            firsts = log[np.isin(log[:, 1], [code for code, e in EVENTS.items() if e.event == "first_turn"])]
            if not len(firsts):
                break
            points.append(np.where(winners == DRAW, 0.5, winners == firsts[:, FIRST_DETAIL]))
        else:
            yield scenario.name, len(seeds), Record.of(np.concatenate(points), together=1).interval


def abilities(effort: Effort) -> Table:
    """Whether the tactician's mirror games use every ability of every shipped unit, vital parts aside."""
    yield "Unit", "Games", "Abilities used", "Never used"
    player, played = enter(YARDSTICK, ()), list[Played]()
    with start_workers() as workers:
        for scenario in effort.scenarios():
            seeds = seeds_for("abilities", effort.seed, scenario, effort.games or MATCH_GAMES // 10)
            played += workers.play(series(scenario, (player, player), seeds, 0 * seeds, tallied=True))
    counts = total(tally for part in played for tally in part.tallies)
    for ruleset in SHIPPED_RULESETS:
        for name, unit in library_units(ruleset).items():
            games = sum(len(part.outcomes) for part in played if name in part.job.scenario.units)
            active = _active_abilities(unit.to_dict())
            unused = [key for key, sign in active.items() if not counts[sign[0]][f"{name} {sign[1]}"]]
            if games or not effort.chosen:
                yield name, games, f"{len(active) - len(unused)} of {len(active)}", ", ".join(unused)


def _active_abilities(unit: dict[str, Any]) -> dict[str, tuple[str, str]]:
    """Where a tally shows each one's use. One that is free is never allocated, so its effect must tell."""
    held = [unit, *unit.get("locations", {}).values()]
    found = {
        name: what
        for part in held
        for key in ("abilities", "weapons")
        for name, what in part.get(key, {}).items()
    }
    signs = {name: ("uses", name) for name, what in found.items() if what.get("kind") != "vital"}
    for name, what in found.items():
        if what.get("kind") in EFFECTS and not any(map(what.get, COSTS)):
            signs[name] = "deeds", EFFECTS[what["kind"]]
    return signs


@cache
def _pool(opponent: str, effort: Effort) -> Any:
    """The scores of real pairs of games. Drawing from them makes matches whose true score is known."""
    scenario, players = effort.scenarios("skirmish")[0], (enter(YARDSTICK, ()), enter(opponent, ()))
    seeds = seeds_for("pool", effort.seed, scenario, (effort.games or SEAT_GAMES) // 2)
    with start_workers() as workers:
        return pair_scores(workers.play(in_pairs(scenario, players, seeds)))


def coverage(effort: Effort) -> Table:
    """How often the interval covers the true score, in 1,000 matches drawn from a pool of real pairs."""
    lengths, random = (20, 100, 1000), np.random.default_rng(effort.seed)
    yield "Tactician against", "True score", *(f"{games} games" for games in lengths)
    for opponent in ("defender", "sniper", "rusher", "random"):
        pool = _pool(opponent, effort)
        matches = [map(estimate, random.choice(pool, (_trials(effort), games // 2))) for games in lengths]
        covered = [np.mean([e.low <= pool.mean() <= e.high for e in each]) for each in matches]
        yield opponent, f"{pool.mean():.3f}", *(f"{share:.1%}" for share in covered)


def sequential(effort: Effort) -> Table:
    """`--until-decided` in 1,000 simulated matches of at most 20,000 games, with no draws."""
    yield "True score", "Called stronger", "Called weaker", "Median games"
    random = np.random.default_rng(effort.seed)
    for score in (0.5, 0.52, 0.55, 0.6, 0.75):
        calls, lengths = [], []
        for _ in range(_trials(effort)):
            pairs = random.binomial(2, score, (10_000, 1)) / 2
            stop = first_decisive(pairs)
            calls.append(np.sign(pairs[:stop].mean() - 0.5) if stop else 0)
            lengths.append(2 * (stop or len(pairs)))
        yield score, *(f"{np.mean(np.equal(calls, sign)):.1%}" for sign in (1, -1)), round(np.median(lengths))


def itself(effort: Effort) -> Table:
    """The tactician against itself on independent dice, in 5,000 matches of 100 games."""
    yield "Scenario", "Called different"
    for scenario in effort.scenarios("skirmish"):
        seeds = range(effort.seed, effort.seed + 5 * _trials(effort))
        calls = [match(YARDSTICK, YARDSTICK, scenario, 100, seed, paired=False).better for seed in seeds]
        yield scenario.name, f"{np.mean([call is not None for call in calls]):.1%}"


def ratings(effort: Effort) -> Table:
    """Known ratings, recovered from 100 simulated tournaments of 400 games a pairing."""
    yield "True Elo", "Mean estimate", "Covered"
    known, random, found = np.array([0, 150, -50, -400]), np.random.default_rng(effort.seed), []
    chances = 1 / (1 + np.exp((known - known[:, None]) / ELO))
    for trial in range(_trials(effort) // 10 + 1 if effort.games else 100):
        wins = np.triu(random.binomial(2, chances, (200, *chances.shape)), 1)
        found.append(rate((wins + np.tril(2 - wins.swapaxes(1, 2), -1)).astype(float), 0, trial))
    for elo, (values, lows, highs) in zip(known[1:], np.transpose(found, (1, 2, 0))[1:], strict=True):
        yield elo, f"{values.mean():.0f}", f"{np.mean((lows <= elo) & (elo <= highs)):.0%}"


def speed(effort: Effort) -> Table:
    """A match of the tactician against the sniper, once warm: the median of three."""
    yield "Scenario", "Games", "Seconds on one core", "Seconds on all"
    for scenario in effort.scenarios("skirmish"):
        games = effort.games or SEAT_GAMES
        match(YARDSTICK, "sniper", scenario, 2)
        seconds = [np.median([_seconds(scenario, games, cores) for _ in range(3)]) for cores in (1, None)]
        yield scenario.name, games, *(f"{each:.2f}" for each in seconds)


def _seconds(scenario: Scenario, games: int, cores: int | None) -> float:
    began = time.perf_counter()
    match(YARDSTICK, "sniper", scenario, games, cores=cores)
    return time.perf_counter() - began


def tuner(effort: Effort) -> Table:
    """What a fresh `tune` against the tactician scores against it."""
    yield "Starting from", "Minutes", "Generations", "Before", "After"
    for scenario in effort.scenarios("skirmish", "patrol"):
        own = Tactic(YARDSTICK).file(scenario.ruleset)
        for words, start in {
            "its own weights": own,
            "scrambled weights": scrambled(own, effort.seed),
        }.items():
            result = tune(
                start, scenario, YARDSTICK, effort.minutes, effort.seed, games=effort.games or SEAT_GAMES
            )
            scores = f"{result.overall.before.score:.3f}", result.overall.after.interval
            yield f"{scenario.name}: {words}", f"{effort.minutes:g}", result.generations, *scores


def _trials(effort: Effort) -> int:
    return min(effort.games or 1000, 1000)


PARTS: dict[str, Callable[[Effort], Table]] = {
    part.__name__: part
    for part in (
        tactics,
        decisions,
        seats,
        dull,
        first_turn,
        abilities,
        coverage,
        sequential,
        itself,
        ratings,
        speed,
        tuner,
    )
}


def main(
    only: Annotated[
        list[str] | None,
        typer.Option(help=f"One of {', '.join(PARTS)}. Repeatable. Default: all but the tuner."),
    ] = None,
    scenario: Annotated[
        list[str] | None, typer.Option(help="In place of each part's own. Repeatable.")
    ] = None,
    games: Annotated[
        int | None, typer.Option(min=2, help="Fewer games and trials, for a quick look.")
    ] = None,
    minutes: Annotated[float, typer.Option(help="For each run of the tuner.")] = 5.0,
    seed: int = 0,
) -> None:
    """Print the figures on strength, fairness and the arena's own statistics, as Markdown."""
    require_known(only or (), PARTS)
    effort = Effort(games, tuple(scenario or ()), minutes, seed)
    print_parts(only or [name for name in PARTS if name != "tuner"], PARTS, effort)


if __name__ == "__main__":
    typer.run(main)
