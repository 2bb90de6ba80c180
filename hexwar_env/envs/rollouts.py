"""Rollouts for training: the engine plays a network's episodes, and writes them straight into arrays."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from hexwar_env.agents.base import BaseAgent, ScoringAgent
from hexwar_env.core.game import DRAW
from hexwar_env.engine import loop
from hexwar_env.envs.episodes import Episodes
from hexwar_env.runtime.batch import USUAL_OPTIONS, Batch, Indices
from hexwar_env.runtime.outputs import LegalOptions, Observations, Outputs, empty_tables
from hexwar_env.runtime.policy import Policy
from hexwar_env.runtime.tables import Tables
from hexwar_env.tactics.tactic import Tactic


class Ending(NamedTuple):
    """Of one episode."""

    opponent: Any  # as it was given
    outcome: int
    total_reward: float
    length: int

    @property
    def points(self) -> float:
        """1 for a win, and a half for a draw."""
        return (self.outcome + 1) / 2


Watcher = Callable[[Sequence[Ending]], bool]  # told of each step's endings; it returns whether to go on


class Rollout:
    """Each array is (steps, battles), unless it says otherwise. A battle that ends begins again at once."""

    def __init__(self, tables: Tables, steps: int, battles: int) -> None:
        shape, rows = (steps, battles), empty_tables(tables, (steps + 1) * battles, options=False)
        # `battle`, `units` and `abilities`, with one more step: where the rollout stopped.
        self.situations = {
            key: table.reshape(steps + 1, battles, *table.shape[1:]) for key, table in rows.items()
        }
        self.values = np.zeros((steps + 1, battles), np.float32)  # the outcome that the actor expected
        # The legal options of all the decisions, and where each decision has its own.
        self.legal = LegalOptions(tables, steps * battles * USUAL_OPTIONS, in_order=False)
        self.disobeys = tables.features["options"].index("disobeys")  # the actor never draws such an option
        self.first_options, self.option_counts = np.zeros(shape, np.int64), np.zeros(shape, np.int64)
        self.actions, self.log_probs = np.zeros(shape, np.int64), np.zeros(shape, np.float32)
        self.memory = np.zeros((battles, 0), np.float32)  # a recurrent actor's, going into the first step
        self.labels = np.zeros(shape, np.int64)  # a teacher's actions
        self.rewards, self.ended = np.zeros(shape, np.float32), np.zeros(shape, np.bool_)
        self.drawn = np.zeros(shape, np.bool_)  # it ended, and neither side won
        self.luck = np.zeros(shape, np.float32)  # of the step's attack rolls, on the scale of `score_lead`


class Rollouts:
    """Plays the episodes on, from one rollout to the next. The actor draws its actions at temperature 1."""

    def __init__(self, episodes: Episodes, steps: int) -> None:
        self.episodes, self.batch, self.steps = episodes, episodes.batch, steps
        self._spare = [Rollout(self.batch.tables, steps, self.batch.size) for _ in range(2)]
        self._total_rewards, self._lengths = np.zeros(self.batch.size), np.zeros(self.batch.size, np.int64)

    def begin(self, actor: ScoringAgent, watch: Watcher) -> None:
        """Start the battles, and play each a different part of the way through.

        Battles that begin together keep in step for a while, and a rollout would show one part of the game.
        """
        batch, length = self.batch, _usual_length(self.batch.tables)
        self.episodes.start()
        self._run(np.full(batch.size, loop.NEW_EPISODE), batch.everyone)
        for step in range(length):
            if not watch(()):
                break
            playing = batch.everyone[batch.size - batch.size * step // length :]
            playing = playing[~batch.over[playing]]
            self._run(actor.choose(batch, playing), playing)
            self._total_rewards[playing] += self.episodes.rewards()[playing]
            self._lengths[playing] += 1
            if len(over := np.flatnonzero(batch.over)):  # a poor player's are shorter than usual
                self._total_rewards[over] = self._lengths[over] = 0
                self._run(np.full(len(over), loop.NEW_EPISODE), over)

    def collect(
        self, actor: ScoringAgent, watch: Watcher, teacher: BaseAgent | None = None
    ) -> Rollout | None:
        """None if `watch` cut it short. The call after the next overwrites the rollout."""
        self._spare.reverse()
        rollout, batch, everyone = self._spare[0], self.batch, self.batch.everyone
        policy = replace(actor.policy(batch.tables.ruleset.name), values=True)
        rollout.legal.count = 0
        self._advance(rollout, 0, np.full(batch.size, loop.LOOK), everyone, policy)
        for step in range(self.steps):
            if teacher:
                rollout.labels[step] = teacher.choose(batch, everyone)
            luck = batch.luck()
            self._advance(rollout, step + 1, rollout.actions[step], everyone, policy)
            rollout.rewards[step], rollout.ended[step] = self.episodes.rewards(), batch.over
            rollout.drawn[step] = batch.over & (batch.winners == DRAW)
            rollout.luck[step] = (batch.luck() - luck) / batch.stakes
            self._total_rewards += rollout.rewards[step]
            self._lengths += 1
            ended = np.flatnonzero(rollout.ended[step])
            if not watch(self._endings(ended)):
                return None
            if len(ended):
                self._advance(rollout, step + 1, np.full(len(ended), loop.NEW_EPISODE), ended, policy)
        return rollout

    def _run(self, orders: Indices, battles: Indices, outputs: Outputs | None = None) -> None:
        self.batch.run(self.episodes.prepare(orders, battles), battles, outputs)

    def _advance(
        self, rollout: Rollout, step: int, orders: Indices, battles: Indices, policy: Policy
    ) -> None:
        """Carry out the orders, and write the decisions that the battles come to as those of `step`."""
        tables, count, legal = self.batch.tables, len(battles), rollout.legal
        situations: Observations = {key: table[step] for key, table in rollout.situations.items()}
        observed = situations if count == self.batch.size else empty_tables(tables, count, options=False)
        listed = legal.count
        outputs = Outputs(tables, count, observed, legal if step < self.steps else None, policy)
        self._run(orders, battles, outputs)
        rollout.values[step, battles] = outputs.advice["value"]
        if step < self.steps:
            owners, advice = legal.owners[listed:], outputs.advice
            odds = np.exp(legal.scores[listed:] - legal.scores[advice["option"]][owners])  # to the one drawn
            rollout.log_probs[step, battles] = -np.log(np.bincount(owners, odds))
            rollout.actions[step, battles] = advice["action"]
            rollout.first_options[step, battles] = advice["first_option"]
            rollout.option_counts[step, battles] = np.bincount(owners)
        if observed is not situations:
            for key, rows in observed.items():
                situations[key][battles] = rows

    def _endings(self, battles: Indices) -> list[Ending]:
        episodes = self.episodes
        opponents = [episodes.opponents[number].original for number in episodes.opponent_numbers()[battles]]
        tallies = (
            each[battles].tolist() for each in (episodes.outcomes(), self._total_rewards, self._lengths)
        )
        endings = list(map(Ending, opponents, *tallies))
        self._total_rewards[battles] = self._lengths[battles] = 0
        return endings


def _usual_length(tables: Tables) -> int:
    """One side's decisions in a battle between tacticians."""
    batch = Batch(tables, 8)
    batch.start(batch.everyone, Tactic("tactician").seat_in(batch))
    return int(batch.decisions.mean()) // 2
