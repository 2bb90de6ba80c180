"""`hexwar check`: say everything that is wrong with the YAML files that people write, or with a ruleset."""

from typing import Annotated

import typer

from hexwar_cli.options import JsonOption, SetOption, note, print_json, say


def check(
    files: Annotated[
        list[str],
        typer.Argument(metavar="FILE...", help="YAML files, shipped scenarios and families, or a ruleset."),
    ],
    overrides: SetOption = None,
    quick: Annotated[
        bool, typer.Option("--quick", help="For a ruleset: play one short battle a check.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Check scenarios, families, unit files, tactics, training recipes and benchmark suites.

    Warn of a unit or objective that the map cuts off.
    With --json, print the file as it was understood; several files make a list.

    Given a ruleset's name first, play it, and check its bounds, determinism, positions, fairness and odds:
    in the scenarios that follow the name, or else in its own. The exit status is 1 if a check fails.
    """
    from hexwar_cli.checking_rules import check_rules, ruleset_meant

    if ruleset := ruleset_meant(files[0]):
        return check_rules(ruleset, files[1:], bool(overrides), quick, as_json)

    from hexwar_cli.checking import check_file
    from hexwar_env.errors import InputError

    understood, errors = [], []
    for file in files:
        try:
            checked = check_file(file, overrides or ())
        except InputError as error:
            errors.append(str(error))
            continue
        understood.append(checked.data)
        if not as_json:
            say(f"{file}: ok, {checked.summary}")
        for warning in checked.warnings:
            note(f"{file}: warning: {warning}")
    if errors:
        raise InputError("\n".join(dict.fromkeys(errors)))
    if as_json:
        print_json(understood if len(files) > 1 else understood[0])
