"""The one supervisor of agents' processes: it asks with a time limit, and leaves no process behind.

Pools such as Pebble's and loky's run only Python functions, and an agent may be any program.
"""

import contextlib
import os
import signal
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable, Mapping, Sequence
from queue import Empty, SimpleQueue
from typing import IO

import psutil

SUPERVISED = "HEXWAR_SUPERVISED"  # set in a child's environment
NEW_PROCESS_GROUP = 0x200  # Windows' CREATE_NEW_PROCESS_GROUP, for which it turns Ctrl-C off

Reader = Callable[[IO[bytes]], bytes]  # one answer from the child's output; empty once that has closed


class ChildEndedError(Exception):
    """The child ended before it answered."""

    def __init__(self, status: int) -> None:
        super().__init__(f"ended with status {status}")


class ChildProcess:
    """It answers on its standard output, and shares our standard error.

    Ctrl-C does not reach it, so that we can finish tidily. It is ended when this object is dropped.
    """

    def __init__(
        self,
        command: Sequence[str],
        folder: str | None,
        read: Reader,
        parting_seconds: float = 0,
        defaults: Mapping[str, str] = {},
        own_group: bool = False,
    ) -> None:
        """`parting_seconds` are its time to exit once its input closes. `defaults` are for its environment.

        A child's own children stay in its process group, and so end with it, unless they need an `own_group`.
        """
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=folder,
            env={**defaults, **os.environ, SUPERVISED: "1"},
            start_new_session=own_group or SUPERVISED not in os.environ,
            creationflags=NEW_PROCESS_GROUP if sys.platform == "win32" else 0,
        )
        self._parent = os.getpid()
        self._questions, self._answers = SimpleQueue[bytes | None](), SimpleQueue[bytes]()
        relayed = self._process.stdin, self._process.stdout, read, self._questions, self._answers
        threading.Thread(target=_relay, args=relayed, daemon=True).start()
        self.end = weakref.finalize(self, _end, self._process, self._questions, self._parent, parting_seconds)

    @property
    def is_usable(self) -> bool:
        """A forked copy of this process needs a child of its own."""
        return self.end.alive and self._parent == os.getpid()

    def ask(self, question: bytes, seconds: float | None) -> bytes:
        """Raises TimeoutError or ChildEndedError, and the child is then gone."""
        self._questions.put(question)
        try:
            answer = self._answers.get(timeout=seconds)
        except BaseException as error:
            self.end()  # or a late answer would pass for the next
            if isinstance(error, Empty):
                raise TimeoutError from None
            raise
        if not answer:
            self._answers.put(answer)  # for any later question
            self.end()
            raise ChildEndedError(self._process.wait())
        return answer


def _relay(
    stdin: IO[bytes],
    stdout: IO[bytes],
    read: Reader,
    questions: SimpleQueue[bytes | None],
    answers: SimpleQueue[bytes],
) -> None:
    """On a thread of its own, since reading or writing could wait for ever on a child that hangs."""
    with contextlib.suppress(OSError), stdout, stdin:
        while (question := questions.get()) is not None:
            stdin.write(question)
            stdin.flush()
            answers.put(read(stdout))
    answers.put(b"")


def _end(
    process: subprocess.Popen[bytes], questions: SimpleQueue[bytes | None], parent: int, seconds: float
) -> None:
    if parent != os.getpid():
        return
    family = family_of(process.pid)  # now, as a process that has exited no longer has children
    questions.put(None)  # which closes its input
    with contextlib.suppress(subprocess.TimeoutExpired):
        process.wait(seconds)
    kill(process.pid, family)
    process.wait()


def family_of(pid: int) -> list[psutil.Process]:
    """The process's descendants, and then itself."""
    try:
        head = psutil.Process(pid)
        return [*head.children(recursive=True), head]
    except psutil.Error:
        return []


def kill(leader: int, family: Sequence[psutil.Process]) -> None:
    """Kill these processes, and any group of that leader: it also holds those whose parent has crashed."""
    for member in family:
        if member.pid != os.getpid():
            with contextlib.suppress(psutil.Error):
                member.kill()
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            os.killpg(leader, signal.SIGKILL)
