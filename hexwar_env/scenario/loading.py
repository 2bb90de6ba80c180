"""Loading a scenario by name or by path."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from hexwar_env.files.document import lookup
from hexwar_env.files.overrides import Override, parse_overrides
from hexwar_env.files.problems import Problems
from hexwar_env.files.reading import File
from hexwar_env.files.shipped import find_file, shipped_files
from hexwar_env.scenario.changes import with_overrides
from hexwar_env.scenario.discovery import declared_ruleset, schema_of
from hexwar_env.scenario.forces import with_missiles
from hexwar_env.scenario.including import check_unit_file_keys, with_includes
from hexwar_env.scenario.library import Catalogue
from hexwar_env.scenario.model import Scenario, build


@cache
def _shipped() -> dict[str, Path]:
    return shipped_files("scenarios")


def shipped_scenarios() -> list[str]:
    return list(_shipped())


def load_scenario(source: str | Path | Scenario, overrides: Sequence[str] = ()) -> Scenario:
    """A shipped scenario, a YAML file or a Scenario, with overrides such as `units.lancer.battery=8`."""
    changes = parse_overrides(overrides)
    if isinstance(source, Scenario):
        return build(source.to_dict(), Problems(), changes) if changes else source
    path = find_file("scenario", source, _shipped())
    if not changes and path in _shipped().values():
        return _load_shipped(path)
    return read_scenario(File.read(path), changes)


@cache
def _load_shipped(path: Path) -> Scenario:
    return read_scenario(File.read(path), [])


def read_scenario(file: File, overrides: list[Override]) -> Scenario:
    return build(with_includes(file), file.problems, overrides, file.path)


def read_unit_file(file: File, overrides: list[Override]) -> tuple[str, dict[str, dict[str, Any]]]:
    """The ruleset of a file made to be included, and its validated `units` and `terrain`."""
    ruleset = declared_ruleset(file.data, file.problems)
    data = with_overrides(with_includes(file), ruleset, overrides)
    problems = file.problems.about(data)
    check_unit_file_keys(file._replace(data=data, problems=problems))
    schema = schema_of(ruleset)
    units = Catalogue(schema.UnitType, "units", ruleset, lookup(data, "units"), problems)
    terrain = Catalogue(schema.Terrain, "terrain", ruleset, lookup(data, "terrain"), problems)
    for name in units.own:
        with_missiles(name, units, problems)
    if not units.own and not terrain.own:
        problems.add((), "holds nothing: a scenario has `sides`, a unit file `units`, a tactic `decisions`")
    problems.raise_any()
    return ruleset, {"units": units.own, "terrain": terrain.own}
