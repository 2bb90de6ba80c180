"""The odds check passes the shipped games, and catches odds that the dice do not follow."""

import pytest

from hexwar_env import Battle, load_scenario
from hexwar_env.conformance.odds import check_odds

LASER = "units.lancer.locations.left_arm.abilities.laser"


@pytest.mark.parametrize("scenario", ["fleet", "barrage", "effects-mech", "assault", "trenches", "trap"])
def test_the_shipped_games_show_honest_odds(scenario):
    assert check_odds(scenario, shots=20) == (20, [])


def faults_when_hidden(monkeypatch, shown, changes):
    """The dice follow the changes, and bots are shown the odds without them."""
    played, observe = shown.vary(changes), Battle.observe

    def without_the_changes(battle):
        return observe(Battle.from_position(battle.to_position() | {"scenario": shown}))

    monkeypatch.setattr(Battle, "observe", without_the_changes)
    return "\n".join(check_odds(played).faults)


def test_a_bonus_from_the_rear_that_is_not_shown_is_caught(monkeypatch):
    faults = faults_when_hidden(
        monkeypatch, load_scenario("duel"), {f"{LASER}.flanking": {"side": 2, "rear": 2}}
    )
    assert "laser" in faults
    assert "shows a chance to hit of" in faults


def test_wounds_that_are_not_shown_are_caught(monkeypatch):
    shown = load_scenario("trenches", ["units.urban_grunt.wounds=2"])
    faults = faults_when_hidden(monkeypatch, shown, {"units.grenadier.weapons.grenade_launcher.damage": 2})
    assert "shows a chance to destroy of" in faults
    assert "shows an expected damage of" in faults
    assert "chance to hit" not in faults


def test_a_scenario_without_attacks_says_that_none_was_tested():
    assert check_odds(load_scenario("patrol", ["rounds=1", "map.generate.radius=20"])) == (0, [])
