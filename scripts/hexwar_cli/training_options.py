"""The options that `train` and `exploit` share."""

import shlex
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from hexwar_cli.options import note

INTERRUPTED = 130

MinutesOption = Annotated[float | None, typer.Option(metavar="M", help="Learn for this long (default: 5).")]
StepsOption = Annotated[
    str | None, typer.Option(metavar="N", help="Learn from this many decisions instead, such as 500k or 20M.")
]
SeedOption = Annotated[
    int | None, typer.Option(metavar="N", help="With --steps, the same seed gives the same bot (default: 0).")
]
FolderOption = Annotated[
    Path | None, typer.Option(metavar="DIR", help="The run's folder (default: a new one under runs/).")
]
ConfigOption = Annotated[
    str | None, typer.Option(metavar="NAME|FILE", help="The recipe: default, ppo, league, or a YAML file.")
]
ResumeOption = Annotated[
    bool, typer.Option("--resume", help="Go on with the run in --out, until its whole budget is spent.")
]
GamesOption = Annotated[
    int | None, typer.Option(metavar="N", help="Games against each opponent at the end (default: 1000).")
]
DeviceOption = Annotated[
    str, typer.Option(metavar="NAME", help="Where to learn: cpu, cuda, or auto for a GPU if there is one.")
]
RecipeSetOption = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="KEY=VALUE",
        help="Change the recipe or the scenario, as in ppo.ent_coef=0.01 or rounds=8. Repeatable.",
    ),
]


def stop(command: str, folder: Path) -> NoReturn:
    """After Ctrl-C."""
    note(f"Stopped. To go on: hexwar {command} --resume --out {shlex.quote(str(folder))}")
    raise typer.Exit(INTERRUPTED)
