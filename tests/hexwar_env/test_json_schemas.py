import json
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft202012Validator

from hexwar_agents.serving.schemas import protocol_schema
from hexwar_env.files.shipped import CONFIGS
from hexwar_env.json_schemas import all_schemas
from hexwar_env.scenario import load_scenario
from tests.documents import EXAMPLES, YARD, edited

PUBLISHED = Path(__file__).parents[2] / "docs/schemas"
FOLDERS = [EXAMPLES, *(CONFIGS / name for name in ("scenarios", "families", "units", "terrain", "tactics"))]


def complaints(data):
    what = "scenario" if "sides" in data else "units" if {"units", "terrain"} & set(data) else "tactic"
    what = "family" if "army_points" in data else what
    schema = json.loads((PUBLISHED / f"{data['ruleset']}-{what}.json").read_text())
    return [error.message for error in Draft202012Validator(schema).iter_errors(data)]


def test_the_published_schemas_are_current():
    published = {path.name: json.loads(path.read_text()) for path in PUBLISHED.glob("*.json")}
    assert published == all_schemas() | {"protocol.json": protocol_schema()}, "run scripts/write_schemas.py"
    for schema in published.values():
        Draft202012Validator.check_schema(schema)


@pytest.mark.parametrize(
    "path",
    [path for folder in FOLDERS for path in sorted(folder.rglob("*.yaml"))],
    ids=lambda path: path.stem,
)
def test_shipped_files_and_examples_validate(path):
    assert complaints(yaml.safe_load(path.read_bytes())) == []


@pytest.mark.parametrize("example", ["quarry.yaml", "checkpoint.yaml"])
def test_a_scenario_as_understood_validates(example):
    assert complaints(load_scenario(EXAMPLES / example).to_dict()) == []


def test_relaxed_spellings_validate():
    text = edited(YARD, "swarm", "Swarm", "NE", "ne", "points: 10", "points: 10%", "buzz", "007")
    assert complaints(yaml.safe_load(text)) == []


@pytest.mark.parametrize(
    "swap",
    [
        ("to_hit", "to_hti"),
        ("rounds: 5", "rounds: 501"),
        ("jets", "wheels"),
        ("move: 3", "move: 3, damage: 1"),
        (", move: 3", ""),
        ("kind: swarm", "extend: drone\n    pionts: 1"),
    ],
)
def test_faults_do_not_validate(swap):
    assert complaints(yaml.safe_load(edited(YARD, *swap)))
