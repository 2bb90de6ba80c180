"""Keeps a user's agent in a process of its own, where a hang or a crash costs it one game and no more."""

import contextlib
import os
import pickle
import signal
import subprocess
import sys
import threading
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any

import cloudpickle
import numpy as np
from numpy.typing import NDArray

from hexwar_agents.agents.child_process import start_apart
from hexwar_agents.arena.playing.forfeits import ForfeitError
from hexwar_agents.arena.playing.players import Player
from hexwar_env.errors import InputError
from hexwar_env.runtime.batch import Batch, Indices
from hexwar_env.runtime.tables import Tables

LOADING_SECONDS = 180  # enough to compile the engine and import torch


def battle_bytes(batch: Batch) -> list[NDArray[np.uint8]]:
    """Views, a row for each battle, of all that an agent needs to be asked about it."""
    arrays = (batch.seats, batch.states, batch.units, batch.hexes, batch.masks)
    return [array.view(np.uint8).reshape(batch.size, -1) for array in arrays]


def send(pipe: IO[bytes], message: object) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def listen(pipe: IO[bytes], inbox: SimpleQueue[Any]) -> None:
    """Pass messages on until the other end is gone, and then None."""
    with contextlib.suppress(EOFError, OSError, pickle.UnpicklingError), pipe:
        while True:
            inbox.put(pickle.load(pipe))
    inbox.put(None)


def end_with_children(pid: int) -> None:
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True, check=False)
        else:
            os.killpg(pid, signal.SIGKILL)


class Guard:
    """The parent's end. The process starts when it is first needed, and again after it was ended."""

    def __init__(self, player: Player) -> None:
        self.player = player
        self._process: subprocess.Popen[bytes] | None = None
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
            if self._process is None:
                self._start()
            return bool(self._call(LOADING_SECONDS, "begin", self._agent, sys.path, tables, size))
        except ForfeitError as error:
            raise InputError(f"{self.player.name} could not be loaded: {error}") from None

    def ask(self, batch: Batch, battles: Indices) -> Indices:
        if self._process is None:
            self.begin(*self._battles)
        rows = [array[battles].tobytes() for array in battle_bytes(batch)]
        return np.array(self._call(self.player.time_limit, "ask", battles.tolist(), rows), np.int64)

    def _start(self) -> None:
        with self._lock:
            if self._closed:
                raise ForfeitError("the games were called off")
            self._process = start_apart(
                [sys.executable, "-m", "hexwar_agents.arena.playing.agent_host"],
                self.player.folder if Path(self.player.folder).is_dir() else None,
                {"PYTHONHASHSEED": "0"},  # sets keep one order, so games repeat
                own_group=True,
            )
        self._inbox: SimpleQueue[Any] = SimpleQueue()
        threading.Thread(target=listen, args=(self._process.stdout, self._inbox), daemon=True).start()

    def _call(self, seconds: float | None, *message: object) -> Any:
        if (process := self._process) and process.stdin:
            with contextlib.suppress(OSError, ValueError):  # it has ended, which the inbox will tell
                send(process.stdin, message)
        try:
            reply = self._inbox.get(timeout=seconds)
        except Empty:
            self._stop()
            raise ForfeitError(f"passed its time limit of {seconds:g} s") from None
        if reply is None:
            raise ForfeitError(f"its process ended with status {self._stop()}")
        answer, reason = reply
        if reason is not None:
            raise ForfeitError(reason)
        return answer

    def _stop(self) -> int | None:
        with self._lock:
            process, self._process = self._process, None
            if process is None or process.stdin is None:
                return None
            end_with_children(process.pid)
            with contextlib.suppress(OSError):
                process.stdin.close()
            return process.wait()

    def close(self) -> None:
        self._closed = True
        self._stop()
