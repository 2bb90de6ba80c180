"""What is shipped."""

from collections import Counter

import pytest

from hexwar_env.files.packages import SHIPPED_RULESETS
from hexwar_env.scenario import load_scenario, shipped_scenarios
from hexwar_env.scenario.library import library_units


def test_the_nine_released_scenarios_are_still_shipped():
    names = ["duel", "skirmish", "hazard", "swarm", "fleet", "legion", "patrol", "assault", "front"]
    assert set(shipped_scenarios()) >= set(names)


@pytest.mark.parametrize("name", shipped_scenarios())
def test_b7_every_shipped_scenario_has_an_objective_or_a_mission(name):
    scenario = load_scenario(name)
    assert scenario.name == name
    assert sum(objective.points for objective in scenario.objectives) > 0 or scenario.sides[0].victory


@pytest.mark.parametrize(
    ("name", "size"), {"duel": 1, "skirmish": 3, "hazard": 3, "legion": 30, "patrol": 5, "front": 50}.items()
)
def test_army_sizes(name, size):
    assert Counter(recruit.side for recruit in load_scenario(name).roster) == {0: size, 1: size}


def test_the_mech_library_has_every_kind():
    kinds = Counter(unit.kind for unit in library_units("mech").values())
    assert kinds >= Counter(mech=6, starship=3, swarm=3, missile=2)


@pytest.mark.parametrize("ruleset", SHIPPED_RULESETS)
def test_every_shipped_unit_has_a_role_and_a_scenario(ruleset):
    fielded = {unit for name in shipped_scenarios() for unit in load_scenario(name).units}
    for name, unit in library_units(ruleset).items():
        assert unit.role
        assert name in fielded


def test_g4_g6_g7_g11_the_numbers_that_the_authors_gave():
    units = library_units("galactic")
    ranger, spec_ops, grunt = units["galactic_ranger"], units["urban_spec_ops"], units["urban_grunt"]
    assert (ranger.move, ranger.armour, spec_ops.move, spec_ops.melee_skill, grunt.skill) == (
        4,
        40,
        7,
        20,
        60,
    )
    assert units["marksman"].weapons["long_rifle"].penetration == 90
