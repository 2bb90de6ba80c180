"""`hexwar tune`: better weights for a tactic."""

from pathlib import Path
from typing import Annotated

import typer

from hexwar_cli.arena_options import (
    CoresOption,
    RayOption,
    ScenariosOption,
    TimeLimitOption,
    print_table,
    scenarios_from,
    watching,
)
from hexwar_cli.options import JsonOption, OverwriteOption, SeedOption, SetOption, note, print_json, say


def tune(
    tactic: Annotated[
        str, typer.Argument(metavar="TACTIC", help="A shipped tactic or a YAML file to start from.")
    ],
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the tuned tactic.")],
    scenario: ScenariosOption = None,
    opponent: Annotated[
        list[str] | None, typer.Option(metavar="SPEC", help="Whom to beat (default: tactician). Repeatable.")
    ] = None,
    minutes: Annotated[
        float, typer.Option(metavar="M", help="How long to search. Ctrl-C ends it early.")
    ] = 1.0,
    generations: Annotated[
        int | None, typer.Option(metavar="N", help="Search this long instead, so that a seed repeats.")
    ] = None,
    games: Annotated[
        int,
        typer.Option(metavar="N", help="Fresh games for the final score, for each scenario and opponent."),
    ] = 2000,
    all_features: Annotated[
        bool, typer.Option("--all-features", help="Also try the features that the tactic does not weigh yet.")
    ] = False,
    seed: SeedOption = 0,
    changes: SetOption = None,
    overwrite: OverwriteOption = False,
    time_limit: TimeLimitOption = None,
    cores: CoresOption = None,
    ray: RayOption = None,
    as_json: JsonOption = False,
) -> None:
    """Tune a tactic's weights with CMA-ES, write it as YAML, and score it on fresh seeds."""
    from hexwar_agents.arena.tuning import tuner as tuning
    from hexwar_env.files.writing import check_destination, write_atomically

    check_destination(out, overwrite)
    with watching() as progress:
        result = tuning.tune(
            tactic,
            scenarios_from(scenario, changes),
            opponent or "tactician",
            minutes,
            seed,
            generations=generations,
            games=games,
            all_features=all_features,
            name=out.stem,
            time_limit=time_limit,
            cores=cores,
            ray=ray,
            progress=progress,
        )
    try:
        write_atomically(out, result.to_yaml())
    except OSError:
        say(result.to_yaml())  # minutes of search are not lost to a full disk
        raise
    note(f"Wrote {out}, after {result.generations:,} generations and {result.search_games:,} games")
    if as_json:
        print_json(result.to_dict() | {"tactic": str(out)})
        return
    trials = result.trials | ({("all", "all"): result.overall} if len(result.trials) > 1 else {})
    rows = [
        (*key, t.after.games, t.before.interval, t.after.interval, f"{t.gain:+.3f}")
        for key, t in trials.items()
    ]
    print_table(
        ["Scenario", "Opponent", "Games", "Before (95%)", "After (95%)", "Gain (95%)"], rows, labels=2
    )
    if result.overall.gain.low <= 0:
        say("These games do not show the tuned tactic to be better than the one it started from.")
