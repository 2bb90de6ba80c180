import os
from types import SimpleNamespace

import pytest

from hexwar_agents.arena.playing.workers import start_workers
from hexwar_env import InputError, allowance
from hexwar_env.memory import require_memory

GB = 10**9
V2 = {
    "own": "0::/slurm/job/step\n",
    "slurm/job/step/memory.max": "max\n",
    "slurm/job/step/cpu.max": "max 100000\n",
    "slurm/job/cpu.max": "250000 100000\n",
    "slurm/job/memory.max": f"{4 * GB}\n",
    "slurm/job/memory.current": f"{3 * GB}\n",
    "slurm/job/memory.stat": f"anon 1\ninactive_file {GB}\n",
}
V1_IN_A_CONTAINER = {  # which sees its own group as the root
    "own": "4:memory:/docker/abc\n2:cpu,cpuacct:/docker/abc\n1:name=systemd:/\n",
    "cpu,cpuacct/cpu.cfs_quota_us": "200000\n",
    "cpu,cpuacct/cpu.cfs_period_us": "100000\n",
    "memory/memory.limit_in_bytes": f"{4 * GB}\n",
    "memory/memory.usage_in_bytes": f"{3 * GB}\n",
    "memory/memory.stat": f"inactive_file 0\ntotal_inactive_file {GB}\n",
}
V1_UNLIMITED = V1_IN_A_CONTAINER | {
    "cpu,cpuacct/cpu.cfs_quota_us": "-1\n",
    "memory/memory.limit_in_bytes": "9223372036854771712\n",
}


@pytest.fixture
def host(tmp_path, monkeypatch):
    """With 64 cores and 500 GB."""
    monkeypatch.setattr(allowance, "GROUPS", tmp_path)
    monkeypatch.setattr(allowance, "OWN_GROUPS", tmp_path / "own")
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(available=500 * GB))
    for name in [name for name in os.environ if name.startswith("SLURM_")]:
        monkeypatch.delenv(name)
    return tmp_path


@pytest.mark.parametrize(
    ("files", "cores", "free"),
    [({}, 64, 500), (V2, 2, 2), (V1_IN_A_CONTAINER, 2, 2), (V1_UNLIMITED, 64, 500)],
)
def test_the_tightest_control_group_sets_the_limits(host, files, cores, free):
    for name, text in files.items():
        (host / name).parent.mkdir(parents=True, exist_ok=True)
        (host / name).write_text(text)
    assert (allowance.usable_cores(), allowance.free_memory()) == (cores, free * GB)
    with pytest.raises(InputError, match=f"and {free}.0 GB is free"):
        require_memory((free + 1) * GB, "this", "that")


@pytest.mark.parametrize("memory", [{"MEM_PER_NODE": 30_000}, {"MEM_PER_CPU": 10_000}])
def test_slurms_grant_holds_without_control_groups_even_if_more_cores_are_asked_for(
    host, monkeypatch, memory
):
    for name, value in (memory | {"CPUS_ON_NODE": 3}).items():
        monkeypatch.setenv(f"SLURM_{name}", str(value))
    assert 20 * GB < allowance.free_memory() < 30_000 * 2**20
    for asked, given in ((None, 3), (64, 3), (2, 2)):
        with start_workers(asked) as workers:
            assert workers.cores() == given
