"""Numba's errors in a user's kernel, cut down to the file, the line and a sentence."""

import difflib
import linecache
import re
import traceback
from collections.abc import Iterable
from typing import Any

from numba.core import types

from hexwar_env.errors import CompileError

ALLOCATES = "compiled code cannot make lists, dicts, sets, arrays or text; use numbers, tuples and fields"
LONGEST = 200  # characters of a reason that is left in Numba's words


def fault_in(function: Any, fault: str, line: int | None = None) -> CompileError:
    """At a line of a function or a kernel; by default, its first."""
    code = getattr(function, "py_func", function).__code__
    place = f"{code.co_filename}:{line or code.co_firstlineno}"
    source = linecache.getline(code.co_filename, line).strip() if line else ""
    return CompileError(f"{place}: {code.co_name}: {fault}" + (f"\n    {source}" if source else ""))


def in_short(error: Exception, function: Any) -> CompileError:
    file, text = function.__code__.co_filename, re.sub(r"\x1b\[[\d;]*m", "", str(error))
    # An error that is not Numba's own has no place, but the steps that it went through have.
    steps = [frame.f_locals.get("self") for frame, _ in traceback.walk_tb(error.__traceback__)]
    places = (getattr(step, "loc", None) for step in (error, *reversed(steps)))
    lines = [*map(int, re.findall(rf"Raised from {re.escape(file)} \((\d+)", text))]
    lines += [place.line for place in places if place and place.filename == file]
    if isinstance(error, KeyError) and isinstance(steps[-1], types.Record):
        fault = _missing(error.args[0], steps[-1].fields)
    else:
        fault = _reason(text)
    return fault_in(function, fault, next(iter(lines), None))


def _missing(name: str, known: Iterable[str]) -> str:
    nearest = difflib.get_close_matches(name, known, 1)
    return f"there is no `{name}` here" + "".join(f"; did you mean `{each}`?" for each in nearest)


def _reason(text: str) -> str:
    first = next(
        (line for line in text.splitlines() if line.strip() and not line.startswith("Failed in")), ""
    )
    if found := re.match(r"Unknown attribute '(\w+)'", first):
        return _missing(found[1], ())
    if re.search(r"NRT required|reflected list|Cannot infer the type of variable.*(list|Dict)", text):
        return ALLOCATES
    if found := re.match(r"Untyped global name '(\w+)'", first):
        return f"compiled code cannot use `{found[1]}`; make a function a `@kernel`, and a table a tuple"
    if found := re.match(
        r"No implementation of function Function\(<\D*?(?:function|class) '?([\w.]+)", first
    ):
        kinds = re.search(r">>> \w+(\(.*\))", text)
        return f"compiled code has no `{found[1]}` for {_plain(kinds[1]) if kinds else 'these arguments'}"
    return _plain(first.partition(" Raised from")[0])


def _plain(text: str) -> str:
    """Numba spells a record's type with every field."""
    text = re.sub(r"(?:unaligned )?Record(?=\()", "record\0", text).replace("GameOf(", "game\0(")
    kept, depth = list[str](), 0
    for letter in text:
        if depth or kept[-1:] == ["\0"]:
            depth += (letter == "(") - (letter == ")")
            kept = kept if depth else kept[:-1]
        else:
            kept.append(letter)
    return "".join(kept)[:LONGEST]
