"""Watching a program's system calls, which shows what compiled libraries do too."""

import os
import re
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_cache_dir

from tests.tools import need

CALLS = "connect,sendto,sendmsg,sendmmsg,openat,mkdirat,?open,?mkdir,?creat"
ADDRESS = re.compile(r'inet_addr\("(.*?)"\)|inet_pton\(AF_INET6, "(.*?)"')
WRITTEN = re.compile(r'(?:mkdir|mkdirat|creat)\([^"]*"(.*?)"|open\w*\([^"]*"(.*?)", O_(?:WRONLY|RDWR)')
NO_FILES = "/dev", "/proc"
UNSET = (
    "TORCHINDUCTOR_",
    "ORT_",
    "XDG_",
    "MPL",
    "CI",
    "GITHUB_",
)  # a user has none of these, and they quieten some libraries


@contextmanager
def watched(command, folder):
    """Runs it in `folder`, as a new user. It must address no other machine, and write only where it may.

    Every connection that it tries is made to fail, so nothing gets out even when the test does not pass.
    """
    with tempfile.TemporaryDirectory() as scratch:
        home, temporary, calls = (Path(scratch, name) for name in ("home", "temporary", "calls"))
        home.mkdir(), temporary.mkdir()
        engines = os.environ.get("HEXWAR_CACHE") or user_cache_dir("hexwar")
        environment = {key: value for key, value in os.environ.items() if not key.startswith(UNSET)}
        environment |= {"HOME": home, "TMPDIR": temporary, "HEXWAR_CACHE": engines}
        strace = [need("strace"), "--follow-forks", "--seccomp-bpf", f"--output={calls}", f"--trace={CALLS}"]
        with subprocess.Popen(
            [*strace, "--inject=connect:error=ENETUNREACH", *command],
            cwd=folder,
            env=environment | {"PYTHONDONTWRITEBYTECODE": "1"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as process:
            yield process
        assert process.returncode == 0
        seen = calls.read_text()
    addresses = {"".join(found) for found in ADDRESS.findall(seen)}
    assert addresses <= {"127.0.0.1", "::1"}, addresses
    allowed = folder, engines, home / ".cache/hexwar", temporary, *NO_FILES
    written = {Path(folder, "".join(found)) for found in WRITTEN.findall(seen)} - {home / ".cache"}
    strays = [path for path in written if not any(map(path.is_relative_to, allowed))]
    assert all("fontconfig" in path.parts for path in strays), strays  # the system's index of fonts
