"""All the checks on one ruleset. As a program, it prints each result as a line of JSON."""

import json
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from hexwar_env.conformance.bounds import check_bounds
from hexwar_env.conformance.determinism import check_determinism
from hexwar_env.conformance.fairness import check_fairness, check_seats
from hexwar_env.conformance.odds import check_odds
from hexwar_env.conformance.playing import ConformanceError
from hexwar_env.conformance.positions import check_positions
from hexwar_env.errors import InputError
from hexwar_env.files.document import lookup
from hexwar_env.files.packages import SHIPPED_RULESETS, data_folders, offer_of
from hexwar_env.files.reading import File
from hexwar_env.files.suggest import match
from hexwar_env.rulesets import ruleset as find_ruleset
from hexwar_env.scenario import Scenario, load_scenario
from hexwar_env.scenario.discovery import lineage, other_game, with_place
from hexwar_env.scenario.library import library_units
from hexwar_env.tactics.tactic_file import load_tactic_file, shipped_tactics


class Effort(NamedTuple):
    battles: int = 3
    decisions: int = 200  # the most in each
    games: int = 1000  # from each seat
    shots: int = 200


QUICK = Effort(1, 30, 30, 2)


class Result(NamedTuple):
    scenario: str
    check: str
    fault: str | None
    note: str = ""


def _in_battles(check: Callable[[Scenario, int, int], None]) -> Callable[[Scenario, Effort], None]:
    def run(scenario: Scenario, effort: Effort) -> None:
        for seed in range(effort.battles):
            check(scenario, seed, effort.decisions)

    return run


def _fairness(scenario: Scenario, effort: Effort) -> None:
    _in_battles(check_fairness)(scenario, effort)
    check_seats(scenario, 0, effort.games)


def _odds(scenario: Scenario, effort: Effort) -> str:
    shots, faults = check_odds(scenario, shots=effort.shots)
    if faults:
        raise ConformanceError("; ".join(faults))
    return f"{shots} attacks" if shots else "no attack was found to test"


CHECKS: dict[str, Callable[[Scenario, Effort], str | None]] = {
    "bounds": _in_battles(check_bounds),
    "determinism": _in_battles(check_determinism),
    "positions": _in_battles(check_positions),
    "fairness": _fairness,
    "odds": _odds,
}


def scenarios_for(ruleset: str, named: Sequence[str] = ()) -> list[Scenario]:
    """Those named; or else its example and its package's. One of a game that it extends is played by it."""
    folders = [] if ruleset in SHIPPED_RULESETS else data_folders(offer_of(ruleset))
    paths = [path for folder in folders for path in sorted(folder.glob("scenarios/*.yaml"))]
    own = [path for path in paths if match(lookup(File.read(path).data, "ruleset"), [ruleset])]
    usual: list[str | Path] = [find_ruleset(ruleset).example, *own]
    scenarios = []
    for scenario in dict.fromkeys(load_scenario(source) for source in named or usual):
        if scenario.ruleset not in lineage(ruleset):
            raise InputError(other_game(f"the scenario {scenario.name!r}", scenario.ruleset, ruleset))
        scenarios.append(scenario if scenario.ruleset == ruleset else scenario.vary({"ruleset": ruleset}))
    return scenarios


def check_ruleset(ruleset: str, named: Sequence[str] = (), effort: Effort = Effort()) -> Iterator[Result]:  # noqa: B008
    """Raises InputError if its code or one of its files cannot be loaded."""
    library_units(ruleset)
    for tactic in shipped_tactics(ruleset):
        load_tactic_file(tactic, ruleset)
    for scenario in scenarios_for(ruleset, named):
        for name, check in CHECKS.items():
            try:
                yield Result(scenario.name, name, None, check(scenario, effort) or "")
            except ConformanceError as error:
                yield Result(scenario.name, name, str(error))
            except InputError:
                raise
            except Exception as error:
                yield Result(scenario.name, name, f"a rule raised {with_place(error)}")
                break  # it would raise in the other checks too


if __name__ == "__main__":
    results = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)  # what a rule prints is no result
    try:
        for result in check_ruleset(sys.argv[2], sys.argv[3:], QUICK if sys.argv[1] == "quick" else Effort()):
            print(json.dumps(result._asdict()), file=results)
    except InputError as refusal:
        print(json.dumps({"refused": str(refusal)}), file=results)
