"""Where jobs are played: on this machine's cores, or on a Ray cluster. The results are the same."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from importlib.util import find_spec
from typing import NamedTuple

from hexwar_agents.arena.playing.jobs import Job, Played
from hexwar_agents.arena.playing.referee import Referee
from hexwar_env.allowance import usable_cores
from hexwar_env.arguments import whole
from hexwar_env.errors import InputError
from hexwar_env.runtime.batch import Batch
from hexwar_env.runtime.tables import tables_for
from hexwar_env.stopping import until

MOST_CORES = 1024
JOBS_AHEAD = 3  # for each core, so that one slow job leaves none idle


class Workers(NamedTuple):
    submit: Callable[[Job], Callable[[], Played]]  # starts a job, and returns what waits for it
    cores: Callable[[], int]  # how many there are now: a cluster may grow

    def play(self, jobs: Iterable[Job]) -> Iterator[Played]:
        """Results come in the jobs' order, whichever finishes first."""
        running: deque[Callable[[], Played]] = deque()
        for job in jobs:
            running.append(self.submit(job))
            if len(running) > JOBS_AHEAD * self.cores():
                yield running.popleft()()
        while running:
            yield running.popleft()()


def start_workers(cores: int | None = None, ray: str | None = None) -> AbstractContextManager[Workers]:
    """`ray` is a cluster's address, or "local" to start one."""
    # Never more than this process may use: agents that shared a core would forfeit on time.
    count = min(usable_cores(), MOST_CORES if cores is None else whole("cores", cores, MOST_CORES))
    if ray is None:
        return _threads(count)
    require_ray()
    return _cluster(ray.strip(), count)


def require_ray() -> None:
    if find_spec("ray") is None:
        raise InputError("Ray is not installed; run pip install 'hexwar-env[ray]'")


@contextmanager
def _cluster(address: str, local_cores: int) -> Iterator[Workers]:
    from hexwar_agents.arena.playing.ray_cluster import on_cluster

    with on_cluster(address, local_cores) as (submit, cores):
        yield Workers(submit, cores)


@contextmanager
def _threads(cores: int) -> Iterator[Workers]:
    """The engine and ONNX Runtime release the GIL, and users' code has processes of its own."""
    referee, pool = Referee(), ThreadPoolExecutor(cores, "arena")
    compiled, called_off = set[str](), threading.Event()

    def play(job: Job) -> Played:
        with until(called_off.is_set):
            return referee.play(job)
        raise InterruptedError("the games were called off")

    def submit(job: Job) -> Callable[[], Played]:
        if job.scenario.ruleset not in compiled:  # on this thread, the only one that Ctrl-C can stop
            Batch(tables_for(job.scenario), 1)
            compiled.add(job.scenario.ruleset)
        return partial(_result, pool.submit(play, job))

    try:
        yield Workers(submit, lambda: cores)
    finally:
        called_off.set()
        pool.shutdown(wait=False, cancel_futures=True)
        referee.close()
        pool.shutdown()


def _result(playing: Future[Played]) -> Played:
    while not playing.done():
        wait([playing], timeout=0.5)  # on Windows, Ctrl-C does not end a wait
    return playing.result()
