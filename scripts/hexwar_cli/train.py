"""`hexwar train`: train a bot, and say how it scores."""

import shlex
from typing import TYPE_CHECKING, Annotated, Any

import typer

from hexwar_cli.arena_options import ScenariosOption, print_table, watching, words_in
from hexwar_cli.options import JsonOption, note, print_json, say
from hexwar_cli.training_options import (
    ConfigOption,
    DeviceOption,
    FolderOption,
    GamesOption,
    MinutesOption,
    RecipeSetOption,
    ResumeOption,
    SeedOption,
    StepsOption,
    stop,
)

if TYPE_CHECKING:
    from hexwar_agents.training.seeds import Seeds
    from hexwar_agents.training.trainer import Trained

CODE = "py:FILE:NAME"


def train(
    scenario: ScenariosOption = None,
    opponent: Annotated[
        list[str] | None,
        typer.Option(metavar="SPEC", help="Whom to train against (default: mostly tactician). Repeatable."),
    ] = None,
    minutes: MinutesOption = None,
    steps: StepsOption = None,
    seed: SeedOption = None,
    out: FolderOption = None,
    config: ConfigOption = None,
    resume: ResumeOption = False,
    start: Annotated[
        str | None, typer.Option("--from", metavar="BOT", help="Start from a bot's file, or from veteran.")
    ] = None,
    teacher: Annotated[
        str | None, typer.Option(metavar="SPEC", help="Start by copying this agent (default: tactician).")
    ] = None,
    network: Annotated[str | None, typer.Option(metavar=CODE, help="Train this torch module.")] = None,
    loss: Annotated[str | None, typer.Option(metavar=CODE, help="Use this loss in place of PPO's.")] = None,
    callback: Annotated[str | None, typer.Option(metavar=CODE, help="Call this after each update.")] = None,
    eval_every: Annotated[
        str | None, typer.Option(metavar="N", help="Evaluate every so many steps, such as 1M.")
    ] = None,
    eval_scenario: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME|FILE", help="Held out for that (default: the game's family). Repeatable."),
    ] = None,
    keep_every: Annotated[
        str | None, typer.Option(metavar="N", help="Keep a bot in DIR/checkpoints every so many steps.")
    ] = None,
    seeds: Annotated[
        list[str] | None, typer.Option(metavar="N,N,...", help="A run for each seed, and their mean.")
    ] = None,
    ray: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Run the seeds on this Ray cluster; 'local' starts one."),
    ] = None,
    games: GamesOption = None,
    device: DeviceOption = "cpu",
    changes: RecipeSetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Train a bot, leave it in DIR/bot.onnx, and score it on games that it has not seen."""
    from hexwar_agents.training import trainer
    from hexwar_agents.training.seeds import train_seeds
    from hexwar_env.errors import InputError

    code = {"network": network, "loss": loss, "callback": callback}
    keywords: dict[str, Any] = code | {
        "scenario": scenario or None,
        "opponent": opponent or None,
        "minutes": minutes,
        "steps": steps,
        "seed": seed,
        "start": start,
        "teacher": teacher,
        "eval_every": eval_every,
        "eval_scenario": eval_scenario or None,
        "keep_every": keep_every,
        "games": games,
        "changes": changes or (),
        "out": out,
        "resume": resume,
        "device": device,
    }
    again = "train" + "".join(f" --{key} {shlex.quote(spec)}" for key, spec in code.items() if spec)
    if seeds:
        if not all(word.isdecimal() and len(word) < 20 for word in words_in(seeds)):
            raise InputError(f"--seeds: expected whole numbers, as in 0,1,2; found {','.join(seeds)!r}")
        with watching() as progress:
            runs = train_seeds(
                list(map(int, words_in(seeds))), config, ray=ray, progress=progress, **keywords
            )
        again += f" --seeds {','.join(words_in(seeds))}" + (f" --ray {shlex.quote(ray)}" if ray else "")
        _report_seeds(runs, as_json, again)
    elif ray is not None:
        raise InputError("--ray shares out seeds, one to a worker; add --seeds, as in --seeds 0,1,2")
    else:
        with watching() as progress:
            result = trainer.train(config, progress=progress, **keywords)
        _report(result, as_json, again)


def _report(result: "Trained", as_json: bool, again: str) -> None:
    if as_json:
        print_json(result.to_dict())
    else:
        say(f"Wrote {result.bot}, after {result.steps:,} steps in {result.seconds:.0f} s.")
    if result.kept_start:
        note("It is the bot that the run began with, as what it learned played worse. Try more minutes.")
    if result.interrupted:
        stop(again, result.bot.parent)
    if not as_json:
        rows = [
            (name, where + remark, record.interval, record.wins, record.draws, record.losses)
            for remark, matches in (("", result.evaluations), (" (held out)", result.held_out))
            for name, played in matches.items()
            for where, record in played.by_scenario.items()
        ]
        print_table(["Against", "Scenario", "Score (95%)", "Won", "Drawn", "Lost"], rows, labels=2)


def _report_seeds(result: "Seeds", as_json: bool, again: str) -> None:
    if as_json:
        print_json(result.to_dict())
    if result.interrupted:
        stop(again, result.folder)
    if not as_json:
        say(f"Wrote {result.folder / 'curves.png'}, and a run for each seed beside it.")
        rows = [
            (name, score, *(f"{run.evaluations[name].score:.3f}" for run in result.runs.values()))
            for name, score in result.scores.items()
        ]
        print_table(["Against", "Mean (95% across seeds)", *(f"Seed {seed}" for seed in result.runs)], rows)
