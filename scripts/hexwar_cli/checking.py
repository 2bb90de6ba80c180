"""Checking a file, whether it is a scenario, a family, a unit file, a tactic, a recipe or a suite."""

from collections.abc import Callable, Collection, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from hexwar_env.errors import InputError
from hexwar_env.family.loading import read_family
from hexwar_env.family.reading import KEYS as FAMILY_KEYS
from hexwar_env.files.document import lookup
from hexwar_env.files.model import FORMAT, plain
from hexwar_env.files.overrides import parse_overrides
from hexwar_env.files.problems import MOST_PROBLEMS
from hexwar_env.files.reading import File
from hexwar_env.files.shipped import find_installed
from hexwar_env.files.suggest import nearest
from hexwar_env.scenario import Scenario
from hexwar_env.scenario.cut_off import cut_off
from hexwar_env.scenario.including import UNIT_FILE_KEYS
from hexwar_env.scenario.loading import load_scenario, read_scenario, read_unit_file, split_draw
from hexwar_env.tactics.tactic_file import TACTIC_KEYS, USUAL_DEPLOYMENT, read_tactic


class Checked(NamedTuple):
    summary: str
    data: dict[str, Any]  # the file as understood
    warnings: Sequence[str] = ()


Checker = Callable[[File, Sequence[str]], Checked]


def check_file(source: str | Path, overrides: Sequence[str] = ()) -> Checked:
    """Raises one InputError that lists all the file's faults."""
    if split_draw(source):
        return _described(load_scenario(source, overrides))
    file = File.read(find_installed("scenario", source, "scenarios", "families")[0])
    kinds: dict[Checker, Collection[str]] = {
        _unit_file: UNIT_FILE_KEYS,
        _tactic: TACTIC_KEYS,
        _scenario: [*Scenario.model_fields, *UNIT_FILE_KEYS],
        _family: FAMILY_KEYS,
    }
    if lookup(file.data, "ruleset") is None:  # these two are slow to import, and name no ruleset
        from hexwar_agents.arena.suites import Suite
        from hexwar_agents.training.recipe import Recipe

        kinds = (
            {_recipe: ["format", "extend", *Recipe.model_fields]}
            | kinds
            | {_suite: ["format", *Suite.model_fields]}
        )
    known = {key: None for keys in kinds.values() for key in keys}
    meant = {nearest(key, known) for key in islice(file.data, MOST_PROBLEMS)}
    return max(kinds, key=lambda kind: len(meant.intersection(kinds[kind])))(file, overrides)


def _scenario(file: File, overrides: Sequence[str]) -> Checked:
    return _described(read_scenario(file, parse_overrides(overrides)))


def _described(scenario: Scenario) -> Checked:
    first = sum(recruit.side == 0 for recruit in scenario.roster)
    armies = f"{first} v {len(scenario.roster) - first} units, {scenario.rounds} rounds"
    return Checked(
        f"{scenario.ruleset} scenario {scenario.name!r}: {armies}", scenario.to_dict(), cut_off(scenario)
    )


def _family(file: File, overrides: Sequence[str]) -> Checked:
    family = read_family(file, parse_overrides(overrides))
    family.draw(0)  # refused if its draws often fail
    sizes = "{} to {} hexes across".format(*family.settings.size)
    summary = f"{family.ruleset} family {family.name!r}: {sizes}, {len(family.units)} unit types"
    return Checked(summary, family.to_dict())


def _unit_file(file: File, overrides: Sequence[str]) -> Checked:
    ruleset, sections = read_unit_file(file, parse_overrides(overrides))
    names = ", ".join(name for section in sections.values() for name in section)
    return Checked(f"{ruleset} unit file: {names}", {"format": FORMAT, "ruleset": ruleset} | plain(sections))


def _tactic(file: File, overrides: Sequence[str]) -> Checked:
    _refuse_overrides(file, overrides, "tactic")
    tactic = read_tactic(file)
    weights = sum(
        len(decision.weights) for decision in tactic.decisions.values() if decision != USUAL_DEPLOYMENT
    )
    return Checked(f"{tactic.ruleset} tactic {tactic.name!r}: {weights} weights", tactic.to_dict())


def _recipe(file: File, overrides: Sequence[str]) -> Checked:
    """With all that it names, as `train` would check it."""
    from hexwar_agents.training.plan import Plan

    plan = Plan.of(file.path, {}, overrides, None)
    plan.first_bot()
    where = ", ".join(scenario.name for scenario in plan.scenarios.values())
    return Checked(f"{plan.tables.ruleset.name} recipe: {where}", {"format": FORMAT} | plan.recipe.to_dict())


def _suite(file: File, overrides: Sequence[str]) -> Checked:
    from hexwar_agents.arena.playing.players import enter_all
    from hexwar_agents.arena.playing.round_robin import load_scenarios, rulesets_of
    from hexwar_agents.arena.suites import load_suite

    _refuse_overrides(file, overrides, "suite")
    suite = load_suite(file.path)
    enter_all(suite.opponents, rulesets_of(load_scenarios(list(suite.games))))
    return Checked(f"suite {suite.name!r}: {', '.join(suite.games)}", suite.to_dict() | {"format": FORMAT})


def _refuse_overrides(file: File, overrides: Sequence[str], kind: str) -> None:
    if overrides:
        raise InputError(
            f"{file.path} is a {kind}, and --set changes only scenarios, families and unit files"
        )
