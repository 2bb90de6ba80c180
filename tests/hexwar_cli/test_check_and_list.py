import json
import subprocess
import sys
import tomllib

import pytest
import yaml

from hexwar_env.scenario import Scenario, load_scenario
from tests.documents import EXAMPLES, YARD, edited, save
from tests.playing import ROOT


def test_check_tells_the_kinds_of_file_apart(hexwar, tmp_path):
    tactic = save(tmp_path, "ruleset: mech\ndecisions: {movement: random}", "idle.yaml")
    code, out, err = hexwar("check", EXAMPLES / "quarry.yaml", EXAMPLES / "workshop.yaml", tactic)
    assert (code, err) == (0, "")
    assert [line.split(": ok, ")[1] for line in out.splitlines()] == [
        "mech scenario 'quarry': 3 v 2 units, 10 rounds",
        "mech unit file: digger, barge, blasting_cap",
        "mech tactic 'idle': 0 weights",
    ]


def test_check_json_is_the_scenario_as_understood(hexwar):
    _, out, _ = hexwar("check", EXAMPLES / "quarry.yaml", "--json", "--set", "units.barge.battery=2")
    assert Scenario.from_dict(json.loads(out)) == load_scenario(
        EXAMPLES / "quarry.yaml", ["units.barge.battery=2"]
    )


def test_check_reports_every_file_and_exits_2(hexwar, tmp_path):
    scenario = save(tmp_path, edited(YARD, "sides", "sids", "ap: 2", "ap: 0"))
    empty = save(tmp_path, "ruleset: mech", "empty.yaml")
    code, out, err = hexwar("check", scenario, "duel", empty, tmp_path / "absent.yaml")
    assert (code, out.startswith("duel: ok")) == (2, True)
    for line, expected in zip(
        err.splitlines(), ["at least 1", "'sides'?", "holds nothing", "no such"], strict=True
    ):
        assert expected in line


def test_check_warns_of_a_sealed_start_on_standard_error(hexwar, tmp_path):
    walled = [
        "--set",
        "map.rows=['.R...', 'RR...', '.....']",
        "--set",
        "units.gnat.locations.movement.abilities.wings.move=1",
    ]
    path = save(tmp_path, YARD)
    code, out, err = hexwar("check", path, "--json", *walled, "--set", "objectives=[]")
    assert (code, json.loads(out)["name"]) == (0, "yard")
    assert err.startswith(f"{path}: warning: buzz at [0, 0] can reach neither")


@pytest.mark.parametrize("command", [["check"], ["watch", "random", "random", "--scenario"]])
def test_a_tiled_map_in_place_of_a_scenario_is_told_what_to_write(hexwar, command):
    code, _, err = hexwar(*command, EXAMPLES / "compound.tmx")
    assert (code, "`map: {tiled: compound.tmx}`" in err) == (2, True)


def test_list_names_everything_shipped(hexwar):
    code, out, _ = hexwar("list")
    assert code == 0
    assert {"skirmish", "front", "lancer", "tank", "Tactics", "Bots"} <= set(out.split())


def test_list_shows_record_sheets_with_users_text_untouched(hexwar, tmp_path):
    path = save(tmp_path, edited(YARD, "sting:", "'[bold]:cat:':"))
    _, out, _ = hexwar("list", "scenarios", path, "--set", "units.gnat.to_hit=3")
    assert "to hit 3" in out
    assert "[bold]:cat:" in out
    assert "shoot_first" in hexwar("list", "unit", "Tank")[1]


@pytest.mark.parametrize("name", [[], ["convoy"]])
def test_list_tells_how_a_mission_is_won(hexwar, name):
    out = " ".join(hexwar("list", "scenarios", *name)[1].split())
    assert "To win as convoy: get 2 units out by pass." in out
    assert "To win as raiders: score 240 points, or hold out for" in out


def test_list_shows_the_record_sheets_of_a_unit_file(hexwar):
    listed = json.loads(hexwar("list", "units", EXAMPLES / "workshop.yaml", "--json")[1])
    assert [unit["name"] for unit in listed["units"]] == ["digger", "barge", "blasting_cap"]


def test_list_finds_the_users_bots(hexwar, tmp_path, monkeypatch):
    (tmp_path / "runs").mkdir()
    save(tmp_path, b"", "runs/first/bot.onnx")
    monkeypatch.chdir(tmp_path)
    assert json.loads(hexwar("list", "bots", "--json")[1])["bots"][-1]["path"] == "runs/first/bot.onnx"


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [(["unist"], "'units'?"), (["units", "lancr"], "'lancer'?"), (["--set", "rounds=1"], "name one")],
)
def test_list_refuses_what_it_does_not_know(hexwar, arguments, expected):
    code, out, err = hexwar("list", *arguments)
    assert (code, out) == (2, "")
    assert expected in err


def test_ctrl_c_is_quiet(hexwar, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("hexwar_cli.checking.check_file", interrupt)
    assert hexwar("check", "duel") == (130, "", "")


def test_the_command_the_citation_and_the_changelog_give_one_version(hexwar):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert hexwar("--version") == (0, f"HexWar {version}\n", "")
    assert yaml.safe_load((ROOT / "CITATION.cff").read_bytes())["version"] == version
    assert f"\n## {version}\n" in (ROOT / "CHANGELOG.md").read_text("utf-8")


def test_help_imports_nothing_slow():
    code = "import sys, hexwar_cli.main; print(*{'numpy', 'pydantic', 'torch'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.strip() == b""
