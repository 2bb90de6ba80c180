"""Simulations: an action, then both sides' play for a round or two, then a verdict on the position."""

from typing import Any

import numpy as np

from hexwar_agents.agents.derived import Scores
from hexwar_agents.search.verdicts import verdicts
from hexwar_env.engine.episodes import OUTSIDE
from hexwar_env.runtime.batch import MAX_SEED, Batch, Indices, Observations
from hexwar_env.stopping import checkpoint
from hexwar_env.tactics.tactic import Tactic

ENEMY = Tactic("tactician")
UNITS_AT_ONCE = 2048  # about what stays in a core's cache
UNITS_FOR_A_NETWORK = 16_384  # more, as each of its steps is several calls from Python
MOST_AT_ONCE = 1024  # each copy has a map, however few its units
BYTES_AT_ONCE = 1 << 26  # of routes, which are long on a large map with many objectives
ROWS_AT_ONCE = 1 << 16  # of options, for a network
SEED_STEP = 0x1E3779B97F4A7C15  # odd and irregular, so that trials' seeds differ in all their bits


class Playouts:
    def __init__(self, copies: Batch, base: Any, rounds: int) -> None:
        self.copies, self.rounds, self.enemy = copies, rounds, ENEMY.number_in(copies)
        self.bot = None if isinstance(base, Tactic) else base.for_game(copies.tables.ruleset.name)
        self.own = OUTSIDE if self.bot else base.number_in(copies)
        units = UNITS_FOR_A_NETWORK if self.bot else UNITS_AT_ONCE
        self.at_once = min(units // copies.units.shape[1], MOST_AT_ONCE)
        self.at_once = max(1, min(self.at_once, BYTES_AT_ONCE // copies.routes[:1].nbytes))
        if self.bot and self.bot.values_need_options:
            self.at_once = max(1, min(self.at_once, ROWS_AT_ONCE // copies.tables.action_count))
        self.fought = np.zeros(copies.size, bool)  # by battle: whether anyone has attacked in a simulation

    def play(self, battles: Indices, actions: Indices, trials: range) -> tuple[Scores, Scores]:
        """(actions, trials): the results, and the luck in them. A battle's options share a trial's dice."""
        seeds = (self.copies.seats["seed"][battles, None] + np.array(trials) * SEED_STEP).ravel() & MAX_SEED
        options = np.arange(len(actions)).repeat(len(trials))
        results, lucks = np.empty((2, len(options)))
        for first in range(0, len(options), self.at_once):
            checkpoint()
            part = slice(first, first + self.at_once)
            tried = options[part]
            ahead = self.copies.look_ahead(battles[tried], seeds[part], self.rounds, self.own, self.enemy)
            results[part] = verdicts(ahead, self._to_the_horizon(ahead, actions[tried], tried), self.bot)
            lucks[part] = ahead.luck()
            self.fought[battles[tried[ahead.states["luck"]["attacks"] > 0]]] = True
        return results.reshape(-1, len(trials)), lucks.reshape(-1, len(trials))

    def _to_the_horizon(self, ahead: Batch, actions: Indices, histories: Indices) -> Observations:
        """An option's trials are alike until dice part them, and a network is asked once for all that are."""
        if self.bot is None:
            return ahead.run_and_observe(actions, ahead.everyone, options=False)
        words = ahead.units.view(np.uint32).reshape(ahead.size, -1)
        mixer = np.random.default_rng(0).integers(2**32, size=words.shape[1], dtype=np.uint32) | 1
        live, states = ahead.everyone, ahead.states
        while True:
            ahead.run(actions, live)
            going = ~states["over"][live] & (states["round_number"][live] < ahead.seats["horizon"][live])
            if not len(live := live[going]):
                return ahead.observe(options=self.bot.values_need_options)
            keys = histories[going] << 32 | np.einsum("bw,w->b", words[live], mixer)
            _, firsts, histories = np.unique(keys, return_index=True, return_inverse=True)
            actions = _choices(self.bot, ahead, live[firsts])[histories]


def _choices(bot: Any, ahead: Batch, battles: Indices) -> Indices:
    """A few battles at a time, so that no one call outlasts a time limit."""
    size, choices = max(1, ROWS_AT_ONCE // ahead.tables.action_count), []
    for first in range(0, len(battles), size):
        checkpoint()
        choices.append(bot.act_batch(ahead.observe(battles[first : first + size]), ahead.tables))
    return np.concatenate(choices)
