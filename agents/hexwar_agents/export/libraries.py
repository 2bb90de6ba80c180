"""The engine's machine code for a target. It holds no bot and no scenario, so it is built once and kept."""

import hashlib
import os
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable
from contextlib import ExitStack, suppress
from importlib.metadata import version
from io import BytesIO
from pathlib import Path

from filelock import FileLock

from hexwar_agents.export.toolchain import BUILDS, build_libraries
from hexwar_env.compiler.cache import LONGEST_WAIT, cache_folder, fingerprint
from hexwar_env.files.writing import write_atomically
from hexwar_env.progress import Progress
from hexwar_env.rulesets import ruleset as find_ruleset

HERE = Path(__file__).parent


def _kept(name: str, make: Callable[[], dict[str, bytes]]) -> dict[str, bytes]:
    """A cache that is damaged or cannot be written costs a build, and nothing else."""
    path = cache_folder() / f"{name}.zip"
    with ExitStack() as turn:
        with suppress(OSError):  # of exports that start together, one builds and the others wait for its work
            turn.enter_context(FileLock(path.with_suffix(".lock"), LONGEST_WAIT))
        with suppress(Exception), zipfile.ZipFile(path) as archive:
            return {member: archive.read(member) for member in archive.namelist()}
        files, content = make(), BytesIO()
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for member, data in files.items():
                archive.writestr(member, data)
        with suppress(OSError):
            write_atomically(path, content.getvalue())
        return files


def libraries_for(ruleset: str, target: str, progress: Progress) -> dict[str, bytes]:
    """By their paths in an export."""

    def compile_engine() -> dict[str, bytes]:
        """In a process of its own, since what Numba has compiled takes memory for as long as it runs."""
        progress(0, f"Compiling the {ruleset} engine for export, once")
        # With -P, a file such as random.py in the user's folder is not imported.
        command = [sys.executable, "-P", "-m", "hexwar_env.embedded.entry", ruleset]
        environment = os.environ | {"NUMBA_DISABLE_JIT": "0"}
        done = subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True)
        return {"engine.ll": done.stdout}

    def build() -> dict[str, bytes]:
        text = _kept(engine, compile_engine)["engine.ll"].decode()
        progress(0.5, f"Building it for {target}, once")
        with tempfile.TemporaryDirectory(prefix="hexwar-") as scratch:
            out = build_libraries(text, BUILDS[target], Path(scratch))
            return {path.relative_to(out).as_posix(): path.read_bytes() for path in out.rglob("*.*")}

    engine = f"export-{ruleset}-{fingerprint(find_ruleset(ruleset), 'export')}"
    recipe = hashlib.sha256(version("ziglang").encode())
    for source in ("toolchain.py", "wrappers.py", "templates/calls.ll.jinja"):
        recipe.update((HERE / source).read_bytes())
    return _kept(f"{engine}-{target}-{recipe.hexdigest()[:16]}", build)
