"""The programs that can run an export on an x86-64 Linux machine, with Debian's QEMU, Wine and valgrind."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.export_calls import Reply, read_replies
from hexwar_env.embedded.interface import ADDRESSES, FUNCTIONS

HERE = Path(__file__).parent


class Host(NamedTuple):
    target: str
    processor: str = "x86_64"
    runner: tuple[str, ...] = ()

    def command(self, folder: Path) -> list[str | Path]:
        """For the export in that folder. It takes a script, a file for the replies and a count of passes."""
        if self.target == "web":
            table = [[each.name, *(name in ADDRESSES for name in each.arguments)] for each in FUNCTIONS]
            return ["node", HERE / "export_replay.mjs", folder / "hexwar.wasm", json.dumps(table)]
        driver = folder / self.processor / "export_replay.exe"
        if not driver.exists():
            self._build(driver)
        return [*self.runner, driver]

    def _build(self, driver: Path) -> None:
        names = ",".join(f"hexwar_{function.name}" for function in FUNCTIONS)
        triple = f"{self.processor.replace('arm64', 'aarch64')}-{self.target}-gnu"
        linked = ["hexwar.lib"] if self.target == "windows" else ["-L.", "-lhexwar", "-Wl,-rpath,$ORIGIN"]
        options = ["-target", triple, "-O1", "-s", "-I..", f"-DFUNCTIONS={names}", "-o", driver.name]
        command = [sys.executable, "-m", "ziglang", "cc", *options, str(HERE / "export_replay.c"), *linked]
        subprocess.run(command, cwd=driver.parent, check=True)

    def replay(self, folder: Path, script: Path) -> list[Reply]:
        replies = script.with_suffix(".replies")
        seconds_of([*self.command(folder), script, replies, "1"])
        return read_replies(replies)


def seconds_of(command: Sequence[str | Path]) -> list[float]:
    """Of each pass that a driver makes."""
    done = subprocess.run(command, env=os.environ | {"WINEDEBUG": "-all"}, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"{command[0]} ended with {done.returncode}:\n{done.stderr[-4000:]}")
    return list(map(float, done.stdout.split()))


NODE, NATIVE = Host("web"), Host("linux")
VALGRIND = Host("linux", runner=("valgrind", "--quiet", "--error-exitcode=1", "--leak-check=full"))
HOSTS = {
    "node": NODE,
    "linux": NATIVE,
    "linux-v3": Host("linux", runner=("qemu-x86_64", "-cpu", "Haswell")),
    "linux-v2": Host("linux", runner=("qemu-x86_64", "-cpu", "Nehalem")),
    "linux-arm64": Host(
        "linux", "arm64", ("qemu-aarch64", "-cpu", "cortex-a53", "-L", "/usr/aarch64-linux-gnu")
    ),
    "windows": Host("windows", runner=("wine",)),
}
