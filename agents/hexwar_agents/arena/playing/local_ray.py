"""Keeping Ray on loopback. It has no public switch for that, so pyproject.toml pins its minor release."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ray._private import ray_constants
from ray._private.node import Node

LOOPBACK = "127.0.0.1"
SETTINGS = {ray_constants.ENABLE_RAY_CLUSTERS_ENV_VAR: "0", "RAY_USAGE_STATS_ENABLED": "0"}


@contextmanager
def on_loopback() -> Iterator[None]:
    """Ray started within this binds to loopback, and contacts no other address.

    Left alone, Ray swaps 127.0.0.1 for the machine's network address. And with the dashboard and the usage
    statistics both off, it still starts its API server, which queries the clouds' metadata addresses.
    """
    usual = ray_constants.ENABLE_RAY_CLUSTER, Node.start_api_server
    environment = {name: os.environ[name] for name in SETTINGS if name in os.environ}
    ray_constants.ENABLE_RAY_CLUSTER, Node.start_api_server = False, lambda *_, **__: None  # type: ignore[method-assign]
    os.environ.update(SETTINGS)
    try:
        yield
    finally:
        ray_constants.ENABLE_RAY_CLUSTER, Node.start_api_server = usual  # type: ignore[method-assign]
        for name in SETTINGS:
            os.environ.pop(name, None)
        os.environ.update(environment)


def node_settings(cores: int) -> dict[str, Any]:
    """With no accelerators declared, Ray looks for none."""
    hardware = {"num_cpus": cores, "num_gpus": 0, "resources": {"TPU": 0}, "object_store_memory": 200 << 20}
    return hardware | {"include_dashboard": False, "_node_ip_address": LOOPBACK}
