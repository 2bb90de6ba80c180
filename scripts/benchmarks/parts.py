"""A benchmark made of parts, each of which prints one table under its docstring."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

import typer

from hexwar_agents.arena.reports.markdown import markdown
from hexwar_env.scenario import shipped_scenarios

YARDSTICK = "tactician"
FAMILIES = ["any-galactic", "any-mech"]
OTHERS = ("random", "rusher", "sniper", "defender")

Effort = TypeVar("Effort")
Table = Iterator[Sequence[object]]  # its headings, then its rows


def everywhere() -> list[str]:
    return [*FAMILIES, *shipped_scenarios()]


def require_known(names: Iterable[str], parts: Mapping[str, object]) -> None:
    if unknown := set(names) - parts.keys():
        raise typer.BadParameter(f"no part {min(unknown)!r}; choose from {', '.join(parts)}")


def print_parts(names: Iterable[str], parts: Mapping[str, Callable[[Effort], Table]], effort: Effort) -> None:
    for name in names:
        headings, *rows = parts[name](effort)
        table = markdown(list(map(str, headings)), rows)
        print(f"### {name}\n\n{parts[name].__doc__}\n\n{table}\n", flush=True)
