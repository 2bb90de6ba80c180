"""Reads the manual's pages, and follows a tutorial as its reader would.

A tutorial's fenced blocks count in order, in the current folder:

- One that opens with a comment of just a file's name (`# raid.yaml`, `// bot.js`) is saved as that file.
- `sh` runs line by line. Each must succeed, or exit with 2 if it ends in `# refused`. `hexwar serve` and
  `hexwar play` must print their address, and keep running until the page ends.
- `diff` edits the file that its `--- name` line gives: the `-` lines become the `+` lines.
- `python` runs, in one namespace for the page.
- `text` shows what the last of those two printed. Its figures and spacing may differ, and `...` is anything.
- Any other language is left alone, so `console` suits commands that a test cannot run, such as installing.
"""

import io
import os
import re
import shlex
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

import pytest

from hexwar_cli.main import main

FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FILE_NAME = re.compile(r"(?:#|//) (\w[\w/-]*\.\w+)\n")
SERVERS = (["hexwar", "serve"], ["hexwar", "play"])
HEXWAR = [sys.executable, "-m", "hexwar_cli.main"]


class Block(NamedTuple):
    language: str
    text: str
    line: int


def blocks_of(text):
    blocks = [Block(b[1], b[2], text.count("\n", 0, b.start(2))) for b in FENCED.finditer(text)]
    assert 2 * len(blocks) == text.count("```"), "a block is indented or not closed"
    return blocks


def commands_of(block):
    return [line for line in block.text.replace("\\\n", "").splitlines() if shlex.split(line, comments=True)]


def run_python(block, page, namespace):
    blank_lines = "\n" * block.line  # so that a traceback shows the page's line
    with redirect_stdout(output := io.StringIO()):
        exec(compile(blank_lines + block.text, page, "exec"), namespace)
    return output.getvalue()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def follow(page, swaps=None):
    """`swaps` replaces parts of the page first, to shorten what takes long. Returns all that was printed."""
    text = page.read_text(encoding="utf-8")
    for old, new in (swaps or {}).items():
        assert old in text, f"{page.name} no longer says {old!r}"
        text = text.replace(old, new)
    namespace, printed = {"__name__": "__main__"}, []
    with ExitStack() as servers:
        for block in blocks_of(text):
            if named := FILE_NAME.match(block.text):
                Path(named[1]).write_text(block.text, encoding="utf-8")
            elif block.language == "diff":
                _edit(*block.text.splitlines(keepends=True))
            elif block.language == "sh":
                printed.append("".join(_run(command, servers) for command in commands_of(block)))
            elif block.language == "python":
                printed.append(run_python(block, page, namespace))
            elif block.language == "text":
                _compare(block.text, printed[-1])
    return "".join(printed)


def _edit(heading, *lines):
    path = Path(heading.removeprefix("---").strip())
    old, new = ("".join(line[1:] for line in lines if line[0] in signs) for signs in ("- ", "+ "))
    text = path.read_text(encoding="utf-8")
    assert text.count(old) == 1, f"{path} does not hold, just once:\n{old}"
    path.write_text(text.replace(old, new), encoding="utf-8")


def _run(command, servers):
    words = shlex.split(command, comments=True)
    if words[:2] in SERVERS:
        return servers.enter_context(serving([*HEXWAR, *(word for word in words[1:] if word != "&")]))
    if words[0] == "hexwar" and not set(command) & set("|<>&$;*"):  # in this process, which saves seconds
        output = io.StringIO()
        with redirect_stdout(output), redirect_stderr(output), pytest.raises(SystemExit) as end:
            main(words[1:])
        status, printed = end.value.code, output.getvalue()
    else:
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        done = subprocess.run(
            ["bash", "-eo", "pipefail", "-c", command],
            env=os.environ | {"PATH": path},
            capture_output=True,
            text=True,
        )
        status, printed = done.returncode, done.stdout + done.stderr
    assert status == (2 if command.endswith("# refused") else 0), f"{command}\n{printed}"
    return printed


def hear_ctrl_c():
    """For `preexec_fn`, since a shell's background jobs and their children ignore it."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@contextmanager
def serving(command, **keywords):
    """Starts a server, yields what it printed up to its address, and ends it with Ctrl-C."""
    keywords = {"env": os.environ | {"BROWSER": "true"}, "preexec_fn": hear_ctrl_c} | keywords
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **keywords
    ) as server:
        try:
            printed = ""
            while "http://" not in printed:
                line = server.stdout.readline()
                assert line, printed
                printed += line
            yield printed
        finally:
            server.send_signal(signal.SIGINT)
            last_words, _ = server.communicate()
    assert "Traceback" not in last_words, last_words


def _compare(shown, printed):
    def outline(text):
        return re.sub(r"[-+]?\d+([.,]\d+)*", "0", re.sub(r"\s|-{2,}", "", text))

    for line in shown.splitlines():
        pattern = ".*".join(re.escape(outline(part)) for part in line.split("..."))
        assert re.search(pattern, outline(printed)), f"the page shows\n{line}\nbut it printed\n{printed}"
