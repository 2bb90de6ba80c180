"""What a notebook shows of a battle, a scenario, a replay and a tournament."""

import re
import tomllib
from base64 import b64decode
from dataclasses import replace
from xml.etree import ElementTree

import yaml

from hexwar_agents import tournament
from hexwar_env import Battle, load_scenario
from hexwar_env.replay import record
from tests.playing import ROOT

NASTY = "<b>$1 & $2"


def test_a_battle_a_scenario_and_a_replay_are_pictures_with_short_reprs():
    scenario = load_scenario("duel").vary({"description": NASTY})
    for shown in Battle(scenario, 1), scenario, record(Battle(scenario, 1), ["rusher", "sniper"]):
        html = shown._repr_html_()
        drawn = b64decode(re.search(r'base64,([^"]+)"', html)[1])
        assert ElementTree.fromstring(drawn).tag.endswith("svg")
        assert "<b>" not in html
        assert "duel" in repr(shown)
        assert len(repr(shown)) < 120
    assert "&lt;b&gt;" in scenario._repr_html_()


def test_a_tournament_is_a_table():
    result = tournament({"rusher": "rusher", "other": "random"}, "duel", games=4)
    rows = [[cell.text for cell in row] for row in ElementTree.fromstring(result._repr_html_()).iter("tr")]
    assert [row[0] for row in rows] == ["Agent", *result.ratings]
    assert len(repr(result).splitlines()) == 6
    assert "a beats b, which beats c" in replace(result, circles=[["a", "b", "c"]])._repr_html_()


def test_the_citation_names_this_release():
    citation = yaml.safe_load((ROOT / "CITATION.cff").read_text(encoding="utf-8"))
    assert citation["version"] == tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
