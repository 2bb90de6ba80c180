"""The process that an `AgentProcess` starts: it holds a user's agent, and answers for it."""

import contextlib
import copy
import os
import pickle
import random
import sys
import threading
from queue import SimpleQueue
from typing import IO, Any

import numpy as np

from hexwar_agents.agents.child_process import family_of, kill
from hexwar_agents.agents.specs import load_agent
from hexwar_agents.arena.playing.agent_process import packed, read_packed
from hexwar_agents.arena.playing.forfeits import ForfeitError, ask_or_forfeit, reason_for
from hexwar_env.agent import as_agent
from hexwar_env.core.dice import derive_seed
from hexwar_env.errors import InputError
from hexwar_env.runtime.batch import Batch
from hexwar_env.runtime.tables import Tables


class Host:
    """Each game gets a fresh copy of the agent and seeded global generators, so no game sways another."""

    original: Any = None

    def begin(self, source: str | bytes, paths: list[str], tables: Tables, size: int) -> bool:
        sys.path += [path for path in paths if path not in sys.path]
        self.source, self.batch, self.copies = source, Batch(tables, size, reused=True), dict[int, Any]()
        if self.original is None:
            self.original = self._load()
        self.original.check(tables.ruleset.name)
        return bool(self.original.takes_batches)

    def ask(self, battles: list[int], saved: bytes) -> list[int]:
        batch, first = self.batch, battles[0]
        batch.load(np.array(battles, np.int64), saved)
        _seed_globals(derive_seed("globals", batch.seeds[first], batch.decisions[first]))
        if first not in self.copies:
            self.copies[first] = self.original if self.original.takes_batches else self._copy()
        return list(ask_or_forfeit(self.copies[first], batch, np.array(battles, np.int64)).tolist())

    def _load(self) -> Any:
        _seed_globals(0)
        return as_agent(
            load_agent(self.source) if isinstance(self.source, str) else pickle.loads(self.source)
        )

    def _copy(self) -> Any:
        try:
            return copy.deepcopy(self.original)
        except Exception:  # it holds a file, a lock or a process
            return self._load()


def _seed_globals(seed: int) -> None:
    random.seed(seed)
    np.random.seed(seed % 2**32)


def _listen(pipe: IO[bytes], inbox: SimpleQueue[bytes]) -> None:
    """The pipe closes even if the parent is killed, and this thread sees it even if the agent hangs."""
    with contextlib.suppress(OSError):
        while message := read_packed(pipe):
            inbox.put(message)
    kill(os.getpid(), family_of(os.getpid()))
    os._exit(1)  # on Windows, which has no group to kill


def _answer(host: Host, message: bytes) -> tuple[Any, str | None]:
    """What the host's method returned, or else why it failed."""
    try:
        method, *arguments = pickle.loads(message)
        return getattr(host, method)(*arguments), None
    except (ForfeitError, InputError) as error:
        return None, str(error)
    except BaseException as error:
        return None, reason_for(error)


def main() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # what the agent prints must reach neither our pipe nor the parent's results
    sys.stdout = sys.stderr
    inbox, host = SimpleQueue[bytes](), Host()
    threading.Thread(target=_listen, args=(requests, inbox), daemon=True).start()
    while True:
        replies.write(packed(_answer(host, inbox.get())))
        replies.flush()


if __name__ == "__main__":
    main()
