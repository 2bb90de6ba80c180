import sys

from tests.hexwar_env.kit.scrap import PAGE
from tests.packages import OFFLINE, python_with


def test_the_manuals_game_is_built_as_written(tmp_path):
    """As plain Python. The project's folder on the path stands for an editable install."""
    hexwar, site = f"\n{sys.executable} -m hexwar_cli.main", tmp_path / "site"
    swaps = {
        "pip install -e": f"{sys.executable} -m pip install {' '.join(OFFLINE)} --target site",
        "\nhexwar check scrap": f"{hexwar} check scrap --quick",
        "\nhexwar match": f"{hexwar} match",
        "--games 200": "--games 2",
    }
    code = f"""
import os, pathlib
from tests.manual import follow
os.environ["PYTHONPATH"] = os.pathsep.join([{str(tmp_path / "scrap")!r}, os.environ["PYTHONPATH"]])
os.chdir({str(tmp_path)!r})
print(follow(pathlib.Path({str(PAGE)!r}), {swaps}))
"""
    assert "tactician" in python_with(site, code, NUMBA_DISABLE_JIT=1).stdout
