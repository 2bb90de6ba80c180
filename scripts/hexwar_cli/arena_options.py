"""The options and the printing that the arena's subcommands share."""

import time
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from hexwar_cli.options import console, note

if TYPE_CHECKING:
    from hexwar_agents.arena.statistics.endings import Ending
    from hexwar_env.runtime.tables import ScenarioOrFamily

SECONDS_BETWEEN_LINES = 10  # of progress, where there is no terminal for a bar

ScenariosOption = Annotated[
    list[str] | None,
    typer.Option(
        "--scenario",
        metavar="NAME|FILE",
        help="A shipped scenario or family, or a YAML file (default: skirmish). Repeatable.",
    ),
]
CoresOption = Annotated[int | None, typer.Option(metavar="N", help="The most cores to use (default: all).")]
RayOption = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Play on this Ray cluster; 'local' starts one on loopback."),
]
ResumeOption = Annotated[
    bool,
    typer.Option(
        "--resume", help="Keep the finished games of py: and cmd: agents too, which have not changed."
    ),
]
TimeLimitOption = Annotated[
    float | None,
    typer.Option(
        metavar="SECONDS", help="A py: agent that takes longer over a decision forfeits (default: 5)."
    ),
]


def scenarios_from(names: Sequence[str] | None, changes: Sequence[str] | None) -> list["ScenarioOrFamily"]:
    from hexwar_env.family import load_scenario_or_family

    return [load_scenario_or_family(name, changes or ()) for name in names or ["skirmish"]]


def words_in(lists: list[str]) -> list[str]:
    """From an option that is repeated, or has commas."""
    return [word.strip() for text in lists for word in text.split(",") if word.strip()] or lists


@contextmanager
def watching() -> Iterator[Callable[[float, str], None]]:
    """Shows progress while the games are played, and then the warnings that they raised."""
    from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

    from hexwar_agents.arena.playing.forfeits import ForfeitWarning
    from hexwar_env.files.problems import printable

    screen = console(stderr=True)
    columns = BarColumn(), TimeRemainingColumn(), TextColumn("{task.description}", markup=False)
    bar = Progress(*columns, console=screen, transient=True, disable=not screen.is_terminal)
    task, last_line = bar.add_task("Starting", total=1), time.monotonic()

    def show(share: float, words: str) -> None:
        nonlocal last_line
        bar.update(task, completed=share, description=printable(words))
        if not screen.is_terminal and time.monotonic() - last_line > SECONDS_BETWEEN_LINES:
            last_line = time.monotonic()
            note(f"{share:.0%}: {words}")

    with warnings.catch_warnings(record=True) as caught, bar:
        warnings.simplefilter("always", ForfeitWarning)
        yield show
    for warning in caught:
        note(f"WARNING: {warning.message}")


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]], labels: int = 1) -> None:
    """As Markdown, which reads well in a terminal and pastes into a paper. Figures follow `labels` names."""
    from hexwar_agents.arena.reports.markdown import markdown

    typer.echo(markdown(headings, rows, labels))


def print_endings(endings: Mapping[str, "Ending"], first: str, second: str) -> None:
    """Unless every game ended by the usual rules."""
    from hexwar_agents.arena.statistics.endings import IN_WORDS

    if endings.keys() <= {"wiped_out", "round_limit", "forfeit", ""}:
        return
    games = sum(each.games for each in endings.values())
    rows = [
        (
            why,
            IN_WORDS[why],
            *(f"{count / games:.1%}" if count else "" for count in (e.wins, e.losses, e.draws)),
        )
        for why, e in endings.items()
    ]
    print_table(["Ending", "", f"{first} wins", f"{second} wins", "Drawn"], rows, labels=2)
    typer.echo()
