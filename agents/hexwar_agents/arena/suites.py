"""The benchmark: fixed scenarios, opponents and seeds, so that a score means the same to everyone."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from hexwar_agents.agents.specs import runs_code
from hexwar_agents.arena.playing.jobs import (
    MAX_GAMES,
    Forfeit,
    Played,
    in_pairs,
    pairs_for,
    points_of,
    seeds_for,
)
from hexwar_agents.arena.playing.players import enter, enter_all
from hexwar_agents.arena.playing.round_robin import load_scenarios, rulesets_of
from hexwar_agents.arena.playing.workers import start_workers
from hexwar_agents.arena.reports.markdown import markdown
from hexwar_agents.arena.statistics.records import Record, provenance, warn_of
from hexwar_env.agent import AgentSource
from hexwar_env.errors import InputError
from hexwar_env.files.fields import WHOLE, Name, Named, Text, between
from hexwar_env.files.model import Model, validated, without_format
from hexwar_env.files.reading import read_yaml
from hexwar_env.files.shipped import find_file, shipped_files
from hexwar_env.progress import Progress, silently
from hexwar_env.rulesets import RULES_VERSION, in_words, package_versions

ALL = "all"


class Suite(Model):
    name: Name = Field(description="With its version, as in mech-v0.")
    games: Named[Annotated[int, between(2, MAX_GAMES), WHOLE]] = Field(
        description="By scenario, for each opponent."
    )
    opponents: tuple[Text, ...]
    digest: Text | None = Field(
        None, description="Once set, a change to anything that the suite plays is refused."
    )


@dataclass(frozen=True)
class Benchmark:
    agent: str
    agent_hash: str
    suite: str
    digest: str  # of the rules version, the scenarios, the opponents and the seeds
    records: dict[str, dict[str, Record]]  # by scenario and opponent; "all" pools the games of each
    forfeits: list[Forfeit]
    provenance: dict[str, Any]

    @property
    def overall(self) -> Record:
        return self.records[ALL][ALL]

    def __str__(self) -> str:
        rows = [[name, *(f"{r.interval:.2f}" for r in row.values())] for name, row in self.records.items()]
        return (
            f"{markdown(['Scenario', *self.records[ALL]], rows)}\n\n"
            f"{self.agent} ({self.agent_hash}) scores {self.overall.interval} "
            f"on suite {self.suite} ({self.digest}).\n"
            f"HexWar {version('hexwar-env')}, {in_words(self.provenance['rulesets'])}; "
            f"{self.overall.games:,} games in seat-swapped pairs, {len(self.forfeits):,} forfeited; "
            "95% intervals."
        )

    def to_dict(self) -> dict[str, Any]:
        heading = {
            "agent": self.agent,
            "agent_hash": self.agent_hash,
            "suite": self.suite,
            "digest": self.digest,
        }
        records = {s: {o: record.to_dict() for o, record in row.items()} for s, row in self.records.items()}
        details = {"records": records, "forfeits": [forfeit._asdict() for forfeit in self.forfeits]}
        return heading | self.overall.to_dict() | details | self.provenance


def shipped_suites() -> dict[str, Path]:
    return shipped_files("suites")


def load_suite(source: str | Path) -> Suite:
    data, problems = read_yaml(find_file("suite", source, shipped_suites()))
    suite = validated(Suite.model_validate, without_format(data, problems), (), problems)
    if suite and (not suite.opponents or any(map(runs_code, suite.opponents))):
        problems.add(("opponents",), "list tactics and bots; to play code, use `hexwar match`")
    problems.raise_any()
    assert suite
    return suite


def benchmark(
    agent: AgentSource,
    suite: str | Path = "mech-v0",
    *,
    time_limit: float | None = None,
    cores: int | None = None,
    ray: str | None = None,
    progress: Progress = silently,
) -> Benchmark:
    """Play a shipped suite, or one in a YAML file."""
    chosen = load_suite(suite)
    scenarios = load_scenarios(list(chosen.games))
    rulesets, pairs = rulesets_of(scenarios), [pairs_for(games) for games in chosen.games.values()]
    player, opponents = enter(agent, rulesets, time_limit), enter_all(chosen.opponents, rulesets)
    hashes = [each.digest for each in scenarios] + [
        opponent.digest(game) for opponent in opponents for game in rulesets
    ]
    hashes += map(str, package_versions(rulesets).values())
    digest = "h" + hashlib.sha256(repr([chosen.name, RULES_VERSION, pairs, hashes]).encode()).hexdigest()[:15]
    if chosen.digest not in (None, digest):
        raise InputError(
            f"suite {chosen.name} is {chosen.digest}, but here it comes to {digest}: its rules, scenarios or "
            "opponents have changed, so its scores would not compare; restore them, or make a new suite"
        )
    jobs = [
        job
        for scenario, count in zip(scenarios, pairs, strict=True)
        for number, opponent in enumerate(opponents)
        for job in in_pairs(
            scenario, (player, opponent), seeds_for(f"suite {chosen.name} {number}", 0, scenario, count)
        )
    ]
    cells: dict[tuple[str, str], list[Played]] = defaultdict(list)
    with start_workers(cores, ray) as workers:
        for done, part in enumerate(workers.play(jobs), 1):
            where, opponent = part.job.scenario.name, part.job.players[1].name
            for cell in {(row, column) for row in (where, ALL) for column in (opponent, ALL)}:
                cells[cell].append(part)
            progress(done / len(jobs), f"{where}, against {opponent}")
    records = {
        row: {
            column: Record.of(points_of(cells[row, column])) for column in [*(r.name for r in opponents), ALL]
        }
        for row in [*(scenario.name for scenario in scenarios), ALL]
    }
    warn_of(forfeits := [forfeit for part in cells[ALL, ALL] for forfeit in part.forfeits])
    fingerprint = "-".join(player.digest(game) for game in rulesets)
    return Benchmark(
        player.name, fingerprint, chosen.name, digest, records, forfeits, provenance(scenarios, 0)
    )
