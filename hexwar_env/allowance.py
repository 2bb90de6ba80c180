"""The cores and memory that this process may use: the machine's, less a container's or Slurm's limits."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

OWN_GROUPS, GROUPS = Path("/proc/self/cgroup"), Path("/sys/fs/cgroup")
# For cgroups v2 and v1: the limit, the use, and the part of the use that is only a cache of files.
MEMORY_FILES = (
    ("memory.max", "memory.current", "inactive_file"),
    ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file"),
)
QUOTA_FILES = (("cpu.max",), ("cpu.cfs_quota_us", "cpu.cfs_period_us"))


def usable_cores() -> int:
    counts = [len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1]
    for group in _groups("cpu"):
        for names in QUOTA_FILES:
            with suppress(OSError, ValueError):  # no such file, or "max"
                quota, period = (int(word) for name in names for word in (group / name).read_text().split())
                counts += [quota // period] if quota > 0 else []
    if granted := _slurm("CPUS_PER_TASK") or _slurm("CPUS_ON_NODE"):
        counts.append(granted)
    return max(1, min(counts))


def free_memory() -> int:
    """In bytes."""
    amounts = [psutil.virtual_memory().available]
    for group in _groups("memory"):
        for limit, use, cache in MEMORY_FILES:
            with suppress(OSError, ValueError):
                left = int((group / limit).read_text()) - int((group / use).read_text())
                details = dict(line.split() for line in (group / "memory.stat").read_text().splitlines())
                amounts.append(left + int(details.get(cache, 0)))
    # Slurm may enforce its grant by watching a job, with no cgroup.
    if megabytes := _slurm("MEM_PER_NODE") or _slurm("MEM_PER_CPU") * _slurm("CPUS_ON_NODE"):
        amounts.append(megabytes * 2**20 - psutil.Process().memory_info().rss)
    return max(0, min(amounts))


def _groups(controller: str) -> Iterator[Path]:
    """This process's control group and all above it, any of which may set the limit."""
    for line in OWN_GROUPS.read_text().splitlines() if OWN_GROUPS.exists() else ():
        _, controllers, name = line.split(":", 2)
        if not controllers or controller in controllers.split(","):
            own = Path(name.lstrip("/"))
            yield from (GROUPS / controllers / group for group in (own, *own.parents))


def _slurm(name: str) -> int:
    written = os.environ.get(f"SLURM_{name}", "")
    return int(written) if written.isdecimal() else 0
