"""Calls of an exported library as data: made here through ctypes, or written out for another host to make."""

import ctypes
import json
import struct
from collections.abc import Iterable, Iterator
from enum import Enum
from pathlib import Path
from typing import Any, NamedTuple

from hexwar_env.embedded.interface import ADDRESSES, CODES, FUNCTIONS, HANDLES, JSON, RESULTS

NUMBERS = {function.name: number for number, function in enumerate(FUNCTIONS)}
VARIABLES = 1 << 15  # that hold handles. An argument names a handle by its variable, which is 0 unless given
NUMBER, TEXT, HANDLE, RESULT, LAST = range(5)  # kinds of argument, as the drivers have them too
GUARD = b"\xa5" * 16


class Special(Enum):
    LAST_REPLY = 0


class Raw(int):
    """A handle itself, in place of its variable."""


class Call(NamedTuple):
    function: str
    given: dict[str, Any]
    capacity: int = 1 << 16  # below 0, the reply's address is null too

    def arguments(self) -> Iterator[tuple[int, Any]]:
        """Each with its kind. None is a null address, and bytes go as they are."""
        for name in FUNCTIONS[NUMBERS[self.function]].arguments:
            value = self.given.get(name, 0 if name in RESULTS or name not in ADDRESSES else None)
            if value is Special.LAST_REPLY:
                yield LAST, 0
            elif value is None or isinstance(value, Raw) or name not in ADDRESSES + HANDLES:
                yield NUMBER, value or 0
            elif name in HANDLES + RESULTS:
                yield HANDLE if name in HANDLES else RESULT, value
            elif isinstance(value, bytes):
                yield TEXT, value if name == "contents" else value + b"\0"
            else:
                yield TEXT, (json.dumps(value) if name in JSON else value).encode() + b"\0"


class Reply(NamedTuple):
    code: str
    text: str

    @property
    def value(self) -> Any:
        return json.loads(self.text) if self.text else None


def opening(folder: Path, variable: int = 0) -> Call:
    data = (folder / "hexwar.data").read_bytes()
    return Call("open", {"contents": data, "length": len(data), "new_library": variable})


def write_script(path: Path, calls: Iterable[Call]) -> None:
    """Longs: each call's function, capacity and count of arguments; then each one's kind and number.

    A text's number is its length, and its bytes follow.
    """
    with path.open("wb") as script:
        for call in calls:
            arguments = list(call.arguments())
            script.write(struct.pack("<3q", NUMBERS[call.function], call.capacity, len(arguments)))
            for kind, value in arguments:
                number, text = (len(value), value) if kind == TEXT else (value, b"")
                script.write(struct.pack("<2q", kind, number) + text)


def read_replies(path: Path) -> list[Reply]:
    """A line each: the code's digit, and then the text."""
    names = list(CODES)
    return [Reply(names[int(line[:1])], line[1:].decode()) for line in path.read_bytes().splitlines()]


class Library:
    """A shared library in this process."""

    def __init__(self, path: Path) -> None:
        self.code, self.handles = ctypes.CDLL(str(path)), (ctypes.c_int64 * VARIABLES)()
        self._last = b""

    def _passed(self, kind: int, value: Any) -> Any:
        if kind == RESULT:
            return ctypes.byref(self.handles, 8 * value)
        if kind in (TEXT, LAST):
            return value if kind == TEXT else self._last
        return ctypes.c_int64(self.handles[value] if kind == HANDLE else value)

    def make(self, call: Call) -> Reply:
        size = max(call.capacity, 0)
        room = ctypes.create_string_buffer(b"?" * size + GUARD)
        passed = [self._passed(*argument) for argument in call.arguments()]
        passed += [None if call.capacity < 0 else room, ctypes.c_int64(abs(call.capacity))]
        code = self.code[f"hexwar_{call.function}"](*passed)
        assert ctypes.string_at(ctypes.byref(room, size), len(GUARD)) == GUARD, (
            f"{call.function} wrote past its reply"
        )
        self._last = text = room.value if size else b""
        assert not size or len(text) < size, f"{call.function} did not end its reply"
        return Reply(list(CODES)[code], text.decode())

    def __call__(self, function: str, capacity: int = 1 << 16, **given: Any) -> Reply:
        return self.make(Call(function, given, capacity))
