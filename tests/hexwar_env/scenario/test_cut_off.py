import random

import numpy as np
import pytest

from hexwar_cli.checking import check_file
from hexwar_env.scenario import Scenario, load_scenario, shipped_scenarios
from hexwar_env.scenario.cut_off import cut_off
from hexwar_env.scenario.reach import Reach
from hexwar_env.scenario.unit_type import Mobility
from tests.documents import EXAMPLES

NO_WAY = "can reach neither an objective nor an enemy"


def battle(rows, red, blue, *objectives, move=2, mode="legs"):
    """`red` and `blue` are a hex each, or None for the dice."""
    locations = {
        "existence": {"ap": 1, "abilities": {"body": {"kind": "vital"}}},
        "movement": {"ap": 1, "abilities": {"drive": {"kind": "drive", "mode": mode, "move": move}}},
        "attacks": {"ap": 1, "abilities": {"sting": {"kind": "weapon", "damage": 1, "range": 1}}},
    }
    return Scenario(
        name="test",
        ruleset="mech",
        rounds=5,
        map={"rows": rows.split()},
        terrain={"ditch": {"symbol": "d", "cost": 3}},
        objectives=[{"at": at[:2], "radius": sum(at[2:]), "points": 1} for at in objectives],
        units={"ant": {"kind": "swarm", "points": 1, "to_hit": 9, "locations": locations}},
        sides=[
            {"name": name, "units": [{"type": "ant", "name": name, "at": at}]}
            for name, at in (("red", red), ("blue", blue))
        ],
    )


@pytest.mark.parametrize(
    ("between", "mode", "move", "cut"),
    [
        ("R", "legs", 5, True),
        ("d", "legs", 2, True),
        ("d", "legs", 3, False),
        ("d", "thrusters", 3, False),
        ("RR", "jets", 2, True),
        ("RR", "jets", 3, False),
        ("RR.RR", "jets", 3, False),
        ("-", "jets", 9, True),
        ("R", "legs", 0, False),  # a turret is where it is meant to be
    ],
)
def test_a_unit_is_judged_by_what_it_can_do(between, mode, move, cut):
    last = len(between) + 3
    warnings = cut_off(battle(f"..{between}..", [0, 0], [last, 0], move=move, mode=mode))
    assert [each.split(";")[0] for each in warnings] == cut * [
        f"red at [0, 0] {NO_WAY}",
        f"blue at [{last}, 0] {NO_WAY}",
    ]


def test_a_unit_can_leave_a_hex_that_it_could_not_enter():
    assert cut_off(battle("d...d", [0, 0], [4, 0])) == []


@pytest.mark.parametrize(
    ("rows", "objectives", "expected"),
    [
        (".....R.", [(6, 0)], ["no unit can reach the objective at [6, 0]"]),
        (".....R.", [(6, 0, 2)], []),
        ("..R....", [(2, 0, 1), (6, 0)], ["no unit of red can reach the objective at [6, 0]"]),
    ],
)
def test_an_objective_out_of_reach(rows, objectives, expected):
    assert [each.split(";")[0] for each in cut_off(battle(rows, [0, 0], [4, 0], *objectives))] == expected


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (".R..... .R..... RR..... -R.....", "2 of red's 2 starting hexes, such as [0, 0], are sealed off"),
        (".R..... RR..... ....... -R.....", "1 of red's 2 starting hexes, such as [0, 0], is sealed off"),
    ],
)
def test_sealed_starting_hexes(rows, expected):
    [warning] = cut_off(battle(rows, None, [6, 3], (3, 1)))
    assert warning.startswith(expected)


def test_turrets_need_not_reach_an_objective_that_somebody_holds():
    assert cut_off(battle(".....", [0, 0], [4, 0], (1, 0, 1), move=0)) == []
    assert len(cut_off(battle(".....", [0, 0], [4, 0], (2, 0), move=0))) == 1


def test_a_side_with_no_start_that_leads_anywhere():
    assert cut_off(battle("...R.", None, [4, 0]))[0].startswith(
        "every hex where red could start is sealed off"
    )


def test_mobility_is_what_the_battery_and_crew_can_pay_for():
    drive = {"kind": "drive", "mode": "legs", "charges": 4}
    abilities = {
        "core": {"kind": "vital"},
        "dear": drive | {"move": 2, "energy": 3},
        "cheap": drive | {"move": 1, "energy": 1, "ammo": 2, "crew": 1, "extra_crew": 3},
        "unmanned": drive | {"mode": "jets", "move": 1, "crew": 4},
    }
    ship = {"kind": "starship", "points": 1, "to_hit": 9, "battery": 5, "crew": 3}
    ship["locations"] = {"hull": {"ap": 1, "abilities": abilities}}
    scenario = load_scenario("duel").vary({"units.ship": ship, "sides.0.units": ["ship"]})
    assert scenario.units["ship"].mobility == Mobility(on_foot=2 + 2 + 2, flying=0)


@pytest.mark.parametrize("mobility", [Mobility(1), Mobility(2), *(Mobility(3, hop) for hop in (1, 2, 3, 4))])
def test_reach_agrees_with_a_search_move_by_move(mobility):
    rng = random.Random(0)
    symbols = "R" * 12 * max(0, mobility.flying - 1) + "RR--..wd"
    for _ in range(5):
        rows = ["".join(rng.choices(symbols, k=9)) for _ in range(8)]
        rows[0] = ".." + rows[0][2:]
        scenario = battle(" ".join(rows), [0, 0], [1, 0])
        reach = Reach(scenario.grid, scenario.terrain)
        symbol = [rows[row][column] for column, row in reach.places]
        steps = np.array([reach.within(1, at) for at in reach.places])
        moves = np.linalg.matrix_power(steps, mobility.flying) & reach.passable
        moves |= steps & [each in ".wd"[: mobility.on_foot] for each in symbol]
        ever = np.linalg.matrix_power(moves | np.eye(len(symbol), dtype=bool), 128)
        for goal in np.flatnonzero(reach.passable):
            found = reach.starts_that_reach(reach.within(0, reach.places[goal]), mobility)
            assert (found == ever[:, goal])[reach.passable].all()


@pytest.mark.parametrize("source", [*shipped_scenarios(), *sorted(EXAMPLES.glob("*.yaml"))])
def test_nothing_shipped_is_cut_off(source):
    assert not check_file(source).warnings
