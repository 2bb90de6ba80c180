"""Collecting everything that is wrong with a file, to say it all at once."""

from collections.abc import Iterable
from typing import NamedTuple

from hexwar_env.errors import InputError
from hexwar_env.files.document import KeyPath, Place, locate
from hexwar_env.files.suggest import LONGEST_QUOTE

MOST_PROBLEMS = 50
KEPT = "\n\u200c\u200d"  # the two joiners are part of Persian words and of emoji


class Problem(NamedTuple):
    path: KeyPath
    message: str
    place: Place | None = None  # looked up from the path when not given


def printable(text: str) -> str:
    """Text whose control characters are spelled out, so that it cannot drive a terminal."""
    return "".join(c if c.isprintable() or c in KEPT else repr(c)[1:-1] for c in text)


class Problems:
    """What is wrong with one document."""

    def __init__(self, data: object = None, source: str | None = None) -> None:
        self.data = data
        self.source = source
        self.found: list[Problem] = []

    def about(self, data: object, source: str | None = None) -> "Problems":
        """A view that adds to this list, but looks up places in another document."""
        view = Problems(data, source or self.source)
        view.found = self.found
        return view

    def add(self, path: KeyPath, message: str, place: Place | None = None) -> None:
        problem = Problem(
            path,
            message,
            place or locate(self.data, path) or Place(self.source or "", 1 if self.source else 0),
        )
        if problem not in self.found:
            self.found.append(problem)
        if len(self.found) > MOST_PROBLEMS:
            self.raise_any()

    def extend(self, problems: Iterable[Problem], under: KeyPath = ()) -> None:
        for path, message, place in problems:
            self.add((*under, *path), message, place)

    def raise_any(self) -> None:
        """Raise one InputError with a line for each problem, in the order of the file."""
        if not self.found:
            return
        in_order = sorted(self.found[:MOST_PROBLEMS], key=lambda problem: problem.place or ())
        lines = [
            ": ".join(filter(None, (str(place), ".".join(str(s)[:LONGEST_QUOTE] for s in path), message)))
            for path, message, place in in_order
        ]
        if len(self.found) > MOST_PROBLEMS:
            lines.append(f"... stopped after {MOST_PROBLEMS} errors")
        raise InputError(printable("\n".join(lines))) from None
