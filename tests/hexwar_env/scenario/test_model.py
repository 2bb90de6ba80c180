"""Scenarios from Python."""

import copy
import json
import pickle
import random
import subprocess
import sys
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings

from hexwar_env.errors import InputError
from hexwar_env.scenario import Scenario, load_scenario
from hexwar_env.scenario.battlefield import Generate
from tests.documents import EXAMPLES, refusal
from tests.strategies import missions, scenarios


def pond(**changes):
    sides = [
        {"name": "red", "units": ["frigate"]},
        {"name": "blue", "units": [{"type": "drone", "count": 2}]},
    ]
    keys = {
        "name": "pond",
        "ruleset": "mech",
        "rounds": 3,
        "map": {"generate": {"radius": 3}},
        "sides": sides,
    }
    return Scenario(**keys | changes)


def test_a_scenario_holds_just_what_is_in_play():
    scenario = pond()
    assert list(scenario.units) == ["frigate", "torpedo", "drone"]
    assert list(scenario.terrain) == ["open"]
    assert [recruit.name for recruit in scenario.roster] == ["red-frigate-1", "blue-drone-1", "blue-drone-2"]
    assert scenario.damage_timing == "checks"


def test_parts_of_one_scenario_can_build_another():
    duel = load_scenario("duel")
    scenario = pond(map=duel.map, sides=duel.sides, objectives=duel.objectives, units=duel.units)
    assert (scenario.grid, scenario.roster) == (duel.grid, duel.roster)


def test_no_ordinary_route_gives_an_invalid_scenario():
    scenario = pond()
    assert "rounds" in refusal(pond, rounds=0)
    assert "expected a number" in refusal(pond, rounds=True)
    assert "rounds" in refusal(scenario.vary, {"rounds": 0})
    assert "rounds" in refusal(scenario.model_copy, update={"rounds": 0})
    with pytest.raises(ValueError, match="rounds"):
        Scenario.model_validate(scenario.to_dict() | {"rounds": 0})
    with pytest.raises(ValueError, match="frozen"):
        scenario.units["drone"].to_hit = -1
    with pytest.raises(TypeError, match="read-only"):
        del scenario.units["drone"].locations["existence"]


def test_vary_makes_a_changed_copy():
    scenario = pond(objectives=[{"at": "centre", "radius": 1, "points": 1}])
    varied = scenario.vary({"units.frigate.battery": np.int64(2), "map.generate.radius": 6})
    assert (varied.units["frigate"].battery, varied.objectives[0].at) == (2, (6, 6))
    assert varied.digest != scenario.digest
    assert scenario.objectives[0].at == (3, 3)


@pytest.mark.parametrize("radius", [1, 2, 5, 6])
def test_b2_a_generated_grid_is_the_hexagon_around_its_centre(radius):
    def distance(column, row):
        q, r = (column - row // 2) - (radius - radius // 2), row - radius
        return max(abs(q), abs(r), abs(q + r))

    side = range(2 * radius + 1)
    expected = tuple(tuple("open" if distance(c, r) <= radius else None for c in side) for r in side)
    assert Generate(radius=radius).hexagon() == expected


def test_another_process_gets_the_same_digest_without_importing_numba():
    code = "import sys, hexwar_env.scenario as s\n"
    code += "print(s.load_scenario('fleet').digest, 'numba' in sys.modules)"
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert printed.split() == [load_scenario("fleet").digest, "False"]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(scenarios() | missions())
def test_scenarios_survive_json_pickle_and_deepcopy(scenario):
    through_json = Scenario.from_dict(json.loads(json.dumps(scenario.to_dict())))
    for twin in through_json, pickle.loads(pickle.dumps(scenario)), copy.deepcopy(scenario):
        assert type(twin) is type(scenario)
        assert (twin.to_dict(), twin.roster, twin.grid) == (
            scenario.to_dict(),
            scenario.roster,
            scenario.grid,
        )
        assert twin.digest == scenario.digest


def paths(data, prefix=""):
    items = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    for key, value in items:
        yield f"{prefix}{key}"
        yield from paths(value, f"{prefix}{key}.")


JUNK = [None, True, -1, 0, 10**400, 1.5, float("nan"), "", "x", [], [[]], [1, 2], {}, {1: 2}]


@pytest.mark.parametrize("example", ["quarry.yaml", "checkpoint.yaml"])
def test_any_value_anywhere_is_either_taken_or_clearly_refused(example, long):
    scenario = load_scenario(EXAMPLES / example)
    changes = list(product(paths(scenario.to_dict()), JUNK))
    for path, value in changes if long else random.Random(0).sample(changes, 150):
        try:
            varied = scenario.vary({path: value})
        except InputError:
            continue
        assert Scenario.from_dict(varied.to_dict()) == varied


def test_a_key_that_is_no_text_is_found_for_its_message():
    with pytest.raises(InputError, match=r"map\.generate\.terrain\.1: is '2', but the limit is 1"):
        load_scenario("duel").vary({"map.generate.terrain": {1: 2}})
