"""`hexwar record`: an agent's decisions as arrays, for imitation learning."""

from pathlib import Path
from typing import Annotated

import typer

from hexwar_cli.arena_options import watching
from hexwar_cli.options import (
    JsonOption,
    OverwriteOption,
    ScenarioOption,
    SeedOption,
    SetOption,
    print_json,
    say,
)


def record(
    player: Annotated[str, typer.Argument(metavar="A", help="The agent whose decisions are kept.")],
    out: Annotated[Path, typer.Option(metavar="FILE.npz", help="Where to write them.")],
    opponent: Annotated[str, typer.Argument(metavar="[B]", help="Its opponent.")] = "tactician",
    scenario: ScenarioOption = "skirmish",
    games: Annotated[int, typer.Option(metavar="N", help="A takes each seat in turn.")] = 100,
    teacher: Annotated[
        str | None, typer.Option(metavar="SPEC", help="Label A's positions with this agent's choices.")
    ] = None,
    seed: SeedOption = 0,
    changes: SetOption = None,
    overwrite: OverwriteOption = False,
    as_json: JsonOption = False,
) -> None:
    """Save A's observations and actions as arrays, for imitation learning."""
    from hexwar_agents.datasets import imitation
    from hexwar_env.family import load_scenario_or_family
    from hexwar_env.files.writing import check_destination

    check_destination(out, overwrite, [".npz"])
    chosen = load_scenario_or_family(scenario, changes or ())
    with watching() as progress:
        recording = imitation.record(
            player, opponent, chosen, games, seed, teacher=teacher, progress=progress
        )
    recording.save(out)
    if as_json:
        print_json({"file": str(out), "games": games, "decisions": len(recording)})
    else:
        say(f"Wrote {out}: {len(recording):,} decisions from {games:,} games.")
