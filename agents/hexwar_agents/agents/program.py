"""A `cmd:` agent: any program that answers `hello` and `decide` in lines of JSON on its standard streams."""

import json
import re
import shlex
import shutil
import sys
import threading
from pathlib import Path
from typing import IO, Any, Self

from pydantic_core import to_json

from hexwar_agents.agents.child_process import ChildEndedError, ChildProcess
from hexwar_agents.protocol.choices import legal_action, legal_options
from hexwar_agents.protocol.messages import MAX_MESSAGE_BYTES, PROTOCOL, Decided, read_json, read_message
from hexwar_agents.protocol.vocabulary import Json
from hexwar_env.agents.base import BaseAgent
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


class Program(BaseAgent):
    """Every message is complete in itself, so one process serves any number of battles."""

    def __init__(self, command: str, seconds: float = THINKING_SECONDS, folder: str | None = None) -> None:
        self.command, self.seconds, self.folder = command.strip(), seconds, folder or str(Path.cwd())
        self.name, self._words = f"cmd:{self.command}", command_words(command)
        if not self._words:
            raise InputError("cmd: names no program; write it as in `cmd:node my_bot.js`")
        self._lock, self._count = threading.Lock(), 0
        self._process: ChildProcess | None = None

    def __repr__(self) -> str:
        return f"Program({self.command!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Program, (self.command, self.seconds, self.folder)

    def __deepcopy__(self, _: Any) -> Self:
        return self

    def within(self, milliseconds: float) -> Self:
        """The same program, with so long for each decision."""
        return type(self)(self.command, milliseconds / 1000, self.folder)

    def check(self, ruleset: str) -> None:
        with self._lock:
            self._greeted(ruleset)

    def act(self, battle: Battle) -> Action:
        battle = battle.for_decider()
        seed = int(battle.batch.seeds[0]) % 2**32  # a size that every language can hold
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

    def _greeted(self, ruleset: str) -> ChildProcess:
        if self._process is None or not self._process.is_usable:
            self._process, self._rulesets = self._start(), set[str]()
        if ruleset not in self._rulesets:
            self._exchange(self._process, {"type": "hello", "ruleset": ruleset}, STARTING_SECONDS)
            self._rulesets.add(ruleset)
        return self._process

    def _start(self) -> ChildProcess:
        name, *arguments = self._words
        try:
            return ChildProcess(
                [shutil.which(name) or name, *arguments], self.folder, _read_line, PARTING_SECONDS
            )
        except OSError as error:
            raise InputError(printable(f"{self.name}: cannot be run: {error.strerror}")) from None

    def _exchange(self, process: ChildProcess, request: Json, seconds: float) -> Json:
        self._count += 1
        line = to_json({"protocol": PROTOCOL, "id": self._count} | request) + b"\n"
        try:
            reply = _read_reply(process.ask(line, seconds), self._count)
        except TimeoutError:
            fault = f"gave no answer in {seconds:g} s; end each with a newline, and flush"
            raise InputError(printable(f"{self.name}: {fault}")) from None
        except ChildEndedError as error:
            raise InputError(printable(f"{self.name}: {error} instead of answering")) from None
        except InputError as error:
            process.end()  # or a late line would pass for the next answer
            raise InputError(printable(f"{self.name}: {error}")) from None
        if error_in := reply.get("error"):
            words = error_in.get("message") if isinstance(error_in, dict) else error_in
            raise InputError(printable(f"{self.name} refused `{request['type']}`: {json.dumps(words)[:400]}"))
        return reply


def _read_line(output: IO[bytes]) -> bytes:
    while (line := output.readline(MAX_MESSAGE_BYTES + 1)).isspace():
        pass
    return line


def _read_reply(line: bytes, number: int) -> Json:
    try:
        reply = read_json(line)
    except FieldError:
        printed = quote(line.decode(errors="replace").strip())
        raise InputError(f"printed {printed}, which is no JSON object; log to standard error") from None
    if reply.get("id", number) != number:
        raise InputError(f"answered message {quote(reply['id'])} when {number} was asked")
    return reply
