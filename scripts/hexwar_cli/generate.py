"""`hexwar generate`: one of a family's scenarios, as a file."""

from pathlib import Path
from typing import Annotated

import typer

from hexwar_cli.options import JsonOption, OverwriteOption, SeedOption, SetOption, print_json, say


def generate(
    family: Annotated[str, typer.Argument(metavar="FAMILY", help="A shipped family, or a YAML file.")],
    seed: SeedOption = 0,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE.yaml", help="Where to write it. Default: print it.")
    ] = None,
    changes: SetOption = None,
    overwrite: OverwriteOption = False,
    as_json: JsonOption = False,
) -> None:
    """Draw a scenario from a family, to read, edit or keep."""
    from hexwar_env.family import load_family
    from hexwar_env.files.writing import check_destination, write_atomically
    from hexwar_env.scenario.writing import to_yaml

    if out is not None:
        check_destination(out, overwrite, [".yaml", ".yml"])
    scenario = load_family(family, changes or ()).draw(seed)
    if out is not None:
        write_atomically(out, to_yaml(scenario))
    if as_json:
        print_json(scenario.to_dict())
    else:
        say(to_yaml(scenario).rstrip() if out is None else f"Wrote {out}: {scenario.name}.")
