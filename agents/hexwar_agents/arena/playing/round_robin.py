"""A round robin, settled before any game is played: who meets whom, where, and on which seeds."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import TypeAlias

import numpy as np

from hexwar_agents.arena.playing.jobs import Job, seeds_for, series
from hexwar_agents.arena.playing.players import Player
from hexwar_env.errors import InputError
from hexwar_env.family import load_scenario_or_family
from hexwar_env.runtime.tables import ScenarioOrFamily, ScenarioSource

Scenarios: TypeAlias = ScenarioSource | Sequence[ScenarioSource]


def load_scenarios(sources: Scenarios) -> list[ScenarioOrFamily]:
    listed = (
        [sources] if isinstance(sources, ScenarioSource) or not isinstance(sources, Sequence) else sources
    )
    scenarios = [load_scenario_or_family(source) for source in listed]
    if not scenarios:
        raise InputError("scenario: give at least one")
    names = [scenario.name for scenario in scenarios]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise InputError(f"two scenarios are named {repeated[0]!r}; drop one, or give it another `name`")
    return scenarios


def rulesets_of(scenarios: Sequence[ScenarioOrFamily]) -> list[str]:
    return sorted({scenario.ruleset for scenario in scenarios})


@dataclass(frozen=True)
class Plan:
    players: Sequence[Player]
    scenarios: Sequence[ScenarioOrFamily]
    pairs: int  # of games, for each two players in each scenario
    seed: int
    paired: bool = True  # whether the two games of a pair share their seed
    tallied: bool = False

    def jobs(self) -> list[Job]:
        """Every series advances at one pace, so that a part of the results is a fair sample."""
        games, jobs = np.arange(2 * self.pairs), list[Job]()
        for scenario in self.scenarios:
            seeds = seeds_for("match", self.seed, scenario, len(games))[games // 2 if self.paired else games]
            seats = games % 2
            for players in combinations(self.players, 2):
                jobs += series(scenario, players, seeds, seats, self.tallied)
        return sorted(jobs, key=lambda job: job.start)
