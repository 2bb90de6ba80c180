import json
import pickle
import subprocess
import sys

import pytest

from hexwar_env import Family, InputError, load_family, load_scenario
from hexwar_env.family import load_scenario_or_family
from hexwar_env.family.settings import Maps, Missions, Parts, Settings
from tests.documents import EXAMPLES, edited, save
from tests.manual import blocks_of
from tests.playing import ROOT

RAIDS = """\
name: raids
ruleset: galactic
size: [18, 24]
maps: {river: 1}
ground: {water: acid, cover: scrub}
terrain:
  acid: {symbol: a, impassable: true}
army_points: [40, 90]
unit_types: [urban_grunt, marksman]
rounds: [6, 20]
"""


def test_a_family_uses_its_own_terrain_and_only_its_own_troops(tmp_path):
    scenario = load_family(save(tmp_path, RAIDS)).draw(1)
    assert "acid" in scenario.terrain
    assert set(scenario.units) <= {"urban_grunt", "marksman"}


def test_the_manual_has_every_key_and_its_example_draws(tmp_path):
    page = (ROOT / "docs/families.md").read_text(encoding="utf-8")
    assert all(
        f"`{key}`" in page for model in (Settings, Maps, Missions, Parts) for key in model.model_fields
    )
    [example] = (block.text for block in blocks_of(page) if block.language == "yaml")
    assert load_family(save(tmp_path, example)).draw(0).objectives


def test_three_keys_make_a_family():
    family = Family.from_dict({"name": "least", "ruleset": "Mech", "army_points": 200})
    assert family.settings.ground.wall == ("asteroid", "rock")
    assert (len(family.units), family.draw(2).name) == (14, "least#2")


def test_included_types_are_the_default_troops(tmp_path):
    text = f"name: works\nruleset: mech\narmy_points: 300\ninclude: {EXAMPLES / 'workshop.yaml'}"
    family = load_family(save(tmp_path, text))
    assert family.settings.unit_types == ("digger", "barge")
    assert Family.from_dict(family.to_dict()).draw(0) == family.draw(0)


def test_a_family_survives_json_and_pickling():
    family = load_family("any-mech")
    copies = [Family.from_dict(json.loads(json.dumps(family.to_dict()))), pickle.loads(pickle.dumps(family))]
    assert {family, *copies} == {family}
    assert {copy.draw(5) for copy in copies} == {family.draw(5)}
    with pytest.raises(AttributeError):
        family.units = {}
    with pytest.raises(TypeError):
        family.units.clear()


def test_plain_data_opens_no_file():
    with pytest.raises(InputError, match="works only in a file"):
        Family.from_dict({"name": "a", "ruleset": "mech", "army_points": 99, "include": "workshop.yaml"})


def test_overrides_change_the_family():
    family = load_family("any-mech", ["objectives=[0,0]", "units.lancer.battery=3"])
    assert family == load_family("any-mech").vary({"objectives": 0, "units.lancer.battery": 3})
    assert (family.draw(3).objectives, family.units["lancer"].battery) == ((), 3)
    assert list(family.units) == list(load_family("any-mech").units)


def test_a_draw_has_a_name_that_loads_it(tmp_path):
    assert load_scenario("any-mech#7") == load_family("any-mech").draw(7)
    assert load_scenario("any-mech#7", ["rounds=3"]).rounds == 3
    path = save(tmp_path, RAIDS)
    assert load_scenario(f"{path}#7") == load_family(path).draw(7)


def test_a_file_wins_over_a_draw_of_the_same_name(tmp_path):
    path = save(tmp_path, json.dumps(load_scenario("duel").to_dict()), "take#2")
    assert load_scenario(path).name == "duel"


def test_either_kind_loads_as_what_it_is(tmp_path):
    sources = ["any-mech", save(tmp_path, RAIDS), "duel", "any-mech#1", EXAMPLES / "quarry.yaml"]
    loaded = [load_scenario_or_family(source) for source in sources]
    assert [isinstance(one, Family) for one in loaded] == [True, True, False, False, False]
    assert [load_scenario_or_family(one) for one in loaded] == loaded


def test_one_kind_in_place_of_the_other_is_explained():
    with pytest.raises(InputError, match="any-mech is a family; name one of its draws"):
        load_scenario("any-mech")
    with pytest.raises(InputError, match="is a scenario, not a family"):
        load_family(EXAMPLES / "quarry.yaml")


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("[18, 24]", "[24, 18]", ":3: size: write the smaller number first"),
        ("[18, 24]", "[18, 999]", ":3: size.1: is '999', but the limit is 128"),
        ("[18, 24]", "[1, 2, 3]", ":3: size: write one number, or a range"),
        ("[18, 24]", "4", ":3: size.0: is '4', but must be at least 10"),
        ("river: 1", "rivre: 1", ":4: maps.rivre: unknown key; did you mean 'river'"),
        ("river: 1", "river: 0", ":4: maps: give a weight above 0"),
        ("water: acid", "water: []", ":5: ground.water: names no terrain, but these maps need one: river"),
        ("water: acid", "water: lava", ":5: ground.water.0: the terrain 'lava' belongs to the mech ruleset"),
        ("water: acid", "open: rubble", ":5: ground.open: rubble must be passable, cost 1"),
        ("symbol: a", "symbol: s", ":5: ground: scrub and acid both have the symbol 's'"),
        ("[40, 90]", "[12, 90]", ":8: army_points: 12 buys no unit; the cheapest, marksman, costs 13"),
        ("army_points", "army_pionts", ":8: army_pionts: unknown key; did you mean 'army_points'"),
        ("marksman", "urban_grunt", ":9: unit_types.1: repeats 'urban_grunt'"),
        ("urban_grunt, marksman", "", ":9: unit_types: names no unit type"),
        (
            "urban_grunt, marksman",
            "scout_car",
            ":9: unit_types: no type that 40 points can buy is able to harm",
        ),
        ("[6, 20]", "2", ":10: rounds: too few to meet and fight"),
        (
            "rounds: [6, 20]",
            "units: {marksman: {extend: marksman, move: 0}}",
            ":10: units.marksman: cannot move",
        ),
        ("raids", "r" * 50, ":1: name: longer than the limit of 44"),
    ],
)
def test_a_bad_family_is_told_its_line_and_cause(tmp_path, old, new, expected):
    path = save(tmp_path, edited(RAIDS, old, new))
    with pytest.raises(InputError) as error:
        load_family(path)
    assert f"{path}{expected}" in str(error.value)


@pytest.mark.parametrize(
    ("name", "changes", "expected"),
    [
        ("any-galactic", {"size": 20, "unit_types": "urban_spec_ops"}, "urban_spec_ops needs 24"),
        ("any-mech", {"most_units": 2, "army_points": 200, "unit_types": "hailstorm"}, "missiles count as 3"),
        ("any-mech", {"unit_types": ["lancer", "seeker"]}, "only `launches` brings seeker"),
    ],
)
def test_troops_that_cannot_take_the_field_are_refused(name, changes, expected):
    with pytest.raises(InputError, match=expected):
        load_family(name).vary(changes)


def test_the_catalogue_never_passes_its_limit():
    def with_types(count):
        units = {f"t{number}": {"extend": "marksman"} for number in range(count)}
        return Family.from_dict(
            {"name": "a", "ruleset": "galactic", "army_points": 50, "units": units, "variation": 1}
        )

    assert len(with_types(100).units) == 200
    with pytest.raises(InputError, match="limit of 256 types"):
        with_types(129)


def test_a_variant_takes_no_name_that_is_in_use():
    family = load_family(
        "any-mech", ["units.lancer_mk2={extend: mauler}", "unit_types=[lancer, lancer_mk2, drone]"]
    )
    assert ("piledriver" in family.units["lancer_mk2"].abilities, "lancer_mk2_2" in family.units) == (
        True,
        True,
    )


def test_loading_needs_no_numba():
    code = "import sys, hexwar_env; hexwar_env.load_family('any-mech').digest; print('numba' in sys.modules)"
    assert (
        subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.strip()
        == b"False"
    )
