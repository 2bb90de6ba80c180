import json

import pytest

from hexwar_env import Family, Scenario, load_family, load_scenario
from hexwar_env.scenario import shipped_scenarios
from hexwar_env.scenario.writing import to_yaml
from tests.documents import EXAMPLES, save


@pytest.mark.parametrize("family", ["any-mech", "any-galactic"])
def test_the_file_written_is_the_draw(hexwar, tmp_path, family):
    for seed in range(5):
        out = tmp_path / f"{seed}.yaml"
        assert hexwar("generate", family, "--seed", seed, "--out", out)[0] == 0
        assert load_scenario(out) == load_family(family).draw(seed)
        assert hexwar("check", out)[::2] == (0, "")


@pytest.mark.parametrize("source", [*shipped_scenarios(), EXAMPLES / "quarry.yaml"], ids=str)
def test_any_scenario_reads_back_from_its_yaml(tmp_path, source):
    assert load_scenario(save(tmp_path, to_yaml(load_scenario(source)))) == load_scenario(source)


def test_without_a_file_the_draw_is_printed(hexwar, tmp_path):
    arguments = ("generate", "any-mech", "--set", "objectives=2")
    scenario = load_scenario(save(tmp_path, hexwar(*arguments)[1]))
    assert (scenario.name, len(scenario.objectives)) == ("any-mech#0", 2)
    assert Scenario.from_dict(json.loads(hexwar(*arguments, "--json")[1])) == scenario


def test_no_file_is_replaced_unasked(hexwar, tmp_path):
    out = save(tmp_path, "mine")
    code, _, err = hexwar("generate", "any-mech", "--out", out)
    assert (code, "--overwrite" in err, out.read_text()) == (2, True, "mine")
    assert hexwar("generate", "any-mech", "--out", out, "--overwrite")[0] == 0


def test_check_and_list_know_families(hexwar, tmp_path):
    path = save(tmp_path, "name: mine\nruleset: galactic\narmy_points: 90")
    _, out, _ = hexwar("check", path, "any-mech#3")
    assert "ok, galactic family 'mine': 14 to 30 hexes across, 9 unit types" in out
    assert "ok, mech scenario 'any-mech#3'" in out
    assert Family.from_dict(json.loads(hexwar("check", "any-mech", "--json")[1])) == load_family("any-mech")
    assert {"Families", "any-mech", "any-galactic"} <= set(hexwar("list")[1].split())
    assert "size: [12, 12]" in hexwar("list", "family", path, "--set", "size=12")[1]
