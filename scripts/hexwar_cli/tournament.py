"""`hexwar tournament`: everyone against everyone, with ratings and a report."""

from pathlib import Path
from typing import Annotated

import typer

from hexwar_cli.arena_options import (
    CoresOption,
    RayOption,
    ResumeOption,
    ScenariosOption,
    TimeLimitOption,
    print_table,
    scenarios_from,
    watching,
)
from hexwar_cli.options import JsonOption, SeedOption, SetOption, note, print_json


def tournament(
    specs: Annotated[
        list[str], typer.Argument(metavar="SPEC...", help="The agents: tactics, bots or py:FILE:CLASS.")
    ],
    scenario: ScenariosOption = None,
    games: Annotated[int, typer.Option(metavar="N", help="For each two agents, in each scenario.")] = 400,
    seed: SeedOption = 0,
    changes: SetOption = None,
    anchor: Annotated[
        str, typer.Option(metavar="SPEC", help="Rated 0; it joins if it is not entered.")
    ] = "tactician",
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="For the games and the report (default: under runs/).")
    ] = None,
    resume: ResumeOption = False,
    time_limit: TimeLimitOption = None,
    cores: CoresOption = None,
    ray: RayOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play a round robin, rate the agents, and write a report. Repeat the command to resume it."""
    from hexwar_agents.arena import tournaments
    from hexwar_agents.arena.playing import results_folder
    from hexwar_agents.arena.statistics.circles import circles_in_words
    from hexwar_env.errors import InputError

    scenarios = scenarios_from(scenario, changes)
    plan, anchored = tournaments.plan_tournament(
        specs, scenarios, games, seed, anchor, time_limit, tallied=True
    )
    out = out or Path("runs", f"tournament-{results_folder.fingerprint(results_folder.describe(plan))}")
    if (out / results_folder.PLAN).exists():
        note(f"{out} exists; games that it has finished are not played again")
        if not resume and (coded := [p.name for p in plan.players if p.runs_code(plan.scenarios[0].ruleset)]):
            note(f"Those of {', '.join(coded)} are, since code may have changed; --resume keeps them")
    elif resume:
        raise InputError(f"{out} holds no tournament to resume; drop --resume to start one")
    with watching() as progress:
        result = tournaments.play_tournament(plan, anchored, out, resume, cores, ray, progress)
    note(f"Wrote {out / results_folder.REPORT} and {out / results_folder.GAMES} ({result.games:,} games)")
    if result.circles:
        circles = "; ".join(circles_in_words(result.circles))
        note(f"WARNING: one rating misleads here, as some agents beat each other in a circle: {circles}")
    if as_json:
        print_json(result.to_dict())
        return
    rows = []
    for name, rating in result.ratings.items():
        forfeited = sum(forfeit.player == name for forfeit in result.forfeits)
        elo = "0 (anchor)" if name == result.anchor else f"{rating:+.0f}"
        rows.append([name, elo, result.scores[name], forfeited][: 4 if result.forfeits else 3])
    print_table(["Agent", "Elo (95%)", "Score against all (95%)", "Forfeited"][: len(rows[0])], rows)
