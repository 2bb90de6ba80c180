"""`hexwar match`: one agent against another."""

from pathlib import Path
from typing import Annotated

import typer

from hexwar_cli.arena_options import (
    CoresOption,
    RayOption,
    ResumeOption,
    ScenariosOption,
    TimeLimitOption,
    print_endings,
    print_table,
    scenarios_from,
    watching,
)
from hexwar_cli.options import JsonOption, SeedOption, SetOption, note, print_json, say


def match(
    a: Annotated[
        str, typer.Argument(metavar="A", help="The agent to score: a tactic, a bot, or py:FILE:CLASS.")
    ],
    b: Annotated[str, typer.Argument(metavar="B", help="Its opponent.")],
    scenario: ScenariosOption = None,
    games: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="In each scenario (default: 1000; at most 20000 with --until-decided)."
        ),
    ] = None,
    seed: SeedOption = 0,
    changes: SetOption = None,
    until_decided: Annotated[
        bool, typer.Option("--until-decided", help="Stop as soon as a sequential test tells the two apart.")
    ] = False,
    unpaired: Annotated[bool, typer.Option("--unpaired", help="Give every game a seed of its own.")] = False,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write every game and a report here.")
    ] = None,
    resume: ResumeOption = False,
    time_limit: TimeLimitOption = None,
    cores: CoresOption = None,
    ray: RayOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play A against B, in pairs of games with the seats swapped, and give A's score with a 95% interval."""
    from hexwar_agents.arena import matches

    scenarios = scenarios_from(scenario, changes)
    with watching() as progress:
        result = matches.match(
            a,
            b,
            scenarios,
            games,
            seed,
            until_decided=until_decided,
            paired=not unpaired,
            out=out,
            resume=resume,
            time_limit=time_limit,
            cores=cores,
            ray=ray,
            progress=progress,
        )
    if out is not None:
        note(f"Wrote {out / 'report.html'} and {out / 'games.csv'}")
    if as_json:
        print_json(result.to_dict())
        return
    say(f"{result}.")
    print_endings(result.endings, result.a, result.b)
    if len(scenarios) > 1:
        rows = [(name, r.interval, r.wins, r.draws, r.losses) for name, r in result.by_scenario.items()]
        print_table(["Scenario", "Score (95%)", "Won", "Drawn", "Lost"], rows)
    say(
        f"{result.better} is stronger, at 95% confidence."
        if result.better
        else "These games do not tell them apart."
    )
