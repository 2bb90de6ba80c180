"""Loading a scenario by name or by path."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from hexwar_env.files.overrides import parse_overrides
from hexwar_env.files.problems import Problems
from hexwar_env.files.shipped import find_file, shipped_files
from hexwar_env.scenario.including import read_with_includes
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
    return build(*read_with_includes(path), changes)


@cache
def _load_shipped(path: Path) -> Scenario:
    return build(*read_with_includes(path), [])
