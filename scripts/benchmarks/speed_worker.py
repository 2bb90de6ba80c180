"""A process that builds workloads and times them, and works only when it is given a turn.

The release's environment and the peers' run this file too, so it uses the standard library alone.
"""

import json
import os
import statistics
import sys
import time
import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import Any

WARM_UP_SECONDS = 0.05


@dataclass(frozen=True)
class Workload:
    """Something to time. `run` does a little of it, and returns how many decisions or games that was."""

    run: Callable[[], int]
    observation_bytes: int | None = None
    actions: int | None = None
    signature: str | None = None  # of the first games played: equal signatures mean equal behaviour
    latency: bool = False  # a turn's figure is that of its median run, and not of them all
    lead_in: bool = False  # it goes on working after a turn, so each turn's first run is not timed
    close: Callable[[], object] = lambda: None


def aec_workload(env: Any, pick: Callable[[Any], int]) -> Workload:
    """Whole games of a PettingZoo AEC environment. `pick` chooses an action from a mask."""
    env.reset(seed=0)
    first = env.last()[0]

    def run() -> int:
        env.reset()
        decisions = 0
        for _ in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            finished = terminated or truncated
            env.step(None if finished else pick(observation["action_mask"]))
            decisions += not finished
        return decisions

    return Workload(run, size_of(first), len(first["action_mask"]))


def size_of(observation: Any) -> int:
    """The bytes in an array, or in nested mappings of them."""
    return sum(map(size_of, observation.values())) if isinstance(observation, Mapping) else observation.nbytes


def take_turn(workload: Workload, seconds: float) -> float:
    """The rate, a second, over whole runs that last at least `seconds`."""
    if workload.lead_in:
        workload.run()
    counts, clock = list[int](), [time.perf_counter()]
    while not counts or clock[-1] - clock[0] < seconds:
        counts.append(workload.run())
        clock.append(time.perf_counter())
    if workload.latency:
        return statistics.median(count / (clock[n + 1] - clock[n]) for n, count in enumerate(counts))
    return sum(counts) / (clock[-1] - clock[0])


class Workloads(dict[str, Workload]):
    """By job: JSON for the name of a function, as `module.function`, and then its arguments."""

    def build(self, job: str) -> dict[str, Any]:
        if job not in self:
            name, *arguments = json.loads(job)
            module, function = name.split(".")
            self[job] = getattr(import_module(f"benchmarks.{module}"), function)(*arguments)
            take_turn(self[job], WARM_UP_SECONDS)  # compiles, if it must
        return {key: getattr(self[job], key) for key in ("observation_bytes", "actions", "signature")}

    def turn(self, job: str, seconds: float) -> float:
        return take_turn(self[job], seconds)

    def drop(self) -> None:
        while self:
            self.popitem()[1].close()


def main(folder: str, *cores: str) -> None:
    """Each input line calls a method of `Workloads`. Each answer is what it returned, and any error."""
    os.chdir(folder)
    os.sched_setaffinity(0, map(int, cores))  # before a library counts the cores and starts its threads
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # some peers print on import
    workloads = Workloads()
    try:
        for line in sys.stdin:
            method, *arguments = json.loads(line)
            try:
                answer = [getattr(workloads, method)(*arguments), None]
            except Exception:
                answer = [None, traceback.format_exc()]
            print(json.dumps(answer), file=answers, flush=True)
    finally:
        workloads.drop()


if __name__ == "__main__":
    main(*sys.argv[1:])
