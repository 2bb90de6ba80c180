"""Rulesets from installed packages: finding them, their faults, and the cache's hash of their code."""

import json

import pytest

from tests.packages import pretend_installed, python_with

CHILD = """
from hexwar_env.galactic import schema
from hexwar_env.galactic.ruleset import Galactic
class UnitType(schema.UnitType):
    luck: int = 0
class Child(Galactic):
    name, unit_type = "{}", UnitType
RULESET = Child()
"""
SCENARIO = """
name: meeting
ruleset: {}
rounds: 2
map: {{generate: {{radius: 4}}}}
sides: [{{name: a, units: [{}]}}, {{name: b, units: [urban_grunt]}}]
"""
REFUSAL = """
from hexwar_env import load_scenario
from hexwar_env.errors import InputError
from hexwar_env.rulesets import ruleset
def refusal(load, name):
    try:
        load(name)
    except InputError as error:
        return str(error)
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    files = {
        "good/__init__.py": CHILD.format("lucky"),
        "good/units/lucky.yaml": "ruleset: lucky\nunits: {gambler: {extend: urban_grunt, luck: 3}}",
        "good/tactics/lucky/gamble.yaml": "ruleset: lucky\ndecisions: {movement: random}",
        "good/scenarios/meeting.yaml": SCENARIO.format("lucky", "gambler"),
        "good/scenarios/duel.yaml": SCENARIO.format("lucky", "urban_grunt"),
        "good/scenarios/spoilt.yaml": SCENARIO.format("lucky", "nobody"),
    }
    pretend_installed(folder, "good", "lucky = good:RULESET", files)
    files = {
        "bad/__init__.py": "\n1 / 0",
        "bad/scenarios/ruin.yaml": SCENARIO.format("broken", "urban_grunt"),
    }
    pretend_installed(folder, "bad", "broken = bad:RULESET\nmech = bad:RULESET\ntwin = bad:RULESET", files)
    offers = "twin = odd:RULESET\nmisnamed = odd:RULESET\nclassy = odd:Child\ngone = nowhere:RULESET"
    return pretend_installed(folder, "odd", offers, {"odd.py": CHILD.format("twin")})


def test_a_package_offers_a_ruleset_with_its_own_files_and_its_parents(site):
    code = """
import pickle
from hexwar_env import Tactic, load_scenario
from hexwar_env.guide.base import guide_to
from hexwar_env.rulesets import ruleset
from hexwar_env.scenario.discovery import lineage
from hexwar_env.tactics.tactic_file import shipped_tactics
scenario = load_scenario("Meeting")
assert (scenario.units["gambler"].luck, scenario.units["urban_grunt"].luck) == (3, 0)
assert pickle.loads(pickle.dumps((scenario, ruleset("lucky")))) == (scenario, ruleset("lucky"))
assert lineage("lucky") == ("lucky", "galactic") and guide_to("lucky") is guide_to("galactic")
assert set(shipped_tactics("lucky")) == {"gamble", *shipped_tactics("galactic")}
assert Tactic("gamble").file("lucky").ruleset == "lucky"
assert (load_scenario("duel").ruleset, load_scenario("good-duel").ruleset) == ("mech", "lucky")
"""
    python_with(site, code)


def test_each_fault_of_a_package_is_named(site):
    names = ["broken", "twin", "misnamed", "classy", "gone"]
    code = f"{REFUSAL}\nfor name in {names}: print(refusal(ruleset, name))\n"
    code += "print(refusal(load_scenario, 'ruin'))"
    broken, twin, misnamed, classy, gone, *ruin = python_with(site, code).stdout.splitlines()
    assert broken.startswith("the ruleset 'broken' of the package bad cannot be imported: ZeroDivisionError")
    assert broken.endswith("__init__.py, line 2)")
    assert twin == "the packages bad and odd each offer a ruleset 'twin'; uninstall all but one"
    assert "calls itself 'twin'" in misnamed
    assert "must be an instance" in classy
    assert "No module named 'nowhere'" in gone
    assert broken in "".join(ruin)


def test_a_list_leaves_out_what_is_broken_and_says_so(site):
    done = python_with(site, "from hexwar_cli.main import main; main(['list', '--json'])")
    listed = json.loads(done.stdout)
    assert {"duel", "patrol", "meeting"} <= {entry["name"] for entry in listed["scenarios"]}
    assert {entry["ruleset"] for entry in listed["units"]} == {"mech", "galactic", "lucky"}
    for fault in "ZeroDivisionError", "'nobody'", "'mech' of the package bad takes the name", "uninstall":
        assert fault in done.stderr


def test_the_shipped_games_do_not_look_for_packages(site):
    code = """
from hexwar_env import load_scenario
from hexwar_env.agent import find_agent
from hexwar_env.files.packages import offers
find_agent("tactician", load_scenario("patrol").ruleset)
assert not offers.cache_info().misses
"""
    python_with(site, code, NUMBA_DISABLE_JIT=1)


def test_the_hash_follows_an_edit_of_anything_that_a_kernel_reaches(tmp_path):
    kernel = "from hexwar_env.compiler.kernels import kernel\n"
    files = {
        "mine/__init__.py": f"""{kernel}
import pathlib, borrowed, figures
from hexwar_env.galactic.ruleset import Galactic
FROM_A_FILE = int(pathlib.Path(__file__).with_name("bonus.txt").read_text())
@kernel
def muster(game):
    return borrowed.bonus() + figures.TABLE[0] + FROM_A_FILE
class Mine(Galactic):
    name, kernels = "mine", Galactic.kernels._replace(muster=muster)
RULESET = Mine()
""",
        "mine/bonus.txt": "1",
        "mine/unnamed.py": "# 1",
        "borrowed.py": f"{kernel}@kernel\ndef bonus():\n    return 1",
        "figures.py": "import numpy\nTABLE = numpy.array([1])",
    }
    pretend_installed(tmp_path, "mine", "mine = mine:RULESET", files)
    code = f"""
import importlib, pathlib, sys
from hexwar_env.compiler.cache import fingerprint
def hashed():
    for name in "mine", "borrowed", "figures":
        sys.modules.pop(name, None)
    print(fingerprint(importlib.import_module("mine").RULESET, "export"))
hashed()
for name in sys.argv[1:]:
    path = pathlib.Path({str(tmp_path)!r}, name)
    path.write_text(path.read_text().replace("1", "22"))
    hashed()
"""
    [plain] = python_with(tmp_path, code, NUMBA_DISABLE_JIT=1, PYTHONDONTWRITEBYTECODE=1).stdout.split()
    edits = f"import sys; sys.argv[1:] = {list(files)[1:]}\n"
    hashes = python_with(
        tmp_path, edits + code, NUMBA_DISABLE_JIT=0, PYTHONDONTWRITEBYTECODE=1
    ).stdout.split()
    assert hashes[0] == plain
    assert len(set(hashes)) == len(files)
