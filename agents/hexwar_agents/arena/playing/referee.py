"""Plays one job to the end, and rules on forfeits."""

import threading
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexwar_agents.arena.playing.agent_process import AgentProcess
from hexwar_agents.arena.playing.forfeits import ForfeitError, ask_or_forfeit
from hexwar_agents.arena.playing.jobs import ENDINGS, OUTCOME, Job, Played
from hexwar_agents.arena.playing.players import Player
from hexwar_agents.arena.playing.tally import tally
from hexwar_env.engine.blocks import OUTSIDE
from hexwar_env.errors import InputError
from hexwar_env.rulesets import rules_version
from hexwar_env.runtime.batch import Batch, Indices
from hexwar_env.runtime.tables import tables_for
from hexwar_env.stopping import until


class Asker(NamedTuple):
    ask: Callable[[Batch, Indices], Indices]
    takes_batches: bool


class Referee:
    """Any number of threads may share one. Closing it ends the processes of users' agents."""

    def __init__(self) -> None:
        self._processes: dict[tuple[int, str], AgentProcess] = {}
        self._lock, self._guests = threading.Lock(), threading.Lock()
        self._closed = False

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for process in self._processes.values():
                process.close()

    def asker(self, player: Player, batch: Batch) -> Asker:
        if player.agent and player.time_limit is None:
            return Asker(partial(ask_or_forfeit, player.agent), player.agent.takes_batches)
        with self._lock:
            self._require_open()
            key = threading.get_ident(), player.key
            process = self._processes[key] = self._processes.get(key) or AgentProcess(player)
        return Asker(process.ask, process.begin(batch.tables, batch.size))

    def play(self, job: Job) -> Played:
        if job.rules != (own := rules_version(job.scenario.ruleset)):
            raise InputError(
                f"a worker has rules version {own}, not {job.rules}; install the same packages on all"
            )
        batch = Batch(tables_for(job.scenario), len(job.seeds), recording=job.tallied)
        seats = [player.agent.seat_in(batch) if player.agent else OUTSIDE for player in job.players]
        guests = self._guests if any(player.is_guest for player in job.players) else nullcontext()
        with guests, until(lambda: self._closed):
            batch.start(job.seeds, np.array(seats)[np.column_stack([job.seats, 1 - job.seats])])
            reasons = self._play_outsiders(job, batch, seats)
        self._require_open()
        tallies = tally(batch, job.seats) if job.tallied else ()
        return Played(job, _outcomes(batch, list(reasons)), reasons, tallies, batch.stakes)

    def _play_outsiders(self, job: Job, batch: Batch, seats: list[int]) -> dict[int, str]:
        askers = {n: self.asker(player, batch) for n, player in enumerate(job.players) if seats[n] == OUTSIDE}
        # With no network to feed, games go one by one, for the sake of agents that remember.
        at_once = batch.size if any(asker.takes_batches for asker in askers.values()) else 1
        forfeited, reasons = np.zeros(batch.size, bool), dict[int, str]()
        while len(live := np.flatnonzero(~(batch.over | forfeited))[:at_once]):
            self._require_open()
            whose = batch.sides[live] ^ job.seats[live]
            for number, asker in askers.items():
                reasons |= _take_turns(asker, batch, live[whose == number])
            forfeited[list(reasons)] = True
        return reasons

    def _require_open(self) -> None:
        if self._closed:
            raise InterruptedError("the games were called off")


def _take_turns(asker: Asker, batch: Batch, battles: Indices) -> dict[int, str]:
    """Play a decision in each battle, and return the reasons of those forfeited."""
    if len(battles) == 1 or (len(battles) and asker.takes_batches):
        try:
            batch.step(asker.ask(batch, battles), battles)
            return {}
        except ForfeitError as error:
            if len(battles) == 1:
                return {int(battles[0]): str(error)}
    # After a batch fails, asking one by one shows which games are at fault.
    reasons: dict[int, str] = {}
    for battle in battles:
        reasons |= _take_turns(asker, batch, np.array([battle]))
    return reasons


def _outcomes(batch: Batch, forfeited: list[int]) -> NDArray[Any]:
    outcomes, units = np.zeros(batch.size, OUTCOME), batch.units
    outcomes["winner"], outcomes["rounds"] = batch.winners, batch.rounds
    outcomes["winner"][forfeited] = 1 - batch.sides[forfeited]
    outcomes["first_score"], outcomes["second_score"] = batch.scores.T
    outcomes["destroyed"] = units.destroyed.sum(axis=1)
    outcomes["ending"] = batch.reasons
    outcomes["ending"][forfeited] = ENDINGS.index("forfeit")
    return outcomes
