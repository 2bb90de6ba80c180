"""Checking a file of any kind, and the page of the manual that describes them."""

import re
from pathlib import Path

import pytest

from hexwar_cli.checking import check_file
from hexwar_env.files.packages import SHIPPED_RULESETS
from hexwar_env.json_schemas import scenario_schema
from tests.documents import refusal, save

PAGE = (Path(__file__).parents[2] / "docs/writing.md").read_text(encoding="utf-8")
MISSIONS = (Path(__file__).parents[2] / "docs/missions.md").read_text(encoding="utf-8")
BLOCKS = [block for block in re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL) if not block.startswith("#")]


@pytest.mark.parametrize(("index", "what"), list(enumerate(["scenario", "unit file", "tactic"])))
def test_the_manuals_examples_pass(tmp_path, index, what):
    block = BLOCKS[index]
    text = block if "ruleset" in block else f"ruleset: mech\n{block}"
    assert check_file(save(tmp_path, text)).summary.startswith(f"mech {what}")


@pytest.mark.parametrize("ruleset", SHIPPED_RULESETS)
def test_the_manual_names_every_key(ruleset):
    schema = scenario_schema(ruleset)
    keys = {key for part in [schema, *schema["$defs"].values()] for key in part["properties"]}
    assert keys <= set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", PAGE + MISSIONS))))


def test_a_misspelt_key_does_not_change_what_kind_of_file_it_is(tmp_path):
    assert "did you mean 'decisions'?" in refusal(check_file, save(tmp_path, "ruleset: mech\ndecisons: {}"))


def test_set_is_refused_on_a_tactic(tmp_path):
    assert "is a tactic" in refusal(check_file, save(tmp_path, "ruleset: mech\ndecisions: {}"), ["rounds=1"])


@pytest.mark.parametrize(
    ("text", "summary"),
    [
        ("extend: league", "mech recipe: skirmish"),
        ("Scenario: patrol\nminutes: 1", "galactic recipe: patrol"),
        ("name: mine\ngames: {duel: 10}\nopponents: [rusher]", "suite 'mine': duel"),
    ],
)
def test_recipes_and_suites_are_recognised(tmp_path, text, summary):
    assert check_file(save(tmp_path, text)).summary == summary


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("minuts: 1", "did you mean 'minutes'?"),
        ("opponent: tactican", "did you mean 'tactician'?"),
        ("name: mine\ngames: {dual: 10}\nopponents: [rusher]", "did you mean 'duel'?"),
        ("units: {}", "ruleset: "),
        ("extend: rusher\ndecisions: {}", "ruleset: "),
    ],
)
def test_a_file_with_no_ruleset_gets_the_faults_of_its_kind(tmp_path, text, message):
    assert message in refusal(check_file, save(tmp_path, text))
