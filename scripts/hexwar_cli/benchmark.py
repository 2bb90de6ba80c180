"""`hexwar benchmark`: an agent's scores on the fixed suites."""

from typing import Annotated

import typer

from hexwar_cli.arena_options import CoresOption, RayOption, TimeLimitOption, watching
from hexwar_cli.options import JsonOption, note, print_json, say


def benchmark(
    spec: Annotated[str, typer.Argument(metavar="SPEC", help="The agent: a tactic, a bot or py:FILE:CLASS.")],
    suite: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME|FILE", help="Such as mech-v0 (default: each that it can play). Repeatable."
        ),
    ] = None,
    time_limit: TimeLimitOption = None,
    cores: CoresOption = None,
    ray: RayOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play a fixed, versioned suite of scenarios, opponents and seeds, and print a table to cite."""
    from hexwar_agents.arena import suites
    from hexwar_env.errors import InputError

    results, refusals = [], {}
    for name in suite or suites.shipped_suites():
        try:
            with watching() as progress:
                results.append(
                    suites.benchmark(
                        spec, name, time_limit=time_limit, cores=cores, ray=ray, progress=progress
                    )
                )
        except InputError as error:
            if suite:
                raise
            refusals[name] = error
    if not results:
        raise next(iter(refusals.values()))
    for name, refusal in refusals.items():
        note(f"Left out {name}: {refusal}")
    if as_json:
        print_json({"suites": {result.suite: result.to_dict() for result in results}})
    else:
        say("\n\n".join(map(str, results)))
