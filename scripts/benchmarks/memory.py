"""Checks that the vector environment's memory stays flat over long runs, as docs/speed.md says."""

import itertools
from collections.abc import Callable
from typing import Annotated, Any

import gymnasium as gym
import psutil
import typer

from benchmarks.speed_envs import stepping
from benchmarks.speed_rows import BATCH
from hexwar_env import Scenario, load_scenario


def variant(number: int) -> Scenario:
    return load_scenario("skirmish").vary({"name": f"skirmish {number}"})


def changing(envs: Any, step: Callable[[], int]) -> Callable[[], int]:
    numbers = itertools.count()

    def run() -> int:
        envs.set_scenarios(variant(next(numbers)))
        return sum(step() for _ in range(10))

    return run


def main(
    scenario: str = "any-mech",
    steps: Annotated[int, typer.Option(min=10)] = 10_000_000,
    variants: Annotated[int, typer.Option(help="In place of the scenario: so many distinct ones.")] = 0,
    change: Annotated[bool, typer.Option(help="Set a scenario never met before, every ten steps.")] = False,
) -> None:
    """Print the process's resident memory after each tenth of the steps."""
    envs = gym.make_vec("HexWar-v0", BATCH, scenario=list(map(variant, range(variants))) or scenario)
    step, done = stepping(envs).run, 0
    run = changing(envs, step) if change else step
    for tenth in range(1, 11):
        while done < steps * tenth // 10:
            done += run()
        print(f"{done:>12,} steps {psutil.Process().memory_info().rss >> 20:>6} MB", flush=True)


if __name__ == "__main__":
    typer.run(main)
