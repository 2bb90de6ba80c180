"""Playing jobs on Ray. Every node needs the same HexWar, and any `py:` file at the same path."""

import logging
import os
import socket
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from typing import Any
from unittest.mock import patch
from urllib.parse import urlsplit

import ray
from ray._private import node, ray_constants

from hexwar_agents.arena.jobs import Job, Played
from hexwar_agents.arena.referee import Referee
from hexwar_env.errors import InputError

LOCAL, AUTO = "local", "auto"
LOOPBACK = "127.0.0.1"
SECONDS_TO_CONNECT = 5
QUIET: dict[str, Any] = {"logging_level": logging.ERROR, "log_to_driver": False}


@contextmanager
def on_loopback() -> Iterator[None]:
    """Ray started within this binds to loopback, and contacts no other address.

    Left alone, Ray swaps 127.0.0.1 for the machine's network address. And with the dashboard and the usage
    statistics both off, it still starts its API server, which queries the clouds' metadata addresses.
    """
    settings = {ray_constants.ENABLE_RAY_CLUSTERS_ENV_VAR: "0", "RAY_USAGE_STATS_ENABLED": "0"}
    with (
        patch.dict(os.environ, settings),
        patch.object(ray_constants, "ENABLE_RAY_CLUSTER", False),
        patch.object(node.Node, "start_api_server"),
    ):
        yield


def node_settings(cores: int) -> dict[str, Any]:
    """With no accelerators declared, Ray looks for none."""
    hardware = {"num_cpus": cores, "num_gpus": 0, "resources": {"TPU": 0}, "object_store_memory": 200 << 20}
    return hardware | {"include_dashboard": False, "_node_ip_address": LOOPBACK}


@contextmanager
def joined(
    address: str, local_cores: int
) -> Iterator[tuple[Callable[[Job], Callable[[], Played]], Callable[[], int]]]:
    """A way to submit jobs, and the cluster's cores. A connection that the caller made is used as it is."""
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
        remote, running = ray.remote(_play), set[Any]()
        stack.callback(lambda: [ray.cancel(task) for task in running])

        def submit(job: Job) -> Callable[[], Played]:
            running.add(task := remote.remote(job))
            return partial(collect, job, task)

        def collect(job: Job, task: Any) -> Played:
            result = ray.get(task)
            running.remove(task)
            if isinstance(result, InputError):
                raise result
            return Played(job, *result)

        yield submit, lambda: max(1, int(ray.cluster_resources().get("CPU", 1)))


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


@cache
def _referee() -> Referee:
    """Lasts as long as Ray's worker, whose end also ends the processes of users' agents."""
    return Referee()


def _play(job: Job) -> Any:
    try:
        played = _referee().play(job)
    except InputError as error:
        return error  # raised, it would come wrapped in Ray's traceback
    return played.outcomes, played.reasons, played.tallies, played.stakes
