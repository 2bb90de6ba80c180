"""mypy tells lanes from single numbers."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[3]

KERNELS = """
from hexwar_env.compiler.lane_types import Floats, Ints
from hexwar_env.compiler.lanes import bits, either, lesser, span
from hexwar_env.compiler.records import Table

def halved(number: Ints) -> Floats:
    return number * 0.5

def one_number(hexes: int) -> float:
    if lesser(hexes, 3) > 1:
        return halved(hexes)
    return 0.0

def many(table: Table[int], hexes: Ints) -> Ints:
    if bits(hexes > 1):
        return either(table[span(0)] > hexes, 1, hexes)
    if hexes > 1:  # truthy-bool
        return 1
    while table[span(0)] == 0:  # truthy-bool
        range(hexes)  # call-overload
    if 0 == hexes:  # truthy-bool
        return bits(hexes > 1 > 0)  # truthy-bool
    near = (hexes > 1) & (hexes < 3)
    if not near:  # truthy-bool
        return 2
    one_number(hexes)  # arg-type
    return 1 if halved(hexes) < 2 else 0  # truthy-bool
"""


def test_mypy_rejects_a_branch_on_lanes_and_allows_it_on_one_number(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "hexwar_env/compiler", tmp_path / "hexwar_env/compiler")
    (tmp_path / "hexwar_env/example.py").write_text(KERNELS)
    monkeypatch.chdir(tmp_path)
    settings = "--config-file", str(ROOT / "pyproject.toml"), "--no-site-packages"  # NumPy's types take long
    # In this process, mypy would raise the recursion limit for every later test.
    command = sys.executable, "-m", "mypy", *settings, "hexwar_env/example.py"
    report = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    found = set(re.findall(r"example.py:(\d+): error: .*\[(.*)\]", report))
    marked = enumerate(KERNELS.splitlines(), start=1)
    assert found == {(str(number), line.partition("# ")[2]) for number, line in marked if "# " in line}
