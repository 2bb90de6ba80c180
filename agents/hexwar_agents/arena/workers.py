"""Where jobs are played: on this machine's cores, or on a Ray cluster. The results are the same."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from typing import NamedTuple, TypeAlias

from hexwar_agents.arena.checks import whole
from hexwar_agents.arena.jobs import Job, Played
from hexwar_agents.arena.referee import Referee
from hexwar_env.errors import InputError

Progress: TypeAlias = Callable[[float, str], None]  # the share done, and a few words on how it goes

MOST_CORES = 1024
JOBS_AHEAD = 3  # for each core, so that one slow job leaves none idle


def silently(share: float, words: str) -> None:
    """The default `Progress`."""


class Workers(NamedTuple):
    submit: Callable[[Job], Future[Played]]
    cores: int

    def play(self, jobs: Iterable[Job]) -> Iterator[Played]:
        """Results come in the jobs' order, whichever finishes first."""
        running: deque[Future[Played]] = deque()
        for job in jobs:
            running.append(self.submit(job))
            if len(running) > JOBS_AHEAD * self.cores:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


def hire(cores: int | None = None, ray: str | None = None) -> AbstractContextManager[Workers]:
    """All this process may use by default. `ray` is a cluster's address, or "local" to start one."""
    if cores is None:
        count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    else:
        count = whole("cores", cores, MOST_CORES)
    if ray is None:
        return _threads(count)
    try:
        from hexwar_agents.arena.cluster import join
    except ModuleNotFoundError as error:
        raise InputError(f"{error.name} is not installed; run pip install 'hexwar-env[ray]'") from None
    return _hired(join(ray, count))


@contextmanager
def _hired(cluster: AbstractContextManager[tuple[Callable[[Job], Future[Played]], int]]) -> Iterator[Workers]:
    with cluster as (submit, cores):
        yield Workers(submit, cores)


@contextmanager
def _threads(cores: int) -> Iterator[Workers]:
    """The engine and ONNX Runtime release the GIL, and users' code has processes of its own."""
    referee, pool = Referee(), ThreadPoolExecutor(cores, "arena")
    try:
        yield Workers(lambda job: pool.submit(referee.play, job), cores)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        referee.close()
        pool.shutdown()
