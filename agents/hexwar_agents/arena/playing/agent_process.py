"""Keeps a user's agent in a process of its own, where a hang or a crash costs it one game and no more."""

import pickle
import sys
import threading
from pathlib import Path
from typing import IO, Any

import cloudpickle
import numpy as np

from hexwar_agents.agents.child_process import ChildEndedError, ChildProcess
from hexwar_agents.arena.playing.forfeits import ForfeitError
from hexwar_agents.arena.playing.players import Player
from hexwar_env.errors import InputError
from hexwar_env.runtime.batch import Batch, Indices
from hexwar_env.runtime.tables import Tables

LOADING_SECONDS = 180  # enough to compile the engine and import torch
LENGTH_BYTES = 8


def packed(message: object) -> bytes:
    content = pickle.dumps(message)
    return len(content).to_bytes(LENGTH_BYTES) + content


def read_packed(pipe: IO[bytes]) -> bytes:
    """The pickle of the next message; empty if the other end is gone."""
    length = int.from_bytes(pipe.read(LENGTH_BYTES))
    content = pipe.read(length)
    return content if len(content) == length else b""


class AgentProcess:
    """The parent's end. The process starts when it is first needed, and again after it was ended."""

    def __init__(self, player: Player) -> None:
        self.player = player
        self._process: ChildProcess | None = None
        self._lock, self._closed = threading.Lock(), False
        try:
            self._agent = player.spec if player.agent is None else cloudpickle.dumps(player.agent)
        except Exception as error:
            raise InputError(
                f"{player.name} needs a process of its own for a time limit, and cannot be copied there "
                f"({error}); name it as py:FILE.py:CLASS, or play without a time limit"
            ) from None

    def begin(self, tables: Tables, size: int) -> bool:
        """Get ready for new battles. True if the agent takes whole batches."""
        self._battles = tables, size
        try:
            return bool(self._call(LOADING_SECONDS, "begin", self._agent, sys.path, tables, size))
        except ForfeitError as error:
            raise InputError(f"{self.player.name} could not be loaded: {error}") from None

    def ask(self, batch: Batch, battles: Indices) -> Indices:
        if not (self._process and self._process.is_usable):
            self.begin(*self._battles)
        saved = batch.save(battles)
        return np.array(self._call(self.player.time_limit, "ask", battles.tolist(), saved), np.int64)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            if self._process:
                self._process.end()

    def _running(self) -> ChildProcess:
        with self._lock:
            if self._closed:
                raise ForfeitError("the games were called off")
            if not (self._process and self._process.is_usable):
                self._process = ChildProcess(
                    [sys.executable, "-m", "hexwar_agents.arena.playing.agent_host"],
                    self.player.folder if Path(self.player.folder).is_dir() else None,
                    read_packed,
                    defaults={"PYTHONHASHSEED": "0"},  # sets keep one order, so games repeat
                    own_group=True,
                )
            return self._process

    def _call(self, seconds: float | None, *message: object) -> Any:
        try:
            answer, reason = pickle.loads(self._running().ask(packed(message), seconds))
        except TimeoutError:
            raise ForfeitError(f"passed its time limit of {seconds:g} s") from None
        except ChildEndedError as error:
            raise ForfeitError(f"its process {error}") from None
        if reason is not None:
            raise ForfeitError(reason)
        return answer
