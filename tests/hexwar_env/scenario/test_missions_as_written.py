import re

import pytest

from hexwar_env import Battle, InputError, Scenario, load_scenario
from hexwar_env.scenario.writing import to_yaml
from tests.sorties import mission, unit

CONVOY = """\
name: convoy
ruleset: mech
rounds: 8
meta: {music: 'true', level: 3, scale: 1.5, boss: false, code: 007, big: '1e3', tags: [night, 2]}
units:
  truck: {extend: kestrel, meta: {sprite: truck.png}}
map:
  rows: |
    . . . . . . . R .
     . . . . . . . R R
    . . . . . . . . .
     . . . . . . . . .
terrain:
  wall: {symbol: R, impassable: true}
  marsh: {symbol: x}
objectives:
  - {name: depot, at: [3, 2], radius: 1, points: 5, side: raiders}
exits:
  - {name: pass, at: [8, 3], side: convoy, units: [truck], points: 40}
sides:
  - name: convoy
    victory: [{exit: 2}]
    zone: {columns: [0, 1]}
    deploy: player
    units:
      - {type: truck, count: 3, orders: {go_to: pass}, meta: {cargo: ore}}
      - {type: lancer, name: captain, ap: {left_arm: 0}, orders: {guard: convoy-truck-1}}
  - name: raiders
    victory: [{destroy: [captain]}, {hold: depot, rounds: 3}, {survive: true}]
    units:
      - {type: kestrel, arrives: 3, at: [6, 0], orders: hold}
"""


@pytest.fixture
def load(tmp_path):
    def load(*changes):
        text = CONVOY
        for old, new in zip(changes[::2], changes[1::2], strict=True):
            assert old in text
            text = text.replace(old, new, 1)
        (tmp_path / "convoy.yaml").write_text(text)
        return load_scenario(tmp_path / "convoy.yaml")

    return load


def test_names_may_be_typed_in_any_case_and_a_list_of_one_without_brackets(load):
    typed = load(
        *("side: raiders", "side: Raiders", "[truck]", "TRUCK", "go_to: pass", "Go-To: Pass"),
        *("[captain]", "Captain", "hold: depot", "hold: Depot", "orders: hold", "orders: Hold"),
        *("[{exit: 2}]", "{exit: 2}", "{survive: true}", "survive"),
    )
    assert typed == load()


def test_a_mission_goes_round_as_data_and_as_a_file(load, tmp_path):
    (tmp_path / "again.yaml").write_text(to_yaml(scenario := load()))
    assert Scenario.from_dict(scenario.to_dict()) == scenario == load_scenario(tmp_path / "again.yaml")


def test_meta_is_handed_back_with_its_numbers_and_truth_values(load):
    scenario = load()
    meta = {"music": "true", "level": 3, "scale": 1.5, "boss": False, "code": "007", "big": "1e3"}
    assert scenario.meta == scenario.to_dict()["meta"] == meta | {"tags": ["night", 2]}
    assert scenario.units["truck"].meta == {"sprite": "truck.png"}
    position = Battle(scenario, 0).to_dict()
    assert scenario.roster[0].meta == position["units"][0]["meta"] == {"cargo": "ore"}
    assert Battle.from_dict(position).to_dict() == position


def test_the_name_of_an_entry_stands_for_all_its_units():
    red = {"units": [unit("a")], "victory": {"destroy": "guard"}}
    scenario = mission("galactic", red, [unit("guard", count=2), unit("other")])
    assert scenario.sides[0].victory[0].destroy == ("guard-1", "guard-2")


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (
            "[captain]",
            "[captian]",
            ":29: sides.1.victory.0.destroy.0: there is no unit of convoy called 'captian'; did you mean",
        ),
        ("[captain]", "[]", ":29: sides.1.victory.0.destroy: is an empty list"),
        ("[captain]", "[raiders-kestrel-1]", ":29: sides.1.victory.0.destroy.0: there is no unit of convoy"),
        ("hold: depot", "hold: pass", ":29: sides.1.victory.1.hold: there is no objective for raiders"),
        ("side: raiders", "side: convoy", ":29: sides.1.victory.1.hold: there is no objective for raiders"),
        ("rounds: 3}", "rounds: 9}", ":29: sides.1.victory.1.rounds: is 9, but the battle has 8"),
        (
            "{exit: 2}",
            "{exit: 4}",
            ":22: sides.0.victory.0.exit: is 4, but only 3 of convoy's units can leave",
        ),
        ("{exit: 2}", "{exit: 2, score: 9}", ":22: sides.0.victory.0: give exactly one of"),
        ("{exit: 2}", "{survive: true}", ":29: sides.1.victory: both sides win by `survive`"),
        ("side: raiders", "side: riders", ":17: objectives.0.side: there is no side 'riders'"),
        ("name: pass", "name: depot", ":19: exits.0.name: an objective has this name too"),
        (
            "[8, 3], side: convoy, units: [truck]",
            "[8, 0], side: convoy, units: [captain]",
            ":19: exits.0.at: no unit that may leave here can reach [8, 0]",
        ),
        ("[8, 3]", "[9, 3]", ":19: exits.0.at: [9, 3] is off the map"),
        ("[truck]", "[lorry]", ":19: exits.0.units.0: there is no unit of convoy called 'lorry'"),
        (
            "columns: [0, 1]",
            "columns: [0, 0], rows: [0, 2]",
            ":23: sides.0.zone: has 3 free, passable hexes without an effect, and 4 units",
        ),
        ("columns: [0, 1]", "columns: [1, 0]", ":23: sides.0.zone.columns: runs backwards"),
        ("columns: [0, 1]", "at: [40, 0], radius: 40", ":23: sides.0.zone.at: [40, 0] is off the map"),
        ("columns: [0, 1]", "columns: [0, 1], radius: 1", ":23: sides.0.zone: give either"),
        ("arrives: 3", "arrives: 9", ":31: sides.1.units.0.arrives: is 9, but the battle ends with round 8"),
        ("go_to: pass", "go_to: captain", ":26: sides.0.units.0.orders.go_to: there is no objective or exit"),
        ("guard: convoy-truck-1", "attack: captain", ":27: sides.0.units.1.orders.attack: there is no enemy"),
        ("orders: hold", "orders: wait", ":31: sides.1.units.0.orders: 'wait' is no order"),
        (
            "left_arm: 0",
            "left_am: 0",
            ":27: sides.0.units.1.ap.left_am: the unit has no ap at 'left_am'; did you",
        ),
        ("left_arm: 0", "left_arm: 99", ":27: sides.0.units.1.ap.left_arm: is 99, but the unit has"),
        ("left_arm: 0", "torso: 0", ":27: sides.0.units.1.ap.torso: is vital"),
        ("ap: {left_arm: 0}", "energy: 99", ":27: sides.0.units.1.energy: is 99, but its battery holds"),
        (
            "ap: {left_arm: 0}",
            "wounds: 1",
            ":27: sides.0.units.1.wounds: units of this ruleset have no wounds",
        ),
        ("cargo: ore", "cargo: " + "o" * 10_000, ":26: sides.0.units.0.meta: is longer than the limit"),
    ],
    ids=lambda text: text[:24],
)
def test_a_mission_that_cannot_be_played_is_an_error_with_its_file_and_line(load, old, new, fault):
    with pytest.raises(InputError, match=re.escape(f"convoy.yaml{fault}")):
        load(old, new)
