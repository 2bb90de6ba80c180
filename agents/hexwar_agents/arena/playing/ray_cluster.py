"""Playing jobs on Ray. Every node needs the same HexWar, and any `py:` file at the same path."""

import logging
import socket
import threading
import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import lru_cache, partial
from typing import Any, TypeVar
from urllib.parse import urlsplit

import ray
from ray.exceptions import RayError

from hexwar_agents.arena.playing.forfeits import reason_for
from hexwar_agents.arena.playing.jobs import Job, Played
from hexwar_agents.arena.playing.local_ray import LOOPBACK, node_settings, on_loopback
from hexwar_agents.arena.playing.referee import Referee
from hexwar_env.errors import InputError
from hexwar_env.progress import Progress

T = TypeVar("T")
LOCAL, AUTO = "local", "auto"
SECONDS_TO_CONNECT = 5
SECONDS_IDLE = 2  # after which a worker ends the processes of users' agents
QUIET: dict[str, Any] = {"logging_level": logging.ERROR, "log_to_driver": False}


@contextmanager
def _connected(address: str, local_cores: int) -> Iterator[set[Any]]:
    """Tasks left in the set are cancelled at the end. A connection that the caller made is used as it is."""
    with ExitStack() as stack:
        if not ray.is_initialized():
            if address == LOCAL or (address != AUTO and _reach(address) in (LOOPBACK, "::1")):
                stack.enter_context(on_loopback())
            own = node_settings(local_cores) if address == LOCAL else {}
            stack.callback(ray.shutdown)
            try:
                ray.init(address, **QUIET, **own)
            except (ConnectionError, RuntimeError, ValueError) as error:
                raise InputError(f"--ray {address}: {error}") from None
        running = set[Any]()
        stack.callback(lambda: [ray.cancel(task) for task in running])
        yield running


def map_on_cluster(
    runs: Sequence[Callable[[], T]], address: str, local_cores: int, cores: int, progress: Progress
) -> list[T]:
    """Each of these long calls gets so many cores, or all that the largest node has."""
    with _connected(address, local_cores) as running:
        nodes = ray.nodes()  # type: ignore[no-untyped-call]
        largest = max(node["Resources"].get("CPU", 0) for node in nodes)
        remote = ray.remote(_call).options(num_cpus=min(cores, largest or cores))
        running.update(tasks := [remote.remote(run) for run in runs])
        try:
            while running:
                finished = len(tasks) - len(running)
                progress(finished / len(tasks), f"{finished} of {len(tasks)} runs finished")
                for task in ray.wait(list(running), timeout=1)[0]:
                    running.remove(task)
                    if isinstance(result := ray.get(task), InputError):
                        raise result
            return list(ray.get(tasks))
        except (RayError, ConnectionError) as error:
            raise InputError(_failure(address, "a run", error, "--resume goes on")) from None


def _call(run: Callable[[], Any]) -> Any:
    try:
        return run()
    except InputError as error:
        return error  # raised, it would come wrapped in Ray's traceback


@contextmanager
def on_cluster(
    address: str, local_cores: int
) -> Iterator[tuple[Callable[[Job], Callable[[], Played]], Callable[[], int]]]:
    """A way to submit jobs, and to count the cores."""
    with _connected(address, local_cores) as running:
        remote, session = ray.remote(_call), uuid.uuid4().hex

        def submit(job: Job) -> Callable[[], Played]:
            running.add(task := remote.remote(partial(_play, job, session)))
            return partial(collect, job, task)

        def collect(job: Job, task: Any) -> Played:
            try:
                result = ray.get(task)
            except (RayError, ConnectionError) as error:
                games = " against ".join(player.name for player in job.players)
                remedy = "with --out, repeating the command keeps the games finished so far"
                raise InputError(_failure(address, games, error, remedy)) from None
            running.remove(task)
            if isinstance(result, InputError):
                raise result
            return Played(job, *result)

        @lru_cache(maxsize=1)
        def cores_in(second: int) -> int:
            return max(1, int(ray.cluster_resources().get("CPU", 1)))

        yield submit, lambda: cores_in(int(time.monotonic()))


def _failure(address: str, work: str, error: Exception, remedy: str) -> str:
    """Ray has tried a lost job again by now."""
    cause = getattr(error, "cause", None) or error
    return (
        f"--ray {address}: a worker failed in {work} ({reason_for(cause.with_traceback(None))}). "
        f"Every node needs the same HexWar and enough memory; {remedy}"
    )


def _reach(address: str) -> str:
    """The peer's IP address. Ray itself would retry a wrong one for minutes."""
    try:
        parts = urlsplit(address if "://" in address else f"//{address}")
        if not parts.hostname or not parts.port:
            raise ValueError("no port")
        with socket.create_connection((parts.hostname, parts.port), SECONDS_TO_CONNECT) as connection:
            return str(connection.getpeername()[0])
    except (OSError, ValueError) as error:
        raise InputError(
            f"--ray {address}: no cluster answers there ({error}); give HOST:PORT, {AUTO} or {LOCAL}"
        ) from None


_WAITING: dict[str, tuple[Referee, threading.Timer]] = {}  # on a worker, by session


@contextmanager
def _referee(session: str) -> Iterator[Referee]:
    """A worker outlasts a match and is not told of its end, so a referee that gets no more jobs is closed."""
    referee, timer = _WAITING.pop(session, (Referee(), None))
    if timer:
        timer.cancel()
    try:
        yield referee
    finally:
        timer = threading.Timer(SECONDS_IDLE, _dismiss, [session])
        timer.daemon = True
        _WAITING[session] = referee, timer
        timer.start()


def _dismiss(session: str) -> None:
    if waiting := _WAITING.pop(session, None):
        waiting[0].close()


def _play(job: Job, session: str) -> Any:
    with _referee(session) as referee:
        played = referee.play(job)
    return played.outcomes, played.reasons, played.tallies, played.stakes
