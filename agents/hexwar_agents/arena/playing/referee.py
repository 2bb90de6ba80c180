"""Plays one job to the end, and rules on forfeits."""

import threading
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexwar_agents.arena.playing.agent_process import AgentProcess
from hexwar_agents.arena.playing.forfeits import ForfeitError, ask_or_forfeit
from hexwar_agents.arena.playing.jobs import OUTCOME, Job, Played
from hexwar_agents.arena.playing.players import Player
from hexwar_agents.arena.playing.tally import tally
from hexwar_env.agent import takes_batches
from hexwar_env.engine.episodes import OUTSIDE
from hexwar_env.errors import InputError
from hexwar_env.rulesets import RULES_VERSION
from hexwar_env.runtime.batch import Batch, Indices
from hexwar_env.runtime.tables import tables_for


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
        if player.time_limit is None:
            return Asker(partial(ask_or_forfeit, player.agent), takes_batches(player.agent))
        with self._lock:
            self._require_open()
            key = threading.get_ident(), player.key
            process = self._processes[key] = self._processes.get(key) or AgentProcess(player)
        return Asker(process.ask, process.begin(batch.tables, batch.size))

    def play(self, job: Job) -> Played:
        if job.rules != RULES_VERSION:
            raise InputError(
                f"a worker has rules version {RULES_VERSION}, not {job.rules}; install one HexWar on all"
            )
        batch = Batch(tables_for(job.scenario), len(job.seeds), recording=job.tallied)
        scripts = np.array([p.agent.number_in(batch) if p.is_compiled else OUTSIDE for p in job.players])
        batch.start(job.seeds, scripts[np.column_stack([job.seats, 1 - job.seats])])
        if any(player.is_guest for player in job.players):
            with self._guests:
                reasons = self._play_outsiders(job, batch)
        else:
            reasons = self._play_outsiders(job, batch)
        tallies = tally(batch, job.seats) if job.tallied else ()
        return Played(job, _outcomes(batch, list(reasons)), reasons, tallies, batch.stakes())

    def _play_outsiders(self, job: Job, batch: Batch) -> dict[int, str]:
        askers = {
            n: self.asker(player, batch) for n, player in enumerate(job.players) if not player.is_compiled
        }
        # With no network to feed, games go one by one, for the sake of agents that remember.
        at_once = batch.size if any(asker.takes_batches for asker in askers.values()) else 1
        forfeited, reasons = np.zeros(batch.size, bool), dict[int, str]()
        while len(live := np.flatnonzero(~(batch.states["over"].astype(bool) | forfeited))[:at_once]):
            self._require_open()
            whose = batch.states["side"][live] ^ job.seats[live]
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
    states, outcomes = batch.states, np.zeros(batch.size, OUTCOME)
    outcomes["winner"], outcomes["rounds"] = states["winner"], states["round_number"]
    outcomes["winner"][forfeited] = 1 - states["side"][forfeited]
    outcomes["first_score"], outcomes["second_score"] = states["score"].T
    outcomes["destroyed"] = batch.units_fielded() - (batch.units["alive"] & ~batch.units["reserve"]).sum(
        axis=1
    )
    return outcomes
