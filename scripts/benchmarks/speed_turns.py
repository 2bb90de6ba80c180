"""Timing by turns. Each workload lives in a process of its own, and works only when given a turn.

The peers' environment imports this file too, so it uses the standard library alone.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

WARM_UP_SECONDS = 0.2


@dataclass(frozen=True)
class Workload:
    """Something to time. `run` does a few milliseconds of it, and returns how many decisions that was."""

    run: Callable[[], int]
    observation_bytes: int | None = None
    actions: int | None = None
    signature: str | None = None  # of the first games played: equal signatures mean equal behaviour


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


def take_turn(workload: Workload, seconds: float) -> tuple[int, float]:
    """The decisions made in a turn of at least `seconds`, and how long it took."""
    count, start = 0, time.perf_counter()
    while True:
        count += workload.run()
        if (elapsed := time.perf_counter() - start) >= seconds:
            return count, elapsed


def serve(workloads: Mapping[str, Callable[..., Workload]]) -> None:
    """Be a worker: build the workload that the command line names, then take a turn for each input line."""
    cores, name, *arguments = json.loads(sys.argv[1])
    os.sched_setaffinity(0, cores)  # before a library counts the cores and starts its threads
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # some peers print on import
    workload = workloads[name](*arguments)
    workload.run()  # compiles
    take_turn(workload, WARM_UP_SECONDS)
    print(
        json.dumps([workload.observation_bytes, workload.actions, workload.signature]),
        file=answers,
        flush=True,
    )
    for seconds in sys.stdin:
        print(json.dumps([*take_turn(workload, float(seconds)), peak_megabytes()]), file=answers, flush=True)


def peak_megabytes() -> int:
    """Not by `getrusage`, which counts the parent's memory too."""
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    return int(status["VmHWM"].split()[0]) // 1024


class Worker:
    """The far end of `serve`."""

    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self._process = process
        self.observation_bytes, self.actions, self.signature = self._answer()
        self.decisions = self.peak_megabytes = 0

    def turn(self, seconds: float) -> float:
        """Decisions a second."""
        print(seconds, file=self._process.stdin, flush=True)
        count, elapsed, self.peak_megabytes = self._answer()
        self.decisions += count
        return float(count / elapsed)

    def _answer(self) -> Any:
        assert self._process.stdout is not None
        if not (line := self._process.stdout.readline()):
            raise RuntimeError(f"this worker stopped; its error is above: {self._process.args!r}")
        return json.loads(line)


@contextmanager
def start(python: Path, module: str, job: Sequence[object], cores: Sequence[int]) -> Iterator[Worker]:
    """A warm worker, pinned to `cores`. `job` is the name of a workload of `module`, then its arguments."""
    with subprocess.Popen(
        [python, "-m", module, json.dumps([cores, *job])],
        cwd=Path(__file__).parents[1],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        yield Worker(process)
