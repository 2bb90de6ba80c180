"""The `hexwar` command. A subcommand imports what is slow only when it runs, so `--help` is quick."""

import os
import sys
from typing import Annotated

import typer
from platformdirs import user_cache_path

from hexwar_cli.armies import armies
from hexwar_cli.balance import balance
from hexwar_cli.benchmark import benchmark
from hexwar_cli.check import check
from hexwar_cli.exploit import exploit
from hexwar_cli.export import export
from hexwar_cli.generate import generate
from hexwar_cli.listing import listing
from hexwar_cli.match import match
from hexwar_cli.options import report_error
from hexwar_cli.record import record
from hexwar_cli.rematch import rematch
from hexwar_cli.replay import replay
from hexwar_cli.serve import bot, play, serve
from hexwar_cli.streams import print_any_character
from hexwar_cli.tournament import tournament
from hexwar_cli.train import train
from hexwar_cli.tune import tune
from hexwar_cli.watch import watch

BAD_INPUT = 2

app = typer.Typer(
    name="hexwar",
    help="Train, benchmark and plug in opponents for two tabletop hex wargames.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
app.command()(check)
app.command("list")(listing)
app.command()(generate)
app.command()(watch)
app.command()(replay)
app.command()(train)
app.command()(exploit)
app.command()(record)
app.command()(match)
app.command()(tune)
app.command()(balance)
app.command()(armies)
app.command()(tournament)
app.command()(rematch)
app.command()(benchmark)
app.command()(export)
app.command()(serve)
app.command()(play)
app.command()(bot)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib import metadata

        typer.echo(f"HexWar {metadata.version('hexwar-env')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Typer takes options that come before the command only from a callback."""


def main(arguments: list[str] | None = None) -> None:
    """Typer itself ends quietly on Ctrl-C and on a closed pipe."""
    os.environ.setdefault("MPLCONFIGDIR", str(user_cache_path("hexwar") / "matplotlib"))  # its list of fonts
    print_any_character()
    try:
        app(arguments, prog_name="hexwar")
    except (ValueError, OSError) as error:
        from hexwar_env.errors import InputError  # late, since importing hexwar_env imports Gymnasium

        if not isinstance(error, InputError | OSError):
            raise
        report_error(error)
        sys.exit(BAD_INPUT)


if __name__ == "__main__":
    main()
