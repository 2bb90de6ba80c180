"""The library, `extend`, `include` and `--set`."""

import pytest

from hexwar_env.scenario import Scenario, load_scenario
from tests.documents import EXAMPLES, YARD, edited, refusal, save


def with_units(lines):
    return edited(YARD, "units:\n  gnat:", f"units:\n{lines}\n  gnat:")


def including(names):
    return edited(YARD, "rounds: 5", f"rounds: 5\ninclude: {names}", "type: lancer", "type: elite")


def test_extend_changes_adds_and_removes_keys_at_any_depth():
    digger = load_scenario(EXAMPLES / "quarry.yaml").units["digger"]
    mauler = load_scenario("duel", ["sides.0.units=[mauler]"]).units["mauler"]
    assert list(digger.locations) == list(mauler.locations)
    assert list(digger.locations["back"].abilities) == ["hopper"]
    assert digger.abilities["piledriver"].range == 2
    assert digger.abilities["piledriver"].energy == mauler.abilities["piledriver"].energy


def test_a_unit_that_extends_its_own_name_changes_the_librarys(tmp_path):
    scenario = load_scenario(save(tmp_path, with_units("  lancer: {extend: lancer, battery: 3}")))
    assert scenario.units["lancer"] == load_scenario("duel").units["lancer"].model_copy(update={"battery": 3})


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("  a: {extend: b}\n  b: {extend: a}", "13: units.b.extend: goes round in a circle: a -> b -> a"),
        ("  a: {extend: gnta}", "12: units.a.extend: unknown unit type 'gnta'; did you mean 'gnat'?"),
        ("  a:\n    extend: gnat\n    to_hit: -1", "14: units.a.to_hit: is '-1', but must be at least 0"),
        ("  a: {extend: gnat, locations: {atacks: null}}", "12: units.a"),
        ("\n".join(f"  u{n}: {{extend: u{n + 1}}}" for n in range(400)), "longer than the limit of 32"),
    ],
    ids=["circle", "unknown", "bad value", "nothing to remove", "long chain"],
)
def test_faults_in_extend(tmp_path, lines, expected):
    assert expected in refusal(load_scenario, save(tmp_path, with_units(lines)))


def test_extend_can_change_the_kind_of_a_unit_or_an_ability(tmp_path):
    swap = "{attacks: {abilities: {sting: {kind: turn, faces: 1}}}}"
    lines = f"  lancer: {{extend: gnat, kind: starship, battery: 1, crew: 1, locations: {swap}}}"
    ship = load_scenario(save(tmp_path, with_units(lines))).units["lancer"]
    assert (ship.kind, ship.to_hit, ship.abilities["sting"].kind) == ("starship", 14, "turn")


def test_the_shares_of_a_generated_map_cannot_pass_one():
    assert "the shares add up to 1.1" in refusal(
        load_scenario, "duel", ["map.generate.terrain={woods: 0.6, lava: 50%}"]
    )


def test_b10_a_generated_map_must_leave_room_to_deploy():
    assert "no room to deploy" in refusal(load_scenario, "duel", ["map.generate.terrain={lava: 1}"])


def test_a_files_terrain_wins_over_the_librarys_by_name_and_by_symbol(tmp_path):
    own = "terrain: {rock: {symbol: R, cover: 1}, lake: {symbol: L, impassable: yes}}\n"
    scenario = load_scenario(save(tmp_path, YARD + own))
    assert scenario.grid[1] == ("open", "rock", "open", "lake", "open")
    assert (scenario.terrain["rock"].impassable, scenario.terrain["lake"].impassable) == (False, True)


def test_two_of_a_files_terrains_cannot_share_a_symbol(tmp_path):
    path = save(tmp_path, YARD + "terrain: {mud: {symbol: m}, moss: {symbol: m}}\n")
    assert "terrain.moss.symbol: mud has the same symbol" in refusal(load_scenario, path)


def test_includes_nest_and_are_found_beside_the_file_that_names_them(tmp_path):
    save(tmp_path, "include: base.yaml\nunits: {elite: {extend: regular, points: 7}}", "army/elite.yaml")
    save(tmp_path, "include: elite.yaml\nunits: {regular: {extend: drone, to_hit: 9}}", "army/base.yaml")
    elite = load_scenario(save(tmp_path, including("[army\\elite.yaml, army/base.yaml]"))).units["elite"]
    assert (elite.points, elite.to_hit) == (7, 9)


@pytest.mark.parametrize(
    ("included", "expected"),
    [
        ("units:\n  elite:\n    extend: drone\n    pionts: 1", "a.yaml:4: units.elite.pionts: unknown key"),
        ("\nunit: {}", "a.yaml:2: unit: unknown key; did you mean 'units'?"),
        ("ruleset: galactic", "yard.yaml:4: include.0: a.yaml belongs to the galactic ruleset"),
        ("units: {spare: {extend: drone}}", "b.yaml:1: units.spare: is also defined at"),
        ("include: c.yaml", "a.yaml:1: include.0:"),
    ],
)
def test_a_fault_in_an_included_file_names_that_file(tmp_path, included, expected):
    save(tmp_path, included, "a.yaml")
    save(tmp_path, "units: {spare: {extend: drone}}", "b.yaml")
    assert expected in refusal(load_scenario, save(tmp_path, including("[a.yaml, b.yaml]")))


def test_plain_data_cannot_include_files():
    data = load_scenario("duel").to_dict() | {"include": [str(EXAMPLES / "workshop.yaml")]}
    assert "works only in a file" in refusal(Scenario.from_dict, data)


def test_set_reaches_library_units_inherited_keys_and_list_items():
    changes = [
        "units.lancer.initiative=5",
        "units.digger.locations.torso.weights.3 = 99",
        "units.old_lancer.locations.left_arm.abilities.laser.falloff=null",
        "terrain.woods.cover=4",
        "sides.raiders.units.1.count=3",
        "Rounds=2",
    ]
    scenario = load_scenario(EXAMPLES / "quarry.yaml", changes)
    assert scenario.units["old_lancer"].initiative == 5
    assert scenario.units["old_lancer"].abilities["laser"].falloff is None
    assert scenario.units["digger"].locations["torso"].weights[3] == 99
    assert (scenario.terrain["woods"].cover, len(scenario.roster), scenario.rounds) == (4, 6, 2)


def test_set_leaves_the_library_as_it_was():
    before = load_scenario("duel").to_dict()
    assert load_scenario("duel", ["units.lancer.battery=1"]).units["lancer"].battery == 1
    assert load_scenario("duel", [f"rounds={before['rounds']}"]).to_dict() == before


def test_set_on_a_yaml_alias_changes_only_that_place():
    scenario = load_scenario("duel", ["sides.0.units.0.count=2"])
    assert [recruit.side for recruit in scenario.roster] == [0, 0, 1]


@pytest.mark.parametrize(
    ("override", "expected"),
    [
        ("rounds", "write KEY=VALUE"),
        ("rounds=0", "must be at least 1"),
        ("a..b=1", "words joined by dots"),
        ("rounds.x=1", "rounds is a single value"),
        ("units.lancr.battery=8", "did you mean 'lancer'?"),
        ("units.lancer.batery=8", "did you mean 'battery'?"),
        ("units.lancer.batery=null", "did you mean 'battery'?"),
        ("units.lancer.locations.tors.ap=8", "did you mean 'torso'?"),
        ("units.mauler.battery=8", "this scenario does not use 'mauler'"),
        ("sides.2.name=green", "the list has no item '2'"),
        ("map.generate.terrain.wood=0.1", "did you mean 'woods'?"),
        ("terrain.open.impassable=true", "fills a generated map"),
    ],
)
def test_a_bad_set_is_refused_and_named(override, expected):
    message = refusal(load_scenario, "duel", [override])
    assert expected in message
    assert message.startswith("--set")
