"""Each check of `hexwar check RULESET` fails on a game with that fault."""

import os
import subprocess

import pytest

from tests.hexwar_env.kit.scrap import install_variant, printed_by
from tests.manual import HEXWAR
from tests.packages import path_with

NEEDED = "    needed = kit.design_of(game, unit).skill + target.cover\n"
DESCRIBING = "def describe_option(game, option, row):\n"
ATTACKING = "        kit.attack(game, unit, target, strike_odds(game, unit, target))\n"
ACTING = "                unit.acted = True\n"
ACTED = "    acted: bool\n"
FIRST = "kit.roll(game, FIRST_TURN, kit.NOBODY, 1, 6) % 2"
LAST_ROUTE = "game.routes[len(game.routes) - 1]"  # a new battle does not clear it

# By name: the check, what it must say, and the edits.
FAULTS = {
    "overflowing": (
        "bounds",
        "options.hit_chance is 2, not from 0 to 1",
        [(DESCRIBING, f"{DESCRIBING}    row.hit_chance = 2\n")],
    ),
    "stacking": (
        "bounds",
        "shares its hex",
        [(ACTING, f"{ACTING}                game.units[0].hex = game.units[1].hex\n")],
    ),
    "random": (
        "determinism",
        "in a second run",
        [(NEEDED, "    import random\n    needed = random.randint(1, 6)\n")],
    ),
    "meddling": (
        "determinism",
        "observing a battle changes it",
        [(ACTED, f"{ACTED}    looks: int\n"), (DESCRIBING, f"{DESCRIBING}    game.units[0].looks += 1\n")],
    ),
    "leaking": (
        "determinism",
        "after another battle",
        [(FIRST, f"{LAST_ROUTE} == 7"), (ACTING, f"{ACTING}                {LAST_ROUTE} = 7\n")],
    ),
    "forgetful": (
        "positions",
        "a position lacks something",
        [
            (ACTED, f"{ACTED}    _tired: int\n"),
            (NEEDED, "    needed = 2 + unit._tired\n"),
            (ACTING, f"{ACTING}                unit._tired += 1\n"),
        ],
    ),
    "partial": ("fairness", "the column options.", [(NEEDED, "    needed = 3 + unit.side\n")]),
    "sly": (
        "fairness",
        "becomes",
        [(ATTACKING, "        kit.attack(game, unit, target, kit.odds(1, 6, 3 + unit.side, 1))\n")],
    ),
    "boastful": (
        "odds",
        "shows a chance to hit of",
        [(ATTACKING, "        kit.attack(game, unit, target, kit.odds(1, 6, 7, 1))\n")],
    ),
    "eager": ("fairness", "decides first in 100%", [(FIRST, "0")]),
}


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    for name, (*_, edits) in FAULTS.items():
        install_variant(site, f"a_{name}", *edits)
    code = f"""
from hexwar_env import load_scenario
from hexwar_env.conformance.checks import CHECKS, QUICK
from hexwar_env.conformance.playing import ConformanceError
import random
random.seed(0)  # the game that uses it must go wrong in the same place every time
found = {{}}
for name, (check, *_) in {FAULTS}.items():
    try:
        CHECKS[check](load_scenario(f"a_{{name}}", ["rounds=2"]), QUICK)
    except ConformanceError as error:
        found[name] = str(error)
print(json.dumps(found))
"""
    return printed_by(site, code)


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_is_found_and_named(found, name):
    assert FAULTS[name][1] in found.get(name, "nothing was found")


def check(site, *arguments):
    environment = os.environ | {"PYTHONPATH": path_with(site), "NUMBA_DISABLE_JIT": "1"}
    return subprocess.run([*HEXWAR, "check", *arguments], env=environment, capture_output=True, text=True)


def test_the_command_names_the_line_of_a_rule_that_raises(tmp_path):
    install_variant(tmp_path, "rash", (FIRST, "print('noise') or game.units[99].side"))
    done = check(tmp_path, "rash", "--quick")
    assert done.returncode == 1
    assert done.stdout.startswith("rash, rash: bounds: FAILED: a rule raised IndexError")
    assert "__init__.py, line 27)" in done.stdout


def test_the_command_refuses_a_scenario_of_another_game(tmp_path):
    done = check(install_variant(tmp_path, "sound"), "sound", "duel")
    assert (done.returncode, done.stdout) == (2, "")
    assert "belongs to the mech ruleset" in done.stderr
