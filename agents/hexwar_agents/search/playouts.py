"""Simulations: an action, then tactics on both sides for a round or two, then a verdict on the position."""

from typing import Any

import numpy as np

from hexwar_agents.derived import Scores
from hexwar_agents.search.verdicts import verdicts
from hexwar_env.batch import MAX_SEED, Batch, Indices
from hexwar_env.tactic import Tactic

STAND_IN = Tactic("tactician")  # for the enemy, and for a network, which cannot play in the compiled loop
UNITS_AT_ONCE = 2048  # about what stays in a core's cache
SEED_STEP = 0x1E3779B97F4A7C15  # odd and irregular, so that trials' seeds differ in all their bits


class Playouts:
    def __init__(self, copies: Batch, base: Any, rounds: int) -> None:
        self.copies, self.base, self.rounds = copies, base, rounds
        self.own = (base if isinstance(base, Tactic) else STAND_IN).number_in(copies)
        self.enemy = STAND_IN.number_in(copies)
        self.at_once = UNITS_AT_ONCE // copies.units.shape[1]

    def play(self, battles: Indices, actions: Indices, trials: range) -> tuple[Scores, Scores]:
        """(actions, trials): the results, and the luck in them. A battle's options share a trial's dice."""
        seeds = (self.copies.seats["seed"][battles, None] + np.array(trials) * SEED_STEP).ravel() & MAX_SEED
        battles, actions = battles.repeat(len(trials)), actions.repeat(len(trials))
        results, lucks = np.empty((2, len(battles)))
        for first in range(0, len(battles), self.at_once):
            part = slice(first, first + self.at_once)
            ahead = self.copies.look_ahead(battles[part], seeds[part], self.rounds, self.own, self.enemy)
            seen = ahead.run_and_observe(actions[part], ahead.everyone, options=False)
            results[part] = verdicts(ahead, seen, self.base)
            misfortune = ahead.states["luck"]["misfortune"]
            lucks[part] = (misfortune[:, 1] - misfortune[:, 0]) * (1 - 2 * ahead.seats["learner"])
        return results.reshape(-1, len(trials)), lucks.reshape(-1, len(trials))
