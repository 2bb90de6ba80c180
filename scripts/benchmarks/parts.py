"""A benchmark made of parts, each of which prints one table under its docstring."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

import numpy as np
import typer
from numpy.typing import ArrayLike

from hexwar_agents.arena.reports.markdown import markdown
from hexwar_env.scenario import shipped_scenarios

YARDSTICK = "tactician"
FAMILIES = ["any-galactic", "any-mech"]
OTHERS = ("random", "rusher", "sniper", "defender")

Effort = TypeVar("Effort")
Table = Iterator[Sequence[object]]  # its headings, then its rows


def everywhere() -> list[str]:
    return [*FAMILIES, *shipped_scenarios()]


def by_tenths(chances: ArrayLike, scores: ArrayLike) -> Table:
    """Whether each chance of winning came true."""
    shown, scored = np.asarray(chances), np.asarray(scores)
    tenths = np.minimum(10 * shown, 9).astype(int)
    yield "Chance", "Figures", "Shown", "Scored", "Gap"
    for tenth in np.unique(tenths):
        said, came = shown[tenths == tenth].mean(), scored[tenths == tenth].mean()
        span = f"{tenth / 10:.1f} to {(tenth + 1) / 10:.1f}"
        yield span, np.sum(tenths == tenth), f"{said:.3f}", f"{came:.3f}", f"{came - said:+.3f}"


def require_known(names: Iterable[str], parts: Mapping[str, object]) -> None:
    if unknown := set(names) - parts.keys():
        raise typer.BadParameter(f"no part {min(unknown)!r}; choose from {', '.join(parts)}")


def print_parts(names: Iterable[str], parts: Mapping[str, Callable[[Effort], Table]], effort: Effort) -> None:
    for name in names:
        headings, *rows = parts[name](effort)
        table = markdown(list(map(str, headings)), rows)
        print(f"### {name}\n\n{parts[name].__doc__}\n\n{table}\n", flush=True)
