"""Packages that offer rulesets, put in a folder of the test's own."""

import os
import subprocess
import sys

from tests.playing import python

OFFLINE = ["--quiet", "--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check"]


def install(project, folder):
    """With pip, as a user would, but with no network."""
    subprocess.run(
        [sys.executable, "-m", "pip", "install", *OFFLINE, "--target", folder, project], check=True
    )
    return folder


def pretend_installed(folder, package, offers, files):
    """What pip would leave, in no time. `offers` is the lines of entry points; `files` are by path."""
    files = files | {
        f"{package}-1.dist-info/METADATA": f"Name: {package}\nVersion: 1\n",
        f"{package}-1.dist-info/entry_points.txt": f"[hexwar.rulesets]\n{offers}\n",
    }
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8")
    return folder


def path_with(folder):
    """A PYTHONPATH by which a new process finds what is installed there."""
    return os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")]))


def python_with(folder, code, **environment):
    return python(code, PYTHONPATH=path_with(folder), **environment)
