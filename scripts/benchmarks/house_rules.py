"""Times the example's house rules against the mech game's own, as in docs/house-rules.md."""

import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import gymnasium as gym
import numpy as np
import typer

from benchmarks.speed_envs import pick_each, seed_picks
from hexwar_agents.arena.reports.markdown import markdown
from hexwar_env import Tactic
from hexwar_env.runtime.batch import Batch
from hexwar_env.runtime.tables import tables_for

EXAMPLE = Path(__file__).parents[2] / "docs/examples/overheating"
SCENARIOS = ("duel", "skirmish", "any-mech")
BATTLES, STEPS = 256, 100

Trial = Callable[[int], float]  # from a seed to a rate, by the thread's CPU time


def stepping(scenario: str) -> Trial:
    """Steps of an environment, with random legal actions."""
    env: Any = gym.make_vec("HexWar-v0", BATTLES, scenario=scenario)

    def trial(seed: int) -> float:
        (observed, _), seconds = env.reset(seed=seed), 0.0
        for _ in range(STEPS):
            actions, start = pick_each(observed["action_mask"]), time.thread_time()
            observed = env.step(actions)[0]
            seconds += time.thread_time() - start
        return BATTLES * STEPS / seconds

    return trial


def playing(scenario: str) -> Trial:
    """Decisions of the tactician against itself."""
    batch = Batch(tables_for(scenario), BATTLES)
    seats = np.full((BATTLES, 2), Tactic().seat_in(batch))

    def trial(seed: int) -> float:
        start = time.thread_time()
        batch.start(seed * BATTLES + np.arange(BATTLES), seats)
        return float(batch.decisions.sum() / (time.thread_time() - start))

    return trial


def compare(scenarios: list[str], turns: int) -> str:
    """The two rulesets take turns. Each figure is a median."""
    rows = []
    seed_picks()
    for scenario in scenarios:
        for what, measure in (("environment steps", stepping), ("tactician's decisions", playing)):
            trials = measure(scenario), measure(f"{scenario}@overheating")
            ours, theirs = np.array([[trial(seed) for trial in trials] for seed in range(1 + turns)])[1:].T
            rates = f"{np.median(ours):,.0f}", f"{np.median(theirs):,.0f}"
            rows.append((f"`{scenario}`", what, *rates, f"{np.median(theirs / ours):.2f}"))
    return markdown(["Scenario", "A second", "`mech`", "`overheating`", "Ratio"], rows)


def main(
    scenario: Annotated[list[str] | None, typer.Option(help="Repeatable.")] = None,
    turns: Annotated[int, typer.Option(min=1, help="Timings of each ruleset, for each row.")] = 15,
) -> None:
    """Install the example in a temporary folder, and print the rates as Markdown."""
    with tempfile.TemporaryDirectory() as folder:
        options = ["--quiet", "--no-index", "--no-deps", "--no-build-isolation", "--target", folder]
        subprocess.run([sys.executable, "-m", "pip", "install", *options, EXAMPLE], check=True)
        # A file that is newer than the process counts as being edited, and its engine is not cached.
        shutil.copystat(EXAMPLE / "overheating.py", Path(folder, "overheating.py"))
        sys.path.append(folder)
        print(compare(scenario or list(SCENARIOS), turns))


if __name__ == "__main__":
    typer.run(main)
