"""The wheel, installed far from the checkout: in a folder that is read-only and has spaces in its name."""

import json
import os
import re
import subprocess
import sys
import sysconfig
import tomllib
import venv
from importlib.metadata import packages_distributions
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import grimp
import pytest

from tests.manual import serving
from tests.playing import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
PACKAGES = [ROOT / folder for folder in PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]]
ELSEWHERE = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}


def run(*command, **keywords):
    done = subprocess.run(command, env=ELSEWHERE, capture_output=True, text=True, **keywords)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def path_of(kind, folder):
    return Path(sysconfig.get_path(kind, "venv", {"base": folder, "platbase": folder}))


def files_in(folder):
    files = [path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts]
    return {path.relative_to(folder): path.stat().st_size for path in files}


@pytest.fixture
def installed(tmp_path):
    """A virtual environment that holds the wheel, and borrows the dependencies of this one."""
    venv.create(folder := tmp_path / "Program Files/hex wär", symlinks=os.name != "nt")
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=ROOT)
    [wheel] = tmp_path.glob("*.whl")
    python = path_of("scripts", folder) / "python"
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", "--no-index", wheel)
    (path_of("purelib", folder) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    modes = {path: path.stat().st_mode for path in folder.rglob("*") if not path.is_symlink()}
    for path, mode in modes.items():
        path.chmod(mode & ~0o222)
    yield folder
    for path, mode in modes.items():
        path.chmod(mode)


def test_the_wheel_trains_matches_exports_and_serves(installed, tmp_path):
    for package in PACKAGES:
        assert files_in(path_of("purelib", installed) / package.name) == files_in(package)
    before = set(installed.rglob("*"))  # permissions do not stop root
    (home := tmp_path / "My Documents").mkdir()
    python, hexwar = (path_of("scripts", installed) / name for name in ("python", "hexwar"))
    where = run(python, "-c", "import hexwar_env; print(hexwar_env.__file__)", cwd=home)
    assert Path(where.strip()).is_relative_to(installed)

    run(hexwar, "train", "--scenario", "duel", "--steps", "256", "--games", "2", "--out", "my run", cwd=home)
    result = run(hexwar, "match", "my run/bot.onnx", "veteran", "--games", "2", "--json", cwd=home)
    assert json.loads(result)["games"] == 2
    result = run(
        hexwar, "export", "--bot=my run/bot.onnx", "--scenario=duel", "--out=my game", "--json", cwd=home
    )
    assert {"hexwar.wasm", "hexwar.mjs"} < {Path(name).name for name in json.loads(result)["files"]}
    with serving([hexwar, "serve", "--port", "0"], cwd=home, env=ELSEWHERE) as printed:
        address, browser = re.search(r"http://\S+", printed)[0], build_opener(ProxyHandler({}))
        with browser.open(address) as page:
            parts = re.findall(r'(?:src|href)="/?([\w/.-]+\.(?:js|css))"', page.read().decode())
        assert parts
        for part in parts:
            with browser.open(f"{address}/{part}") as response:
                assert response.read()
    assert set(installed.rglob("*")) == before


def test_every_library_that_is_imported_is_declared_with_a_lower_bound():
    ours, project = [package.name for package in PACKAGES], PROJECT["project"]
    requirements = [*project["dependencies"], *project["optional-dependencies"]["ray"]]
    declared = {requirement.partition(">=")[0] for requirement in requirements}
    declared |= {"llvmlite", "pydantic-core"}  # numba and pydantic each settle the version of theirs
    graph = grimp.build_graph(*ours, include_external_packages=True, cache_dir=None)
    imported = {module.partition(".")[0] for module in graph.modules} - {*ours, *sys.stdlib_module_names}
    providers = packages_distributions()
    for module in imported - {"ray"}:
        assert declared & {name.lower().replace("_", "-") for name in providers[module]}, module
