"""Changing any number that the rules read changes the raw observation."""

import json
import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import Phase, example, given, settings

from hexwar_env import Battle, Scenario, load_scenario
from tests.changes import check_position_changes, check_scenario_changes, kind_of, raw
from tests.playing import ROOT, RULESETS, SHIPPED, played, same
from tests.strategies import foggy, missions

NEVER_CHANGED = {"format", "survive", "hold", "armor"}  # these have one value, or are another spelling


def numbers_of_files(ruleset):
    """The keys that its schema gives a whole number or a flag."""
    schema = json.loads((ROOT / f"docs/schemas/{ruleset}-scenario.json").read_text(encoding="utf-8"))
    numbers = set()
    for part in schema, *schema["$defs"].values():
        for key, kind in part.get("properties", {}).items():
            kinds = {
                *np.ravel(kind.get("type", [])),
                *(str(each.get("type")) for each in kind.get("anyOf", [])),
            }
            is_text = "string" in kinds and "pattern" not in str(kind)  # a name may be written as a number
            numbers |= {key} if kinds & {"integer", "boolean"} and not is_text else set()
    return numbers


@pytest.mark.parametrize("ruleset", RULESETS)
def test_changing_any_number_that_the_rules_read_changes_the_raw_observation(ruleset, long):
    tries, shown, rng = Counter(), Counter(), random.Random(0)

    @settings(max_examples=300 if long else 25, phases=[Phase.explicit, Phase.generate])
    @given(missions(ruleset) | foggy(ruleset))
    def check(scenario):
        here = Counter()

        def wanted(path):
            here[kind := kind_of(path)] += 1
            tries[kind] += here[kind] == 1
            return long or (here[kind] <= (1 if shown[kind] else 8) and tries[kind] <= 10 and shown[kind] < 3)

        if not (battle := Battle(scenario, 0)).over:
            shown.update(map(kind_of, check_scenario_changes(scenario, wanted)))
        if not played(battle, 0, rng.randrange(30)).over:
            shown.update(map(kind_of, check_position_changes(battle, wanted)))

    for scenario in map(load_scenario, SHIPPED):
        if scenario.ruleset == ruleset and any(side.victory for side in scenario.sides):
            check = example(scenario)(check)
    check()
    assert len(numbers := numbers_of_files(ruleset)) > 15
    assert numbers - {key for kind in shown for key in kind.split(".")} <= NEVER_CHANGED


def test_a_reinforcement_with_a_hex_differs_from_one_that_is_only_expected_there():
    written = load_scenario("duel").to_dict()
    written["sides"][0]["units"].append({"type": "lancer", "arrives": 3})
    unplaced = Battle(Scenario.from_dict(written), 0)
    expected = unplaced.stage.chart.coordinates[int(unplaced.batch.game(0).units[1].hex)]
    written["sides"][0]["units"][1]["at"] = list(expected)
    assert not same(raw(Battle(Scenario.from_dict(written), 0)), raw(unplaced))
