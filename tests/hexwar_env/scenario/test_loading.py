"""Scenario files as people write them, rightly and wrongly."""

import unicodedata

import pytest

from hexwar_env.scenario import load_scenario
from tests.documents import YARD, edited, refusal, save


@pytest.mark.parametrize(
    "content",
    [
        YARD.encode("utf-8-sig"),
        YARD.encode("utf-16"),
        YARD.replace("\n", "\r\n"),
        YARD.replace("\n", "  \n\n"),
        edited(
            YARD, "kind: swarm", "Kind: Swarm", "NE", "ne", "4d6", "4D6", "ruleset: mech", "RULESET: Mech"
        ),
        edited(
            YARD, "to_hit: 14", "To-Hit : ' 14 '", "points: 10", "points: 010", "rounds: 5", "rounds: 5.0"
        ),
        edited(
            YARD, "type: lancer", "type: Lancer", "at: [2, 1]", "at: Center", ". . . . .", ".\u00a0.\t..."
        ),
        "format: 1.0\n" + YARD,
        YARD.replace(" ", "\u00a0"),
    ],
    ids=["BOM", "UTF-16", "CRLF", "blank rows", "case", "numbers", "spellings", "format", "no-break spaces"],
)
def test_untidy_files_load_like_the_clean_one(tmp_path, content):
    assert load_scenario(save(tmp_path, content, "untidy.yaml")) == load_scenario(save(tmp_path, YARD))


@pytest.mark.parametrize("name", ["no", "on", "007", "1e3", "Zoë", "鉄人", "👩\u200d🚀"])
def test_any_word_can_be_a_name(tmp_path, name):
    decomposed = unicodedata.normalize("NFD", name)
    text = edited(YARD, "buzz", name, "type: gnat", f"type: {decomposed}", "gnat", name, "red", name)
    scenario = load_scenario(save(tmp_path, text))
    assert (scenario.roster[0].name, scenario.roster[0].type, scenario.sides[0].name) == (name, name, name)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("rounds: 5", "ronds: 5", "3: ronds: unknown key; did you mean 'rounds'?"),
        ("rounds: 5", "rounds: 501", "3: rounds: is '501', but the limit is 500"),
        ("rounds: 5", "rounds: 5\nRounds: 6", "4: Rounds: repeats the key 'rounds'"),
        ("rounds: 5", "rounds:", "3: rounds: needs a value"),
        ("rounds: 5\n", "", "1: rounds: is required but missing"),
        (
            "rounds: 5",
            "rounds: 5\nformat: 2\nnovelty: 1",
            "4: format: is '2', but this HexWar reads format 1",
        ),
        ("ruleset: mech", "ruleset: mecha", "2: ruleset: unknown ruleset 'mecha'; did you mean 'mech'?"),
        (". R . L .", ". R . L", "7: map.rows.1: the map is ragged: this row has 4 hexes and others have 5"),
        (". R . L .", ". R . ? .", "7: map.rows.1: unknown symbol '?'"),
        (". R . L .", "." * 129, "5: map.rows: the map is 129 × 3; the limit is 128 × 128"),
        ("rows: |", "rows: >", "5: map.rows: write `rows: |`"),
        ("rows: |", "rows:", "5: map.rows: write `rows: |`"),
        ("map:", "map:\n  generate: {radius: 3}", "4: map: give either `rows` or `generate`"),
        ("[2, 1]", "[5, 1]", "10: objectives.0.at: [5, 1] is off the map"),
        ("[2, 1], radius: 1", "[1, 1], radius: 0", "10: objectives.0.at: [1, 1] is rock"),
        ("[2, 1]", "middle", "10: objectives.0.at: expected [column, row] or 'centre'"),
        ("to_hit: 14", "to_hit: .nan", "15: units.gnat.to_hit: expected a whole number, found '.nan'"),
        ("to_hit: 14", "to_hit: 13.5", "15: units.gnat.to_hit: expected a whole number"),
        ("to_hit: 14", "to_hti: 14", "15: units.gnat.to_hti: unknown key; did you mean 'to_hit'?"),
        ("{ap: 2,", "{ap:2,", "17: units.gnat.locations.existence.ap:2: unknown key; put a space after"),
        ("jets", "jest", "18: units.gnat.locations.movement.abilities.wings.mode: 'jest' is not valid here"),
        ("kind: swarm", "kind: infantry", "13: units.gnat.kind: the kind 'infantry' belongs to the galactic"),
        ("lancer", "lancr", "26: sides.1.units.0.type: unknown unit type 'lancr'; did you mean 'lancer'?"),
        ("lancer", "tank", "26: sides.1.units.0.type: the unit type 'tank' belongs to the galactic ruleset"),
        ("lancer", "torpedo", "26: sides.1.units.0.type: torpedo is a missile"),
        ("[4, 2]", "[0, 0]", "26: sides.1.units.0.at: buzz already stands on [0, 0]"),
        ("[4, 2]", "[1, 1]", "26: sides.1.units.0.at: [1, 1] is rock, which is impassable"),
        ("[4, 2]", "[4, 2, 1]", "26: sides.1.units.0.at: write a hex as [column, row]"),
        ("count: 2", "count: 2, at: [1, 0]", "27: sides.1.units.1.at: 2 units cannot share one hex"),
        ("count: 2", "count: 12", "4: map: no room to deploy: 12 units need"),
        ("count: 2", "name: buzz", "27: sides.1.units.1.name: 'buzz' is also the name of another unit"),
        ("name: blue", "name: red", "24: sides.1.name: both sides have this name"),
        ("name: buzz", 'name: "\\e[31m"', "23: sides.0.units.0.name: '\\x1b[31m' holds an invisible"),
        ("  - name: blue\n    units:\n", "", "20: sides: expected a list of exactly 2 sides, found 1"),
    ],
)
def test_a_fault_gets_one_message_with_its_file_line_and_key(tmp_path, old, new, expected):
    path = save(tmp_path, edited(YARD, old, new))
    [message] = refusal(load_scenario, path).splitlines()
    assert message.startswith(f"{path}:{expected}")


def test_all_faults_come_at_once_in_the_order_of_the_file(tmp_path):
    swaps = ("[4, 2]", "[1, 1]", "count: 2", "cuont: 2", "range: 2", "range: 99", "to_hit", "points")
    path = save(tmp_path, edited(YARD, *swaps, "rounds: 5", "rounds: x", "L .", "L"))
    lines = [
        int(line.removeprefix(f"{path}:").split(":")[0]) for line in refusal(load_scenario, path).splitlines()
    ]
    assert lines == [3, 7, 12, 15, 19, 26, 27]


def test_a_flood_of_faults_is_cut_short(tmp_path):
    message = refusal(load_scenario, save(tmp_path, YARD + "".join(f"key{n}: 1\n" for n in range(500))))
    assert message.splitlines()[50:] == ["... stopped after 50 errors"]


def test_b10_deployment_may_fill_every_safe_hex(tmp_path):
    assert len(load_scenario(save(tmp_path, edited(YARD, "count: 2", "count: 11"))).roster) == 13


def test_missiles_count_towards_the_limit_on_units():
    army = "sides.0.units=[{type: hailstorm, count: %d}]"
    assert len(load_scenario("duel", ["map.generate.radius=12", army % 85]).roster) == 86
    assert "259 units" in refusal(load_scenario, "duel", ["map.generate.radius=12", army % 86])


def test_the_names_of_missiles_are_reserved():
    army = "sides.0.units=[{type: frigate, name: ark}, {type: drone, name: ark-tube}]"
    assert "also the name of what ark launches" in refusal(load_scenario, "duel", [army])


def test_unknown_names_and_paths_get_suggestions(tmp_path):
    save(tmp_path, YARD)
    assert refusal(load_scenario, "skirmsh") == "unknown scenario 'skirmsh'; did you mean 'skirmish'?"
    assert "did you mean 'yard.yaml'?" in refusal(load_scenario, tmp_path / "yrad.yaml")
    assert "is a folder" in refusal(load_scenario, tmp_path)
    assert "by name or by path" in refusal(load_scenario, 3)


def test_a_shipped_scenario_is_cached_and_a_users_file_is_not(tmp_path):
    assert load_scenario("duel") is load_scenario("Duel")
    assert load_scenario(save(tmp_path, YARD)).rounds == 5
    assert load_scenario(save(tmp_path, edited(YARD, "rounds: 5", "rounds: 6"))).rounds == 6
