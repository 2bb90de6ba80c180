"""The games by which a tuner judges its candidates."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np

from hexwar_agents.arena.playing.jobs import Forfeit, Played, in_pairs, points_of, seeds_for, usual_units
from hexwar_agents.arena.playing.players import Player
from hexwar_agents.arena.playing.workers import Workers
from hexwar_agents.arena.tuning.weights import Vector
from hexwar_env.runtime.tables import ScenarioOrFamily
from hexwar_env.tactics.tactic import Tactic
from hexwar_env.tactics.tactic_file import TacticFile

MARGIN = 0.5  # what the score's lead counts beside the result; it still guides when every game is lost

Games: TypeAlias = dict[tuple[str, str], list[Played]]  # by scenario and opponent


@dataclass
class Sparring:
    """Tactics that are judged together play the same seeds, and each purpose has seeds of its own."""

    scenarios: Sequence[ScenarioOrFamily]
    opponents: Sequence[Player]
    seed: int
    workers: Workers
    games: int = 0  # played for fitness
    score: float = 0.0  # the mean of the latest candidates
    forfeits: list[Forfeit] = field(default_factory=list)

    def fitness(self, tactics: Sequence[TacticFile], pairs: float, purpose: str) -> Vector:
        """Each tactic plays about so many pairs of games in all."""
        # A battle costs about the square of its units, so this spends time where it removes most noise.
        shares = np.array([1 / usual_units(scenario) for scenario in self.scenarios])
        counts = np.ceil(pairs * shares / shares.sum() / len(self.opponents)).astype(int).tolist()
        results = self.play(tactics, counts, purpose)
        self.games += 2 * sum(counts) * len(self.opponents) * len(tactics)
        table = [[(points_of(parts).mean(), _lead(parts)) for parts in each.values()] for each in results]
        scores, leads = np.mean(table, axis=1).T
        self.score = float(scores.mean())
        return np.asarray(scores + MARGIN * leads)

    def play(self, tactics: Sequence[TacticFile], pairs: Sequence[int], purpose: str) -> list[Games]:
        """For each tactic, so many pairs in each scenario against each opponent."""
        results: dict[Player, Games] = {Player(t.name, Tactic(t)): defaultdict(list) for t in tactics}
        jobs = (
            job
            for scenario, count in zip(self.scenarios, pairs, strict=True)
            for number, opponent in enumerate(self.opponents)
            for player in results
            for job in in_pairs(
                scenario, (player, opponent), seeds_for(f"{purpose} {number}", self.seed, scenario, count)
            )
        )
        for part in self.workers.play(jobs):
            player, opponent = part.job.players
            results[player][part.job.scenario.name, opponent.name].append(part)
            self.forfeits += part.forfeits
        return list(results.values())


def _lead(played: Sequence[Played]) -> float:
    """The first player's mean lead in points, as a share of what one side could hope to score."""
    stakes = np.concatenate([part.stakes for part in played if part.stakes is not None])
    leads = [(p.outcomes["first_score"] - p.outcomes["second_score"]) * (1 - 2 * p.job.seats) for p in played]
    return float(np.clip(np.concatenate(leads) / stakes, -1, 1).mean())
