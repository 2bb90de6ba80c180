"""An export's shared library, open in the tests' own process."""

import platform
import sys

from benchmarks.export_calls import Library, opening

SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")
PROCESSOR = "arm64" if platform.machine().lower() in ("arm64", "aarch64") else "x86_64"


def library_in(folder):
    """Not yet opened."""
    return Library(next(path for path in (folder / PROCESSOR).glob("*hexwar.*") if path.suffix != ".lib"))


def opened(folder):
    library = library_in(folder)
    assert library.make(opening(folder)).code == "ok"
    return library


def fault(reply):
    """Its code and field."""
    assert reply.value["code"] == reply.code
    assert len(reply.value["message"]) > 5
    return reply.code, reply.value["field"]
