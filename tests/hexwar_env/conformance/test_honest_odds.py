"""The odds check passes the shipped games, and catches odds that the dice do not follow."""

import json

import pytest

from hexwar_env import Battle, load_scenario
from hexwar_env.odds_check import check_odds
from tests.packages import pretend_installed, python_with

CHEAT = """
from hexwar_env.compiler.kernels import kernel
from hexwar_env.galactic.attack import wound
from hexwar_env.galactic.ruleset import Galactic

class Cheat(Galactic):
    name = "cheat"

    @kernel
    def after_hit(game, shooter, weapon, target, shot, damage):
        if target.alive and shot.hexes <= 4:
            wound(game, target, 1, shooter)

RULESET = Cheat()
"""


@pytest.mark.parametrize("scenario", ["fleet", "barrage", "effects-mech", "assault", "trenches"])
def test_the_shipped_games_show_honest_odds(scenario):
    assert check_odds(scenario, shots=40) == (40, [])


def test_a_bonus_from_the_rear_that_is_not_shown_is_caught(monkeypatch):
    shown = load_scenario("duel")
    path = "units.lancer.locations.left_arm.abilities.laser.flanking"
    played, observe = shown.vary({path: {"side": 2, "rear": 2}}), Battle.observe

    def without_the_bonus(battle):
        return observe(Battle.from_position(battle.to_position() | {"scenario": shown}))

    assert not check_odds(played, shots=50).faults
    monkeypatch.setattr(Battle, "observe", without_the_bonus)
    assert "laser" in (faults := check_odds(played).faults)[0]
    assert any("shows a chance to hit of" in fault for fault in faults)


def test_a_ruleset_that_wounds_behind_the_back_of_its_odds_is_caught(tmp_path):
    site = pretend_installed(tmp_path, "cheat", "cheat = cheat:RULESET", {"cheat.py": CHEAT})
    code = "import json, hexwar_env.odds_check as c; print(json.dumps(c.check_odds('patrol@cheat').faults))"
    faults = json.loads(python_with(site, code))
    assert any("shows a chance to destroy of" in fault for fault in faults)
    assert any("shows an expected damage of" in fault for fault in faults)
    assert not any("chance to hit" in fault for fault in faults)


def test_a_scenario_without_attacks_says_that_none_was_tested():
    assert check_odds(load_scenario("patrol", ["rounds=1", "map.generate.radius=20"])) == (0, [])
