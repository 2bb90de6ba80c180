"""The fields that a ruleset adds to another's records go round in positions. All here is plain Python."""

import json
from typing import Annotated

import pytest

from hexwar_env.compiler.records import Table
from hexwar_env.galactic import state
from hexwar_env.galactic.ruleset import Galactic
from tests.packages import pretend_installed, python_with

RULES = """
from typing import Annotated
from hexwar_env.compiler.records import Byte, Long, Table
from hexwar_env.core.meanings import HexNumber, SideNumber, UnitNumber
from hexwar_env.galactic import state
from hexwar_env.galactic.ruleset import Galactic
class State(state.State):
    tokens: Annotated[Table[Annotated[int, range(10)]], 2]
    server: SideNumber
    ball: HexNumber
    large: Long
    _ratio: float
class Unit(state.Unit):
    heat: Byte
    dazed: bool
    rival: UnitNumber
class Added(Galactic):
    name, state, unit = "added", State, Unit
RULESET = Added()
"""
ROOT = {"tokens": [9, 0], "server": 1, "ball": [8, 9], "large": -(2**40)}
UNIT = {"heat": -128, "dazed": True, "rival": "blue-marksman-1"}
REFUSED = [
    ({"tokens": [10, 0]}, {}, "position.tokens.0: is 10, but must be from 0 to 9"),
    ({"tokens": [1]}, {}, "position.tokens: must be a list of 2 values"),
    ({"server": 2}, {}, "position.server: is 2, but must be from 0 to 1"),
    ({"ball": [0, 0]}, {}, "position.ball: is off the map"),
    ({"ball": [-1, 400]}, {}, "position.ball: is off the map"),
    ({"_ratio": 1}, {}, "position._ratio: unknown key"),
    ({}, {"heat": 128}, ".heat: is 128, but must be from -128 to 127"),
    ({}, {"heatt": 1}, ".heatt: unknown key; did you mean 'heat'?"),
    ({}, {"dazed": 3}, ".dazed: expected true or false"),
    ({}, {"rival": "nobody"}, ".rival: unknown unit 'nobody'"),
]


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    site = pretend_installed(
        tmp_path_factory.mktemp("site"), "added", "added = added:RULESET", {"added.py": RULES}
    )
    changes = [(ROOT, UNIT), ({"ball": None}, {"rival": None}), *(case[:2] for case in REFUSED)]
    code = f"""
import json
from hexwar_env import Battle, load_scenario
from hexwar_env.errors import FieldError
start = Battle(load_scenario("patrol", ["ruleset=added"]), 0).to_dict()
for root, unit in {changes}:
    try:
        battle = Battle.from_dict(start | root | {{"units": [start["units"][0] | unit, *start["units"][1:]]}})
        game = battle.batch.game(0)
        print(json.dumps([battle.to_position(), int(game.state.large), int(game.units[0].heat)]))
    except FieldError as error:
        print(json.dumps(str(error)))
"""
    return [json.loads(line) for line in python_with(site, code, NUMBA_DISABLE_JIT=1).stdout.splitlines()]


def test_every_form_of_field_goes_round(outcomes):
    (position, large, heat), (emptied, *_) = outcomes[:2]
    assert position.items() >= ROOT.items()
    assert position["units"][0].items() >= UNIT.items()
    assert (large, heat) == (ROOT["large"], UNIT["heat"])
    assert (emptied["ball"], emptied["units"][0]["rival"]) == (None, None)
    assert "_ratio" not in position


def test_a_value_that_the_field_cannot_hold_is_refused_by_its_key(outcomes):
    for outcome, (*_, fault) in zip(outcomes[2:], REFUSED, strict=True):
        assert fault in outcome


@pytest.mark.parametrize(
    ("name", "hint", "fault"),
    [
        ("heat", float, "call it _heat"),
        ("grid", Annotated[Table[int], 2, 2], "call it _grid"),
        ("wounds", int, "already has a key 'wounds'"),
    ],
)
def test_a_field_that_no_position_can_hold_is_refused_when_it_is_declared(name, hint, fault):
    unit = type("Unit", (state.Unit,), {"__annotations__": {name: hint}})
    with pytest.raises(TypeError, match=fault):
        type("Added", (Galactic,), {"name": "added", "unit": unit})()
