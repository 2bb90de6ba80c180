"""`hexwar export`: bots and scenarios, as files that a game can ship."""

from pathlib import Path
from typing import Annotated

import typer

from hexwar_cli.options import JsonOption, note, print_json, say


def export(
    scenarios: Annotated[
        list[str], typer.Option("--scenario", metavar="NAME|FILE", help="A scenario to include. Repeatable.")
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write.")],
    bots: Annotated[
        list[str] | None,
        typer.Option("--bot", metavar="[NAME=]SPEC", help="A bot to include. Repeatable. Default: veteran."),
    ] = None,
    target: Annotated[
        str, typer.Option(metavar="web|linux|windows|macos", help="Where it is to run.")
    ] = "web",
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace an earlier export's files in --out.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Make a WebAssembly module or a shared library that plays without Python."""
    from hexwar_agents import export_game

    files = export_game(
        bots or ["veteran"],
        scenarios,
        out,
        target,
        overwrite=overwrite,
        progress=lambda _, text: note(f"{text}..."),
    )
    sizes = {str(path): path.stat().st_size for path in files}
    if as_json:
        print_json({"target": target, "files": sizes})
    else:
        say("\n".join(f"{size / 1000:>8,.0f} KB  {path}" for path, size in sizes.items()))
