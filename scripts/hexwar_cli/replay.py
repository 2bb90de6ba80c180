"""`hexwar replay`: show a recorded battle."""

import time
import warnings
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from hexwar_cli.options import OverwriteOption, console, note, say

if TYPE_CHECKING:
    from hexwar_env.replay import Replay

LONGEST_DELAY = 60


def _seconds(delay: float) -> float:
    if not 0 <= delay <= LONGEST_DELAY:
        raise typer.BadParameter(f"give 0 to {LONGEST_DELAY} seconds")
    return delay


OutOption = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE",
        help="Write a film (.gif), a replay (.json) or a picture of the end (.svg, .png) instead.",
    ),
]
SideOption = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Under fog, show only what this side saw. Default: the whole battle."),
]
DelayOption = Annotated[
    float, typer.Option(metavar="SECONDS", callback=_seconds, help="How long each moment is shown.")
]


def replay(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A replay from `hexwar watch --out FILE.json`.")
    ],
    out: OutOption = None,
    delay: DelayOption = 1.0,
    overwrite: OverwriteOption = False,
    side: SideOption = None,
) -> None:
    """Show a recorded battle in the terminal, or turn it into a film or a picture."""
    from hexwar_env.replay import load_replay

    show(load_replay(file), out, delay, overwrite, side)


def check_out(out: Path | None, overwrite: bool) -> None:
    """Before a battle is played for `show`."""
    from hexwar_env.files.writing import check_destination
    from hexwar_env.replay.files import SUFFIXES

    if out is not None:
        check_destination(out, overwrite, SUFFIXES)


def show(
    recorded: "Replay", out: Path | None, delay: float, overwrite: bool, side: str | None = None
) -> None:
    from hexwar_env.replay import save_replay

    recorded = recorded if side is None else recorded.seen_by(side)
    if recorded.players:
        sides = zip(recorded.players, recorded.scenario.sides, strict=True)
        say(" against ".join(f"{player} ({side.name})" for player, side in sides))
    if out is None:
        _play(recorded, delay)
        return
    with console(stderr=True).status("Drawing"), warnings.catch_warnings(record=True) as caught:
        save_replay(recorded, out, overwrite, delay)
    for warning in caught[-1:]:
        note(str(warning.message))
    for event in recorded.moments[-1].events[-1:]:
        say(event.words)
    note(f"Wrote {out}")


def _play(recorded: "Replay", delay: float) -> None:
    """A terminal gets the map after every moment. A pipe gets the whole log between the first and last."""
    from hexwar_env.render import ansi

    screen = console()
    colour = screen.color_system is not None and not screen.no_color
    last = len(recorded.moments) - 1
    for number, (position, events) in enumerate(recorded.frames()):
        _tell(events)
        if screen.is_terminal or number in (0, last):
            typer.echo(f"\n{ansi(position, colour)}", color=colour)
        if screen.is_terminal and number < last:
            time.sleep(delay)


def _tell(events: list[dict[str, Any]]) -> None:
    for (round_number, phase), together in groupby(events, lambda event: (event["round"], event["phase"])):
        say(f"\nRound {round_number}, {phase.replace('_', ' ')}")
        for event in together:
            say(f"  {event['words']}")
