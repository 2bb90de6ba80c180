"""The unit types that lists are bought from."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from hexwar_agents.arena.balance.pricing import peers
from hexwar_env.errors import InputError
from hexwar_env.family import Family
from hexwar_env.files.document import Section, lookup, merge
from hexwar_env.files.problems import printable
from hexwar_env.files.reading import File
from hexwar_env.files.shipped import find_file, shipped_files
from hexwar_env.files.suggest import match, unknown
from hexwar_env.runtime.tables import ScenarioOrFamily
from hexwar_env.scenario.discovery import lineage, other_game
from hexwar_env.scenario.library import library_units
from hexwar_env.scenario.loading import read_unit_file
from hexwar_env.scenario.unit_type import UnitType

MOST_TYPES = 64


class Faction(NamedTuple):
    for_sale: list[str]
    types: dict[str, UnitType]  # those for sale, and any other that they or the scenario may need


def load_faction(scenario: ScenarioOrFamily, files: Sequence[str | Path], chosen: Sequence[str]) -> Faction:
    """The `chosen` types; or else those of the unit files; or else those that suit the scenario."""
    own: dict[str, UnitType] = {}
    for file in files:
        for name, unit in _read(file, scenario.ruleset).items():
            if own.setdefault(name, unit) != unit:
                raise InputError(printable(f"{file} defines {name}, and so does an earlier file; rename one"))
    types = library_units(scenario.ruleset) | dict(scenario.units) | own
    fieldable = [name for name, unit in types.items() if not unit.is_launched]
    if chosen:
        names = list(dict.fromkeys(_find(typed, fieldable) for typed in chosen))
    elif files:
        names = [name for name in own if name in fieldable]
    elif isinstance(scenario, Family):
        names = [name for name in scenario.settings.unit_types or () if types[name].points]
    else:
        names = peers(scenario)
    if free := [name for name in names if not types[name].points]:
        raise InputError(f"no `points` are set for {', '.join(free)}; a list could take any number for free")
    if not 0 < len(names) <= MOST_TYPES:
        raise InputError(
            f"lists are bought from 1 to {MOST_TYPES} unit types with points; found {len(names)}"
        )
    return Faction(names, types)


def _find(typed: str, known: list[str]) -> str:
    if (name := match(typed, known)) is None:
        raise unknown("unit type", typed, known)
    return name


def _read(source: str | Path, ruleset: str) -> dict[str, UnitType]:
    """Like an included file, it may leave out its `ruleset`."""
    file = File.read(find_file("unit", source, shipped_files("units", ruleset)))
    its, sections = read_unit_file(file._replace(data=_with_ruleset(file, ruleset)), [])
    if its not in lineage(ruleset):
        raise InputError(printable(other_game(str(source), its, ruleset)))
    return sections["units"]


def _with_ruleset(file: File, ruleset: str) -> Section:
    return file.data if lookup(file.data, "ruleset") else merge(file.data, {"ruleset": ruleset})
