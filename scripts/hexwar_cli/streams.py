"""Printing where the encoding lacks some characters, as in a file or a pipe on Windows."""

import codecs
import io
import sys

LOOKALIKES = str.maketrans("→↘↙←↖↗×−", ">vv<^^x-") | str.maketrans({"±": "+/-", "…": "..."})


def _spelled_out(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end].translate(LOOKALIKES)
    return lacking.encode("ascii", "backslashreplace").decode(), error.end


def print_any_character() -> None:
    """Our own marks become their like in ASCII, and anything else its `\\u` escape."""
    codecs.register_error("hexwar", _spelled_out)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="hexwar")
