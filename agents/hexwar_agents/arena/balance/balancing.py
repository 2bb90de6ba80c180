"""Whether a scenario is fair, what its units do for their points, and what one number changes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from hexwar_agents.arena.balance.variants import MOST_VALUES, VARIED, Change
from hexwar_agents.arena.playing.jobs import MAX_GAMES, Played, points_of, seeds_for, series
from hexwar_agents.arena.playing.players import enter
from hexwar_agents.arena.playing.tally import Tally, total
from hexwar_agents.arena.playing.workers import start_workers
from hexwar_agents.arena.statistics.endings import Ending, endings_of
from hexwar_agents.arena.statistics.intervals import Estimate, Z, estimate_gain
from hexwar_agents.arena.statistics.records import Record, provenance, warn_of
from hexwar_env.agent import AgentSource
from hexwar_env.arguments import whole
from hexwar_env.errors import InputError
from hexwar_env.family import Family, load_scenario_or_family
from hexwar_env.progress import Progress, silently
from hexwar_env.runtime.batch import checked_seed
from hexwar_env.runtime.tables import ScenarioOrFamily, ScenarioSource, drawn_from
from hexwar_env.scenario import Scenario

GAMES = 2000
MEASURES = ("dealt", "taken", "kills", "survived", "exited")


class UnitFigures(NamedTuple):
    """What one unit of a type does in an average battle. Damage by missiles counts for their launcher."""

    side: str
    type: str
    fielded: int  # of a family: in the average battle that has any
    points: int
    dealt: Estimate
    taken: Estimate
    kills: Estimate
    survived: Estimate  # or left by an exit
    exited: Estimate

    def to_dict(self) -> dict[str, Any]:
        return self._asdict() | {measure: getattr(self, measure).to_dict("mean") for measure in MEASURES}


@dataclass(frozen=True)
class Balance(Record):
    """The first side's record with one agent on both sides, each game on a seed of its own."""

    scenario: str
    sides: list[str]
    agent: str
    rounds: float
    bloodless: int  # games in which no unit was destroyed
    endings: dict[str, Ending]
    unmet: list[list[str]]  # by side: the kinds of its victory conditions that won it no game
    units: list[UnitFigures]
    provenance: dict[str, Any]

    def to_dict(self) -> dict[str, Any]:
        data: dict[str, Any] = super().to_dict() | {"units": [unit.to_dict() for unit in self.units]}
        del data["provenance"]
        return data | self.provenance


class Step(NamedTuple):
    value: Any
    score: Estimate  # of the side that the sweep follows
    gain: Estimate  # over the scenario as it is, on the same seeds
    balance: Balance


@dataclass(frozen=True)
class Sweep:
    change: Change
    side: str  # whose score it follows: the side that varies, or else the first
    baseline: Step
    steps: list[Step]

    @property
    def title(self) -> str:
        whose = self.side if self.change.side is not None else "both sides"
        return f"{self.baseline.balance.scenario}: {self.change.key}" + (
            f", for {whose}" if self.change.unit else ""
        )

    def changed_unit(self, step: Step) -> UnitFigures | None:
        """The varied unit type's, unless it is a missile."""
        units = [unit for unit in step.balance.units if unit.type == self.change.unit]
        return min(units, key=lambda unit: unit.side != self.side, default=None)

    def to_dict(self) -> dict[str, Any]:
        baseline, *steps = [
            {
                "value": s.value,
                **s.score.to_dict(),
                "gain": s.gain.to_dict("mean"),
                "balance": s.balance.to_dict(),
            }
            for s in [self.baseline, *self.steps]
        ]
        heading = {"key": self.change.key, "side": self.side, "both_sides": self.change.side is None}
        return heading | {"baseline": baseline, "steps": steps}


def balance(
    scenario: ScenarioSource = "skirmish",
    agent: AgentSource = "tactician",
    games: int = GAMES,
    seed: int = 0,
    *,
    time_limit: float | None = None,
    cores: int | None = None,
    ray: str | None = None,
    progress: Progress = silently,
) -> Balance:
    """Play `agent` against itself."""
    chosen = load_scenario_or_family(scenario)
    [played] = _mirror_games([chosen], agent, games, seed, time_limit, cores, ray, progress)
    return _balance_of(played, seed)


def one_scenario(source: ScenarioSource, purpose: str) -> Scenario:
    if isinstance(scenario := load_scenario_or_family(source), Family):
        raise InputError(
            f"{scenario.name} is a family, whose armies change from battle to battle; to {purpose}, "
            f"give a scenario, or one draw such as '{scenario.name}#7'"
        )
    return scenario


def sweep(
    scenario: ScenarioSource,
    key: str,
    values: Sequence[Any],
    side: str | int | None = None,
    agent: AgentSource = "tactician",
    games: int = GAMES,
    seed: int = 0,
    *,
    time_limit: float | None = None,
    cores: int | None = None,
    ray: str | None = None,
    progress: Progress = silently,
) -> Sweep:
    """`balance` for each value of `key`, on the same seeds. `side` is a name, a number or "both"."""
    base = one_scenario(scenario, "vary a value")
    values = [v.item() if isinstance(v, np.generic) else v for v in values]
    if not 0 < len(values) <= MOST_VALUES:
        raise InputError(f"a sweep takes 1 to {MOST_VALUES} values; found {len(values)}")
    change = Change.of(base, key, side)
    variants = [base, *(change.apply(base, value) for value in values)]
    results = _mirror_games(variants, agent, games, seed, time_limit, cores, ray, progress)
    followed = change.side or 0
    points = [np.abs(followed - points_of(played)) for played in results]
    baseline, *steps = [
        Step(value, Record.of(own, 1).interval, estimate_gain(own, points[0]), _balance_of(played, seed))
        for value, own, played in zip([None, *values], points, results, strict=True)
    ]
    return Sweep(change, base.sides[followed].name, baseline, steps)


def _mirror_games(
    scenarios: Sequence[ScenarioOrFamily],
    agent: AgentSource,
    games: int,
    seed: int,
    time_limit: float | None,
    cores: int | None,
    ray: str | None,
    progress: Progress,
) -> list[list[Played]]:
    seeds = seeds_for("balance", checked_seed(seed), scenarios[0], whole("games", games, MAX_GAMES))
    player, results = enter(agent, [scenarios[0].ruleset], time_limit), list[list[Played]]()
    jobs = [
        job for each in scenarios for job in series(each, (player, player), seeds, 0 * seeds, tallied=True)
    ]
    with start_workers(cores, ray) as workers:
        for done, part in enumerate(workers.play(jobs), 1):
            if part.job.start == 0:
                results.append([])
            results[-1].append(part)
            progress(done / len(jobs), f"Playing {part.job.scenario.name}")
    warn_of([forfeit for played in results for part in played for forfeit in part.forfeits])
    return results


def _balance_of(played: Sequence[Played], seed: int) -> Balance:
    job, outcomes = played[0].job, np.concatenate([part.outcomes for part in played])
    sides, endings = drawn_from(job.scenario, 0).sides, endings_of(played)
    units = [
        UnitFigures(
            side.name,
            kind.removesuffix(VARIED),
            round(fielded / tally["battles"][kind]),
            job.scenario.units[kind].points,
            *(_per_unit(tally, measure, kind) for measure in MEASURES),
        )
        for number, side in enumerate(sides)
        for tally in [total(part.tallies[number] for part in played)]
        for kind, fielded in tally["fielded"].items()
    ]
    return Balance.of(
        points_of(played),
        together=1,
        scenario=job.scenario.name,
        sides=[side.name for side in sides],
        agent=job.players[0].name,
        rounds=float(outcomes["rounds"].mean()),
        bloodless=int((outcomes["destroyed"] == 0).sum()),
        endings=endings,
        unmet=[] if isinstance(job.scenario, Family) else _unmet(job.scenario, endings),
        units=units,
        provenance=provenance([job.scenario], seed),
    )


def _unmet(scenario: Scenario, endings: dict[str, Ending]) -> list[list[str]]:
    won = [{why for why, e in endings.items() if e.wins}, {why for why, e in endings.items() if e.losses}]
    ways = [dict.fromkeys(way.kind for way in side.victory or ()) for side in scenario.sides]
    return [[kind for kind in ways[side] if kind not in won[side]] for side in range(2)]


def _per_unit(tally: Tally, measure: str, kind: str) -> Estimate:
    """The normal interval on each battle's total."""
    battles, squad = tally["battles"][kind], tally["fielded"][kind] / tally["battles"][kind]
    mean = tally[measure][kind] / battles
    variance = max(0.0, tally[f"{measure} squared"][kind] / battles - mean**2)
    error = Z * math.sqrt(variance / max(1, battles - 1))
    most = squad if measure in ("survived", "exited") else math.inf
    return Estimate(mean / squad, max(0.0, mean - error) / squad, min(most, mean + error) / squad)
