"""`hexwar train`: train a bot, and say how it scores."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from hexwar_cli.arena_options import ScenariosOption, print_table, watching
from hexwar_cli.options import JsonOption, SetOption, note, print_json, say

INTERRUPTED = 130


def train(
    scenario: ScenariosOption = None,
    opponent: Annotated[
        list[str] | None,
        typer.Option(metavar="SPEC", help="Whom to train against (default: mostly tactician). Repeatable."),
    ] = None,
    minutes: Annotated[
        float | None, typer.Option(metavar="M", help="Learn for this long (default: 5).")
    ] = None,
    steps: Annotated[
        int | None, typer.Option(metavar="N", help="Learn from this many decisions instead.")
    ] = None,
    seed: Annotated[
        int | None,
        typer.Option(metavar="N", help="With --steps, the same seed gives the same bot (default: 0)."),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The run's folder (default: a new one under runs/).")
    ] = None,
    config: Annotated[
        str | None,
        typer.Option(metavar="NAME|FILE", help="The recipe: default, ppo, league, or a YAML file."),
    ] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with the run in --out, until its whole budget is spent.")
    ] = False,
    start: Annotated[
        str | None, typer.Option("--from", metavar="BOT", help="Start from a bot's file, or from veteran.")
    ] = None,
    teacher: Annotated[
        str | None, typer.Option(metavar="SPEC", help="Start by copying this agent (default: tactician).")
    ] = None,
    games: Annotated[
        int | None, typer.Option(metavar="N", help="Games against each opponent at the end (default: 1000).")
    ] = None,
    device: Annotated[
        str,
        typer.Option(metavar="NAME", help="Where to learn: cpu, cuda, or auto for a GPU if there is one."),
    ] = "cpu",
    changes: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Train a bot, leave it in DIR/bot.onnx, and score it on games that it has not seen."""
    from hexwar_agents.training import trainer

    with watching() as progress:
        result = trainer.train(
            config,
            scenario=scenario or None,
            opponent=opponent or None,
            minutes=minutes,
            steps=steps,
            seed=seed,
            start=start,
            teacher=teacher,
            games=games,
            changes=changes or (),
            out=out,
            resume=resume,
            device=device,
            progress=progress,
        )
    if as_json:
        print_json(result.to_dict())
    else:
        say(f"Wrote {result.bot}, after {result.steps:,} steps in {result.seconds:.0f} s.")
    if result.kept_start:
        note("It is the bot that the run began with, as what it learned played worse. Try more minutes.")
    if result.interrupted:
        note(f"Stopped. To go on: hexwar train --resume --out {shlex.quote(str(result.bot.parent))}")
        raise typer.Exit(INTERRUPTED)
    if not as_json:
        rows = [
            (name, where, record.interval, record.wins, record.draws, record.losses)
            for name, played in result.evaluations.items()
            for where, record in played.by_scenario.items()
        ]
        print_table(["Against", "Scenario", "Score (95%)", "Won", "Drawn", "Lost"], rows, labels=2)
