"""One agent against another."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from hexwar_agents.arena.playing.jobs import Forfeit, Played, pair_scores, pairs_for, points_of
from hexwar_agents.arena.playing.players import enter_all
from hexwar_agents.arena.playing.resuming import play_plan
from hexwar_agents.arena.playing.round_robin import Plan, Scenarios, load_scenarios, rulesets_of
from hexwar_agents.arena.playing.workers import start_workers
from hexwar_agents.arena.statistics.endings import Ending, endings_of
from hexwar_agents.arena.statistics.intervals import estimate, estimate_at_any_stop, first_decisive
from hexwar_agents.arena.statistics.records import Record, provenance, warn_of
from hexwar_agents.arena.statistics.standings import Standings
from hexwar_env.agent import AgentSource
from hexwar_env.progress import Progress, silently
from hexwar_env.runtime.batch import checked_seed

GAMES = 1000
GAMES_UNTIL_DECIDED = 20_000


@dataclass(frozen=True)
class Match(Record):
    """The record of `a` against `b`."""

    a: str
    b: str
    by_scenario: dict[str, Record]
    endings: dict[str, Ending]
    forfeits: list[Forfeit]
    provenance: dict[str, Any]

    @property
    def better(self) -> str | None:
        """The name of the stronger agent, if the interval leaves out 0.5."""
        return self.a if self.low > 0.5 else self.b if self.high < 0.5 else None

    def __str__(self) -> str:
        counts = f"{self.wins:,} won, {self.draws:,} drawn, {self.losses:,} lost"
        return f"{self.a} scores {self.interval} against {self.b} in {self.games:,} games: {counts}"

    def to_dict(self) -> dict[str, Any]:
        data: dict[str, Any] = super().to_dict() | {
            "better": self.better,
            "forfeits": [f._asdict() for f in self.forfeits],
        }
        del data["provenance"]
        return data | self.provenance


def match(
    a: AgentSource,
    b: AgentSource,
    scenario: Scenarios = "skirmish",
    games: int | None = None,
    seed: int = 0,
    *,
    until_decided: bool = False,
    paired: bool = True,
    out: str | Path | None = None,
    resume: bool = False,
    time_limit: float | None = None,
    cores: int | None = None,
    ray: str | None = None,
    progress: Progress = silently,
) -> Match:
    """Play `games` games in each scenario, in pairs with one seed and the seats swapped.

    `until_decided` stops as soon as a sequential test tells the two apart; `games` is then the most to play.
    `out` is a folder for every game as a CSV row, and a report. The same call goes on from the games in it;
    those of an agent that runs code count only with `resume`.
    """
    pairs = pairs_for((GAMES_UNTIL_DECIDED if until_decided else GAMES) if games is None else games)
    scenarios = load_scenarios(scenario)
    players = enter_all([a, b], rulesets_of(scenarios), time_limit)
    plan = Plan(players, scenarios, pairs, checked_seed(seed), paired, tallied=out is not None)
    with start_workers(cores, ray) as workers:
        results = play_plan(plan, workers, out, resume, progress)
        played = _until_decided(plan, results) if until_decided else list(results)
    method = estimate_at_any_stop if until_decided else estimate
    result = Match.of(
        points_of(played),
        method=method,
        a=players[0].name,
        b=players[1].name,
        by_scenario={
            s.name: Record.of(points_of(p for p in played if p.job.scenario == s), method=method)
            for s in scenarios
        },
        endings=endings_of(played),
        forfeits=[forfeit for part in played for forfeit in part.forfeits],
        provenance=provenance(scenarios, plan.seed),
    )
    if out is not None:
        from hexwar_agents.arena.reports.publishing import publish  # slow to import

        publish(Path(out), Standings(plan, played, method), result.to_dict())
    warn_of(result.forfeits)
    return result


def _until_decided(plan: Plan, results: Iterable[Played]) -> list[Played]:
    """The test looks after each round of one pair in every scenario. Games past its stop do not count."""
    played, scores = [], {scenario: np.zeros(0) for scenario in plan.scenarios}
    looked = 0
    for part in results:
        played.append(part)
        scores[part.job.scenario] = np.append(scores[part.job.scenario], pair_scores([part]))
        rounds = min(map(len, scores.values()))
        if rounds < min(
            1.05 * looked, plan.pairs
        ):  # each look reads every round, so long runs look less often
            continue
        looked = rounds
        if stop := first_decisive(np.column_stack([column[:rounds] for column in scores.values()])):
            return [part.first(2 * stop - part.job.start) for part in played if part.job.start < 2 * stop]
    return played
