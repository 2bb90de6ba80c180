"""`hexwar list`: what is shipped, and one thing in full."""

from typing import Annotated

import typer

from hexwar_cli.options import JsonOption, SetOption, console, print_json


def listing(
    what: Annotated[
        str | None,
        typer.Argument(metavar="[scenarios|families|units|tactics|bots]", help="Default: all of them."),
    ] = None,
    name: Annotated[
        str | None,
        typer.Argument(metavar="[NAME]", help="One to show in full, or a file."),
    ] = None,
    overrides: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """List scenarios, families, units, tactics and bots."""
    from hexwar_cli.list_shelves import SHELVES, family_entry, index, scenario_entry, unit_file_entries
    from hexwar_env.errors import InputError
    from hexwar_env.files.suggest import match, unknown

    shelf = match(what, SHELVES) or match(f"{what}s".lower().replace("ys", "ies"), SHELVES)
    if what is not None and shelf is None:
        raise unknown("thing to list", what, SHELVES)
    if shelf == "scenarios" and name is not None:
        shelves = {shelf: [scenario_entry(name, overrides or ())]}
    elif shelf == "families" and name is not None:
        shelves = {shelf: [family_entry(name, overrides or ())]}
    elif overrides:
        raise InputError(
            "--set changes a scenario or a family; name one, as in `hexwar list scenarios duel --set ...`"
        )
    elif shelf == "units" and name and name.lower().endswith((".yaml", ".yml")):
        shelves = {shelf: unit_file_entries(name)}
    else:
        shelves = {key: list(entries()) for key, entries in SHELVES.items() if shelf in (None, key)}
        if shelf and name is not None:
            names = dict.fromkeys(entry.name for entry in shelves[shelf])
            if (known := match(name, names)) is None:
                raise unknown(shelf.removesuffix("s"), name, names)
            shelves[shelf] = [entry for entry in shelves[shelf] if entry.name == known]

    if as_json:
        print_json({key: [entry.to_dict() for entry in entries] for key, entries in shelves.items()})
    elif shelf and (name is not None or shelf == "units"):
        for entry in shelves[shelf]:
            console().print(entry.in_full, "")
    else:
        for key, entries in shelves.items():
            console().print(index(key, entries), "")
