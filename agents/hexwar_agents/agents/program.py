"""A `cmd:` agent: any program that answers `hello` and `decide` in lines of JSON on its standard streams."""

import contextlib
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import threading
import weakref
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any, Self

import psutil
from pydantic_core import to_json

from hexwar_agents.agents.child_process import start_apart
from hexwar_agents.protocol.choices import legal_action, legal_options
from hexwar_agents.protocol.messages import MAX_MESSAGE_BYTES, PROTOCOL, Decided, read_json, read_message
from hexwar_agents.protocol.vocabulary import Json
from hexwar_env.battle import Battle
from hexwar_env.core.actions import Action
from hexwar_env.errors import FieldError, IllegalActionError, InputError
from hexwar_env.files.problems import printable
from hexwar_env.files.suggest import quote

STARTING_SECONDS = 170  # enough for `hexwar bot` to compile the engine
THINKING_SECONDS = 60  # the arena has a shorter limit of its own
PARTING_SECONDS = 1
WINDOWS_WORD = re.compile(r"""'([^']*)'(?!\S)|((?:"[^"]*"|[^\s"])+)|(")""")


def command_words(command: str) -> list[str]:
    """No shell is involved."""
    try:
        return _windows_words(command) if sys.platform == "win32" else shlex.split(command)
    except ValueError as error:
        raise InputError(f"cmd:{printable(command)}: {str(error).lower()}") from None


def _windows_words(command: str) -> list[str]:
    """A backslash is part of a path, and so is an apostrophe, unless a pair of them encloses a whole word."""
    found = WINDOWS_WORD.findall(command)
    if any(unclosed for *_, unclosed in found):
        raise ValueError("no closing quotation")
    return [enclosed or word.replace('"', "") for enclosed, word, _ in found]


class Program:
    """Every message is complete in itself, so one process serves any number of battles."""

    def __init__(self, command: str, seconds: float = THINKING_SECONDS, folder: str | None = None) -> None:
        self.command, self.seconds, self.folder = command.strip(), seconds, folder or str(Path.cwd())
        self.name, self._words = f"cmd:{self.command}", command_words(command)
        if not self._words:
            raise InputError("cmd: names no program; write it as in `cmd:node my_bot.js`")
        self._lock, self._count = threading.Lock(), 0
        self._process: _Process | None = None

    def __repr__(self) -> str:
        return f"Program({self.command!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Program, (self.command, self.seconds, self.folder)

    def __deepcopy__(self, _: Any) -> Self:
        return self

    def within(self, milliseconds: float) -> "Program":
        """The same program, with so long for each decision."""
        return Program(self.command, milliseconds / 1000, self.folder)

    def check(self, ruleset: str) -> None:
        with self._lock:
            self._greeted(ruleset)

    def act(self, battle: Battle) -> Action:
        seed = int(battle.batch.seats["seed"][0]) % 2**32  # a size that every language can hold
        request = {
            "type": "decide",
            "position": battle.to_dict(),
            "seed": seed,
            "legal": legal_options(battle),
        }
        with self._lock:
            reply = self._exchange(self._greeted(battle.ruleset.name), request, self.seconds)
        try:
            return legal_action(battle, read_message(Decided, reply).action or {})
        except FieldError as error:
            raise IllegalActionError(printable(f"{self.name}: {error}")) from None

    def close(self) -> None:
        if self._process:
            self._process.end()

    def _greeted(self, ruleset: str) -> "_Process":
        if self._process is None or not self._process.is_mine():
            self._process = _Process(self._words, self.folder)
        if ruleset not in self._process.rulesets:
            self._exchange(self._process, {"type": "hello", "ruleset": ruleset}, STARTING_SECONDS)
            self._process.rulesets.add(ruleset)
        return self._process

    def _exchange(self, process: "_Process", request: Json, seconds: float) -> Json:
        self._count += 1
        try:
            line = process.ask(to_json({"protocol": PROTOCOL, "id": self._count} | request), seconds)
            try:
                reply = read_json(line)
            except FieldError:
                printed = quote(line.decode(errors="replace").strip())
                raise InputError(
                    f"printed {printed}, which is no JSON object; log to standard error"
                ) from None
            if reply.get("id", self._count) != self._count:
                raise InputError(f"answered message {quote(reply['id'])} when {self._count} was asked")
        except BaseException as error:
            process.end()  # or a late line would pass for the next answer
            if isinstance(error, InputError):
                raise InputError(printable(f"{self.name}: {error}")) from None
            raise
        if error_in := reply.get("error"):
            words = error_in.get("message") if isinstance(error_in, dict) else error_in
            raise InputError(printable(f"{self.name} refused `{request['type']}`: {json.dumps(words)[:400]}"))
        return reply


class _Process:
    """A thread does the reading and the writing, since either could wait for ever on a program that hangs."""

    def __init__(self, words: list[str], folder: str) -> None:
        try:
            program = shutil.which(words[0]) or words[0]
            self._child = start_apart([program, *words[1:]], folder)
        except OSError as error:
            raise InputError(printable(f"cmd:{shlex.join(words)}: cannot be run: {error.strerror}")) from None
        self.rulesets, self._parent = set[str](), os.getpid()
        self._questions, self._answers = SimpleQueue[bytes | None](), SimpleQueue[bytes]()
        pipes = self._child.stdin, self._child.stdout
        threading.Thread(target=_relay, args=(*pipes, self._questions, self._answers), daemon=True).start()
        self.end = weakref.finalize(self, _end, self._child, self._questions, self._parent)

    def is_mine(self) -> bool:
        """A forked copy of this process needs a program of its own."""
        return self.end.alive and self._parent == os.getpid()

    def ask(self, line: bytes, seconds: float) -> bytes:
        self._questions.put(line)
        try:
            answer = self._answers.get(timeout=seconds)
        except Empty:
            raise InputError(f"gave no answer in {seconds:g} s; end each with a newline, and flush") from None
        if not answer:
            self.end()
            raise InputError(f"ended with status {self._child.returncode} instead of answering")
        return answer


def _relay(
    stdin: IO[bytes], stdout: IO[bytes], questions: SimpleQueue[bytes | None], answers: SimpleQueue[bytes]
) -> None:
    with contextlib.suppress(OSError), stdout, stdin:
        while (line := questions.get()) is not None:
            stdin.write(line + b"\n")
            stdin.flush()
            while (answer := stdout.readline(MAX_MESSAGE_BYTES + 1)).isspace():
                pass
            answers.put(answer)
    answers.put(b"")


def _end(child: subprocess.Popen[bytes], questions: SimpleQueue[bytes | None], parent: int) -> None:
    """Close its input, and then kill whatever is left of it and its children."""
    if parent != os.getpid():
        return
    family = []
    with contextlib.suppress(psutil.Error):
        family = psutil.Process(child.pid).children(recursive=True)
    questions.put(None)
    with contextlib.suppress(subprocess.TimeoutExpired):
        child.wait(PARTING_SECONDS)
    child.kill()
    child.wait()
    for member in family:
        with contextlib.suppress(psutil.Error):
            member.kill()
