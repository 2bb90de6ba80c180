"""Measures how quickly `hexwar train` learns, beside other checkouts of HexWar and stock MaskablePPO.

Prints Markdown. Scores are against the tactician, on seeds that training never saw, with 95% intervals.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import numpy as np
import psutil
import typer
from matplotlib.figure import Figure

from benchmarks.parts import FAMILIES, OTHERS, YARDSTICK, Table, print_parts, require_known
from hexwar_agents import make_vec_env, match
from hexwar_agents.training.run_folder import read_state

ROOT = Path(__file__).parents[2]
SOURCES = (".", "agents", "configs", "scripts")  # the folders of a checkout that hold its packages
EVEN = 0.5
SMOOTHING = 3  # points of a curve, so that one lucky point does not count as reaching EVEN
STOCK_BATTLES, STOCK_GAMES = 256, 200  # at once; behind a point of its curve
LEVERS: dict[str, dict[str, Any]] = {
    "The default recipe": {},
    "No self-play": {"opponent": {"tactician": 6, "rusher": 1, "sniper": 1}},
    "No exploration": {"exploration": 0},
    "Adam in place of SOAP": {"optimiser": "adam", "ppo": {"learning_rate": 0.001}},
    "Luck left in the advantages": {"remove_luck": False},
    "GAE by step, not by round": {"round_lambda": 1, "ppo": {"gae_lambda": 0.9}},
    "A close clone": {"cloning": {"steps": 500_000, "learning_rate": 0.02, "entropy": 0.35}},
    "No cloning": {"cloning": None},
}

Curve = list[tuple[float, float]]  # seconds, score


class Effort(NamedTuple):
    scenarios: Sequence[str]
    minutes: float
    seeds: int
    at_once: int
    games: int
    folder: Path
    opponents: Sequence[str] = ()  # in place of the recipe's
    checkouts: Sequence[Path] = ()
    rivals: Sequence[str] = ()  # that the bots are scored against too

    def each_seed(self, name: str, recipe: dict[str, Any]) -> list["Run"]:
        with ThreadPoolExecutor(self.at_once) as pool:
            recipes = [{"games": self.games, "seed": seed} | recipe for seed in range(self.seeds)]
            return list(pool.map(lambda keys: _train(self.folder / f"{name} {keys['seed']}", keys), recipes))


class Run(NamedTuple):
    folder: Path
    result: dict[str, Any]
    cpu_seconds: float  # start-up and the final games included
    peak_bytes: int

    @property
    def interval(self) -> str:
        return "{score:.3f} ({low:.3f} to {high:.3f})".format(**self.result)

    @property
    def curve(self) -> Curve:
        column = f"score/{YARDSTICK}"
        return [(row["seconds"], row[column]) for row in read_state(self.folder).rows if column in row]


def _train(folder: Path, recipe: dict[str, Any], checkout: Path = ROOT) -> Run:
    """In a process of its own, as a user's run is, with the checkout's code and the installed libraries."""
    (config := folder.with_suffix(".yaml")).write_text(json.dumps(recipe))
    program = "from hexwar_cli.main import main; main()"
    command = [sys.executable, "-P", "-c", program, "train", "--config", str(config), "--out", str(folder)]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(str(checkout / each) for each in SOURCES)}
    cpu_seconds, peak = 0.0, 0
    with (
        psutil.Popen(command, stdout=subprocess.DEVNULL, env=environment) as process,
        suppress(psutil.NoSuchProcess),
    ):
        while process.poll() is None:
            cpu_seconds, peak = sum(process.cpu_times()[:2]), max(peak, process.memory_info().rss)
            time.sleep(0.2)
    if process.returncode:
        raise SystemExit(f"{checkout} could not train by {config}")
    return Run(folder, json.loads((folder / "evaluation.json").read_bytes()), cpu_seconds, peak)


def minutes(effort: Effort) -> Table:
    """The default recipe, seed by seed."""
    yield "Scenario", "Seed", "Steps", "CPU minutes", "Peak GB", YARDSTICK, *OTHERS, *effort.rivals
    for scenario in effort.scenarios or FAMILIES:
        runs = effort.each_seed(Path(scenario).stem, {"scenario": scenario, "minutes": effort.minutes})
        for seed, run in enumerate(runs):
            bot = run.folder / "bot.onnx"
            others = (f"{match(bot, other, scenario, effort.games).score:.3f}" for other in OTHERS)
            rivals = (f"{match(bot, rival, scenario, effort.games).interval}" for rival in effort.rivals)
            costs = f"{run.result['steps']:,}", f"{run.cpu_seconds / 60:.1f}", f"{run.peak_bytes / 1e9:.2f}"
            yield scenario, seed, *costs, run.interval, *others, *rivals


def beside(effort: Effort) -> Table:
    """The default recipe in each checkout, taking turns. Steps a second are the seeds' median."""
    yield "Scenario", "Checkout", "Steps a second", "This one's, as a multiple", "Score"
    opponents = {"opponent": list(effort.opponents)} if effort.opponents else {}
    for scenario in effort.scenarios or ("skirmish",):
        runs = {checkout: list[Run]() for checkout in (ROOT, *effort.checkouts)}
        for seed, (number, checkout) in product(range(effort.seeds), enumerate(runs)):
            recipe = {"scenario": scenario, "minutes": effort.minutes, "seed": seed, "games": 2} | opponents
            folder = effort.folder / f"beside {Path(scenario).stem} {number} {seed}"
            runs[checkout].append(_train(folder, recipe, checkout))
        speeds = {
            key: np.median([r.result["steps"] / r.result["seconds"] for r in runs[key]]) for key in runs
        }
        for checkout, own in runs.items():
            # Played here, so that all meet the same tactician.
            scores = [match(run.folder / "bot.onnx", YARDSTICK, scenario, effort.games).score for run in own]
            name, speed = "this one" if checkout == ROOT else checkout, speeds[checkout]
            yield scenario, name, f"{speed:,.0f}", f"{speeds[ROOT] / speed:.2f}", _mean_and_range(scores)


def _mean_and_range(scores: Sequence[float]) -> str:
    return f"{np.mean(scores):.3f}" + (f" ({min(scores):.3f} to {max(scores):.3f})" if scores[1:] else "")


def levers(effort: Effort) -> Table:
    """The default recipe with one thing changed, for equal time: the seeds' mean, and their range."""
    yield "Recipe", "Scenario", "Score", "Steps"
    for scenario in effort.scenarios or ("skirmish",):
        for number, (name, keys) in enumerate(LEVERS.items()):
            recipe = {"scenario": scenario, "minutes": effort.minutes} | keys
            runs = effort.each_seed(f"lever {number} {Path(scenario).stem}", recipe)
            steps = np.mean([run.result["steps"] for run in runs])
            yield name, scenario, _mean_and_range([run.result["score"] for run in runs]), f"{steps:,.0f}"


def race(effort: Effort) -> Table:
    """Scores in the training games against the clock, one learner after the other. The plot is race.png."""
    yield "Learner", "Seconds to reach 0.5", "Last score"
    scenario = (effort.scenarios or ["skirmish"])[0]
    recipe = {"scenario": scenario, "minutes": effort.minutes, "opponent": YARDSTICK, "games": 2}
    curves = {
        "hexwar train": _train(effort.folder / "race", recipe).curve,
        'MaskablePPO("MultiInputPolicy")': _stock_curve(scenario, 60 * effort.minutes),
    }
    figure = Figure(figsize=(7, 3.6), layout="constrained")
    axes = figure.add_subplot(xlabel="seconds", ylabel=f"score against the {YARDSTICK}", ylim=(-0.02, 1))
    axes.axhline(EVEN, color="grey", linewidth=0.6)
    for name, curve in curves.items():
        times, scores = np.reshape(curve, (-1, 2)).T
        axes.plot(times, scores, label=name)
        smooth = [scores[max(0, n + 1 - SMOOTHING) : n + 1].mean() for n in range(len(scores))]
        reached = (f"{when:.0f}" for when, score in zip(times, smooth, strict=True) if score >= EVEN)
        yield name, next(reached, f"over {60 * effort.minutes:.0f}"), f"{smooth[-1]:.3f}" if smooth else ""
    axes.set(title=f"Training games of {scenario}", xlim=(0, 60 * effort.minutes))
    axes.legend(loc="upper left")
    figure.savefig(effort.folder / "race.png", dpi=110)


def _stock_curve(scenario: str, seconds: float) -> Curve:
    """On our own vector environment, with the settings that suit it better than MaskablePPO's defaults."""
    from sb3_contrib import MaskablePPO

    env = make_vec_env(STOCK_BATTLES, scenario=scenario, opponent=YARDSTICK, gamma=1.0)
    model = MaskablePPO("MultiInputPolicy", env, n_steps=32, batch_size=1024, n_epochs=2, gamma=1.0, seed=0)
    began, curve, games = time.monotonic(), Curve(), list[float]()

    def watch(variables: dict[str, Any], _: Any) -> bool:
        games.extend((info["outcome"] + 1) / 2 for info in variables["infos"] if "outcome" in info)
        if len(games) >= STOCK_GAMES:
            curve.append((time.monotonic() - began, float(np.mean(games))))
            games.clear()
        return time.monotonic() - began < seconds

    model.learn(10**12, watch)
    return curve


PARTS: dict[str, Callable[[Effort], Table]] = {
    part.__name__: part for part in (minutes, beside, levers, race)
}


def main(
    only: Annotated[list[str] | None, typer.Option(help=f"One of {', '.join(PARTS)}. Repeatable.")] = None,
    scenario: Annotated[
        list[str] | None, typer.Option(help="In place of each part's own. Repeatable.")
    ] = None,
    minutes: Annotated[float, typer.Option(help="Of each run.")] = 5.0,
    checkout: Annotated[
        list[Path] | None, typer.Option(help="Another HexWar's source, for the part `beside`. Repeatable.")
    ] = None,
    opponent: Annotated[
        list[str] | None, typer.Option(help="For `beside`: in place of the recipe's. Repeatable.")
    ] = None,
    rival: Annotated[
        list[str] | None, typer.Option(help="For `minutes`: a further bot to score against. Repeatable.")
    ] = None,
    seeds: Annotated[int, typer.Option(min=1)] = 3,
    at_once: Annotated[int, typer.Option(min=1, help="Seeds that share the machine.")] = 1,
    games: int = 2000,
    out: Annotated[
        Path | None, typer.Option(help="For the runs and the plot. Default: a new folder.")
    ] = None,
) -> None:
    """Print the figures on learning, as Markdown."""
    require_known(only or (), PARTS)
    for path in checkout or ():
        if not (path / "scripts/hexwar_cli").is_dir():
            raise typer.BadParameter(
                f"{path} is not the top folder of HexWar's source", param_hint="--checkout"
            )
    folder = out or Path(tempfile.mkdtemp(prefix="hexwar-learning-"))
    folder.mkdir(parents=True, exist_ok=True)
    print(f"The runs are in {folder}.", file=sys.stderr)
    named = opponent or (), checkout or (), rival or ()
    effort = Effort(scenario or (), minutes, seeds, at_once, games, folder, *named)
    print_parts(only or PARTS, PARTS, effort)


if __name__ == "__main__":
    typer.run(main)
