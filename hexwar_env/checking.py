"""Checking a file without being told whether it is a scenario, a unit file or a tactic."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from hexwar_env.errors import InputError
from hexwar_env.files.model import FORMAT, plain
from hexwar_env.files.overrides import parse_overrides
from hexwar_env.files.problems import MOST_PROBLEMS
from hexwar_env.files.reading import File
from hexwar_env.files.shipped import find_file, shipped_files
from hexwar_env.files.suggest import nearest
from hexwar_env.scenario import Scenario
from hexwar_env.scenario.including import UNIT_FILE_KEYS
from hexwar_env.scenario.loading import read_scenario, read_unit_file
from hexwar_env.tactic_file import TACTIC_KEYS, read_tactic


class Checked(NamedTuple):
    summary: str
    data: dict[str, Any]  # the file as understood


def check_file(source: str | Path, overrides: Sequence[str] = ()) -> Checked:
    """Raises one InputError that lists all the file's faults."""
    changes = parse_overrides(overrides)
    file = File.read(find_file("scenario", source, shipped_files("scenarios")))

    scenario_keys = [*Scenario.model_fields, *UNIT_FILE_KEYS]
    meant = {nearest(key, [*scenario_keys, *TACTIC_KEYS]) for key in islice(file.data, MOST_PROBLEMS)}
    keys = max(UNIT_FILE_KEYS, TACTIC_KEYS, scenario_keys, key=lambda keys: len(meant.intersection(keys)))
    if keys is scenario_keys:
        scenario = read_scenario(file, changes)
        first = sum(recruit.side == 0 for recruit in scenario.roster)
        armies = f"{first} v {len(scenario.roster) - first} units, {scenario.rounds} rounds"
        return Checked(f"{scenario.ruleset} scenario {scenario.name!r}: {armies}", scenario.to_dict())
    if keys is UNIT_FILE_KEYS:
        ruleset, sections = read_unit_file(file, changes)
        names = ", ".join(name for section in sections.values() for name in section)
        return Checked(
            f"{ruleset} unit file: {names}", {"format": FORMAT, "ruleset": ruleset} | plain(sections)
        )
    if changes:
        raise InputError(f"{source} is a tactic, and --set changes only scenarios and unit files")
    tactic = read_tactic(file)
    weights = sum(len(decision.weights) for decision in tactic.decisions.values())
    return Checked(f"{tactic.ruleset} tactic {tactic.name!r}: {weights} weights", tactic.to_dict())
