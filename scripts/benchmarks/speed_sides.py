"""The three sides of the speed benchmark, each in its own environment: HexWar, release 0.1 and the peers."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import venv
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from benchmarks.speed_rows import Side

SCRIPTS = Path(__file__).absolute().parents[1]
CORES = sorted(os.sched_getaffinity(0), reverse=True)
RELEASE = "b138f723ac73c5be4f9ea64de80e8a3a019e5c3f"
PEERS = (
    "jaxmarl==0.2.0",
    "jax==0.10.2",
    "pgx==2.6.0",
    "open_spiel==2.0.2",
    "pettingzoo==1.28.0",
    "pygame-ce",
)
# ONNX Runtime has no such switch. It runs the release's networks, so those rows favour the release.
WITHOUT_AVX512 = {
    "NUMBA_CPU_NAME": "x86-64-v3",
    "NUMBA_CPU_FEATURES": "+avx2,+fma,+bmi2",
    "XLA_FLAGS": "--xla_cpu_max_isa=AVX2",
    "NPY_DISABLE_CPU_FEATURES": "X86_V4 AVX512_ICL AVX512_SPR",
    "OPENBLAS_CORETYPE": "Haswell",
    "ATEN_CPU_CAPABILITY": "avx2",
    "ONEDNN_MAX_CPU_ISA": "AVX2",
    "MKL_ENABLE_INSTRUCTIONS": "AVX2",
    "GLIBC_TUNABLES": "glibc.cpu.hwcaps=-AVX512F,-AVX512VL,-AVX512BW,-AVX512DQ,-AVX512CD",
}


class WorkerError(Exception):
    """A workload failed, or its process ended."""


def _apart() -> dict[str, str]:
    """An environment in which another Python does not find the present code."""
    return {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def _install(folder: Path, *requirements: str | Path) -> None:
    if not (folder / "bin/python").exists():
        print(f"Making {folder}", file=sys.stderr)
        venv.create(folder, with_pip=True)
    command = [folder / "bin/python", "-m", "pip", "install", "--quiet", *requirements]
    subprocess.run(command, check=True, stdout=sys.stderr, env=_apart())


def _released_bots(folder: Path) -> list[Path]:
    return list(folder.glob("lib/python*/site-packages/hexwar_agents/bots/*.onnx"))


def _install_release(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        archive, source = Path(scratch, "release.zip"), Path(scratch, "release")
        subprocess.run(["git", "-C", SCRIPTS.parent, "archive", "--output", archive, RELEASE], check=True)
        shutil.unpack_archive(archive, source)
        _install(folder, "--constraint", source / "constraints.txt", source)


class Worker:
    """The near end of speed_worker.py."""

    def __init__(self, python: Path, environment: dict[str, str], folder: Path, cores: Sequence[int]) -> None:
        self.process = subprocess.Popen(
            [python, "-m", "benchmarks.speed_worker", folder, *map(str, cores)],
            cwd=SCRIPTS,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def call(self, *request: object) -> Any:
        assert self.process.stdout is not None
        print(json.dumps(request), file=self.process.stdin, flush=True)
        if not (line := self.process.stdout.readline()):
            raise WorkerError(f"its process ended with status {self.process.wait()}")
        answer, error = json.loads(line)
        if error:
            raise WorkerError(error)
        return answer


class Sides(ExitStack):
    """Installs a side, and starts a worker for it, when a row first needs it. Rows share the workers."""

    def __init__(self, release: Path, peers: Path) -> None:
        super().__init__()
        self._release, self._peers = release.absolute(), peers.absolute()
        self._folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self._workers: dict[tuple[Side, int], Worker] = {}

    def worker(self, side: Side, cores: int) -> Worker:
        worker = self._workers.get((side, cores))
        if worker is None or worker.process.poll() is not None:
            environment = dict(os.environ) if side == "present" else _apart()
            worker = self._workers[side, cores] = Worker(
                self._python(side), environment, self._folder, CORES[:cores]
            )
            self.enter_context(worker.process)
        return worker

    def drop_workloads(self) -> None:
        """The peers' are kept, as they take long to compile and many rows use each."""
        for (side, _), worker in self._workers.items():
            if side != "peers" and worker.process.poll() is None:
                worker.call("drop")

    def _python(self, side: Side) -> Path:
        if side == "present":
            return Path(sys.executable)
        if side == "peers":
            _install(self._peers, *PEERS)
            return self._peers / "bin/python"
        if not _released_bots(self._release):
            _install_release(self._release)
        for bot in _released_bots(self._release):
            shutil.copy(bot, self._folder)
        return self._release / "bin/python"
