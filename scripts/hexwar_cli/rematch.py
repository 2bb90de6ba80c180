"""`hexwar rematch`: play one game of a match or tournament again, and show it."""

from pathlib import Path
from typing import Annotated

import typer

from hexwar_cli.arena_options import TimeLimitOption
from hexwar_cli.options import OverwriteOption
from hexwar_cli.replay import DelayOption, OutOption, check_out, show


def rematch(
    games: Annotated[
        Path, typer.Argument(metavar="CSV", help="A games.csv, from `match --out` or `tournament`.")
    ],
    game: Annotated[int, typer.Argument(metavar="GAME", help="The number in the row's `game` column.")],
    agent: Annotated[
        list[str] | None,
        typer.Option(metavar="SPEC", help="An agent that runs code, or has moved. Repeatable."),
    ] = None,
    scenario: Annotated[
        str | None, typer.Option(metavar="FILE", help="The scenario, if no plan.json lies beside the CSV.")
    ] = None,
    out: OutOption = None,
    delay: DelayOption = 1.0,
    overwrite: OverwriteOption = False,
    time_limit: TimeLimitOption = None,
) -> None:
    """Play a row of a games.csv again exactly, in the terminal or into a film or a replay."""
    from hexwar_agents.arena.reports import rematches

    check_out(out, overwrite)
    show(rematches.rematch(games, game, agent or (), scenario, time_limit), out, delay, overwrite)
