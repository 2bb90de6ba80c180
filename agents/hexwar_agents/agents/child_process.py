"""Starting an agent's process where Ctrl-C does not reach it, so that its parent can finish tidily."""

import os
import subprocess
import sys
from collections.abc import Mapping, Sequence

APART = "HEXWAR_APART"
NEW_PROCESS_GROUP = 0x200  # Windows' CREATE_NEW_PROCESS_GROUP, for which it turns Ctrl-C off


def start_apart(
    command: Sequence[str], folder: str | None, defaults: Mapping[str, str] = {}, own_group: bool = False
) -> subprocess.Popen[bytes]:
    """With pipes to its input and output. `defaults` are for its environment.

    One that such a process starts in turn stays in its group, and so ends with it, unless it needs its own.
    """
    return subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        cwd=folder,
        env={**defaults, **os.environ, APART: "1"},
        start_new_session=own_group or APART not in os.environ,
        creationflags=NEW_PROCESS_GROUP if sys.platform == "win32" else 0,
    )
