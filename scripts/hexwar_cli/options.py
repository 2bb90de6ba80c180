"""The options that subcommands share, and how they print: results to stdout, the rest to stderr."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from rich.console import Console

ScenarioOption = Annotated[
    str, typer.Option("--scenario", metavar="NAME|FILE", help="A shipped scenario or family, or a YAML file.")
]
SetOption = Annotated[
    list[str] | None,
    typer.Option(
        "--set", metavar="KEY=VALUE", help="Change the scenario, as in units.lancer.battery=8. Repeatable."
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
OverwriteOption = Annotated[bool, typer.Option("--overwrite", help="Replace the --out file if it exists.")]
SeedOption = Annotated[
    int,
    typer.Option("--seed", min=0, max=2**63 - 1, metavar="N", help="The same seed gives the same result."),
]


def print_json(result: object) -> None:
    typer.echo(json.dumps(result, indent=2, allow_nan=False))


def say(text: str, stderr: bool = False) -> None:
    """Print a result. Control characters in it are spelled out."""
    from hexwar_env.files.problems import printable

    typer.echo(printable(text), err=stderr)


def note(text: str) -> None:
    """Print progress or a warning."""
    say(text, stderr=True)


def report_error(error: Exception) -> None:
    note(
        f"{error.filename}: {error.strerror}" if isinstance(error, OSError) and error.filename else str(error)
    )


def console(stderr: bool = False) -> "Console":
    """For tables and progress bars. Text is never read as markup; pass unchecked text through `printable`."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)
