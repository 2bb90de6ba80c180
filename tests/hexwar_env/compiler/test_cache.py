"""The disk cache, tried on a toy ruleset in a copy of the package, which compiles in a moment."""

import ast
import os
import pkgutil
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path

import pytest

from hexwar_env import Battle
from hexwar_env.compiler import cache
from hexwar_env.compiler.kernels import INTERPRETED, Kernel
from hexwar_env.rulesets import ruleset as find_ruleset
from tests.playing import RULESETS, python, sample

pytestmark = pytest.mark.skipif(INTERPRETED, reason="nothing is compiled")

# By program, the modules whose kernels it does not hold.
LEFT_OUT = {
    "engine": "observing embedded text engine.position {}.position",
    "observations": "embedded text engine.position {}.position",
    "positions": "observing embedded",
    "export": "observing",
}
FOR_OTHERS = (*RULESETS, "family", "kit", "house_rules", "engine.extending")
ANSWER = 0x1234ABCD
CALLEE = "from hexwar_env.compiler.kernels import kernel\n@kernel\ndef answer():\n    return {}\n"
ENTRY = "from hexwar_env.toy.callee import answer\ndef run(number):\n    return number + answer()\n"


@pytest.fixture
def package(tmp_path):
    return shutil.copytree(cache.PACKAGE, tmp_path / "hexwar_env", ignore=shutil.ignore_patterns("*.pyc"))


@pytest.fixture
def toy(package, tmp_path):
    """Runs the toy in a new process, and returns its answer and whether it said that it compiled."""
    (package / "toy").mkdir()
    (package / "__init__.py").write_text("")
    (package / "toy/entry.py").write_text(ENTRY)
    (package / "toy/callee.py").write_text(CALLEE.format(ANSWER))

    def run(meanwhile="", folder=tmp_path / "cache"):
        code = f"""
import sys; sys.path.insert(0, {str(tmp_path)!r})
from hexwar_env.compiler.cache import compile_entry
from hexwar_env.toy.entry import run
{meanwhile}
print(compile_entry(run, "toy", (0,))(0))
"""
        done = python(code, HEXWAR_CACHE=folder, PYTHONDONTWRITEBYTECODE=1)
        return int(done.stdout), "compiling" in done.stderr

    return run


def test_a_second_process_compiles_nothing_until_a_callee_in_another_file_is_edited(toy, package):
    assert [toy(), toy()] == [(ANSWER, True), (ANSWER, False)]
    callee = package / "toy/callee.py"
    before = callee.stat()
    callee.write_text(CALLEE.format(ANSWER + 1))
    os.utime(callee, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert toy() == (ANSWER + 1, True)


def test_an_edit_between_import_and_compilation_leaves_no_stale_code_behind(toy, package):
    assert toy(f"open({str(package / 'toy/callee.py')!r}, 'w').write({CALLEE.format(7)!r})")[0] == ANSWER
    assert toy()[0] == 7


DAMAGE = {
    "index_is_garbage": ("*.nbi", lambda content: b"garbage"),
    "code_is_cut_short": ("*.nbc", lambda content: content[: len(content) // 2]),
    "code_is_altered": ("*.nbc", lambda content: content.replace(ANSWER.to_bytes(4, "little"), b"\1\0\0\0")),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_cache_is_compiled_again(toy, tmp_path, damage):
    toy()
    pattern, spoil = DAMAGE[damage]
    [path] = (tmp_path / "cache").rglob(pattern)
    assert spoil(path.read_bytes()) != path.read_bytes()
    path.write_bytes(spoil(path.read_bytes()))
    assert [toy(), toy()] == [(ANSWER, True), (ANSWER, False)]


def test_of_eight_processes_on_a_cold_cache_one_compiles(toy):
    with ThreadPoolExecutor(8) as pool:
        runs = [pool.submit(toy) for _ in range(8)]
    assert sorted(run.result() for run in runs) == [(ANSWER, False)] * 7 + [(ANSWER, True)]


def test_a_full_disk_costs_only_a_compilation_and_leaves_nothing_half_written(toy, tmp_path):
    assert toy("import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))") == (ANSWER, True)
    assert {path.suffix for path in (tmp_path / "cache").iterdir()} <= {".nbi", ".lock"}
    assert toy() == (ANSWER, True)


def test_a_cache_folder_that_cannot_be_made_costs_only_a_compilation(toy, tmp_path):
    (tmp_path / "file").write_text("")
    assert toy(folder=tmp_path / "file/cache") == (ANSWER, True)


@pytest.mark.parametrize("program", cache.PROGRAMS)
@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_fingerprint_follows_every_file_that_kernels_are_in_or_import_from(
    ruleset, program, package, monkeypatch
):
    for found in pkgutil.walk_packages([str(cache.PACKAGE)], "hexwar_env."):
        import_module(found.name)
    left_out = {*FOR_OTHERS, *LEFT_OUT[program].format(ruleset).split()} - {ruleset}
    others = [f"hexwar_env.{name}" for name in left_out]
    watched = set()
    for name, module in list(sys.modules.items()):
        ours = name.startswith("hexwar_env.") and not name.startswith(tuple(others))
        if ours and any(
            isinstance(x, Kernel) and x.py_func.__module__ == name for x in vars(module).values()
        ):
            tree = ast.parse(Path(module.__file__).read_text())
            sources = {name, *(node.module for node in tree.body if isinstance(node, ast.ImportFrom))}
            watched |= {
                sys.modules[source].__file__ for source in sources if source.startswith("hexwar_env.")
            }
    watched.discard(sys.modules[find_ruleset.__module__].__file__)  # it only finds a ruleset's folder
    assert sys.modules[type(find_ruleset(ruleset)).kernels.apply.py_func.__module__].__file__ in watched

    copies = [package / Path(path).relative_to(cache.PACKAGE) for path in watched]
    monkeypatch.setattr(cache, "PACKAGE", package)
    seen = {cache.fingerprint(find_ruleset(ruleset), program)}
    for source in copies:
        source.write_text(source.read_text() + "# edited\n")
        assert cache.fingerprint(find_ruleset(ruleset), program) not in seen, source
        seen.add(cache.fingerprint(find_ruleset(ruleset), program))


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_second_process_compiles_nothing_and_imports_no_other_ruleset(ruleset):
    Battle(sample(ruleset))
    done = python(f"""
import sys
import gymnasium as gym
from numba.core import event
from tests.playing import sample

with event.install_recorder("numba:run_pass") as passes:
    env = gym.make("hexwar_env:HexWar-v0", scenario=sample({ruleset!r}))
    env.reset(seed=0)
    env.step(0)
assert not passes.buffer
print(*sys.modules)
""")
    assert done.stderr == ""
    loaded = set(done.stdout.split())
    assert {name for name in RULESETS if f"hexwar_env.{name}" in loaded} == {ruleset}
    assert "torch" not in loaded
