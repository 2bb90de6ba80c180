"""Loading a family, or one of its draws, by name or by path."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from hexwar_env.errors import InputError
from hexwar_env.family.model import Family, build
from hexwar_env.files.document import lookup
from hexwar_env.files.overrides import Override, parse_overrides
from hexwar_env.files.problems import Problems, printable
from hexwar_env.files.reading import File
from hexwar_env.files.shipped import find_installed, shipped_files
from hexwar_env.scenario.including import with_includes
from hexwar_env.scenario.loading import is_family, load_scenario, read_scenario, split_draw, under_house_rules
from hexwar_env.scenario.model import Scenario


def shipped_families() -> list[str]:
    return list(shipped_files("families"))


def load_family(source: str | Path | Family, overrides: Sequence[str] = ()) -> Family:
    """A shipped family, a YAML file or a Family, with overrides such as `objectives=[0,0]`."""
    if under := under_house_rules(source, load_family):
        return load_family(under[0], [*under[1], *overrides])
    changes = parse_overrides(overrides)
    if isinstance(source, Family):
        return build(source.to_dict(), Problems(), changes) if changes else source
    path, installed = find_installed("family", source, "families")
    if not changes and installed:
        return _load_shipped(path)
    return read_family(File.read(path), changes)


def load_scenario_or_family(
    source: str | Path | Scenario | Family, overrides: Sequence[str] = ()
) -> Scenario | Family:
    """Whichever of the two `source` is. A draw, such as `any-mech#7`, is a scenario."""
    if under := under_house_rules(source, load_scenario_or_family):
        return load_scenario_or_family(under[0], [*under[1], *overrides])
    if isinstance(source, Family):
        return load_family(source, overrides)
    if isinstance(source, Scenario) or split_draw(source):
        return load_scenario(source, overrides)
    path, installed = find_installed("scenario", source, "scenarios", "families")
    if installed:
        return (load_family if path.parent.name == "families" else load_scenario)(source, overrides)
    file = File.read(path)
    return (read_family if is_family(file.data) else read_scenario)(file, parse_overrides(overrides))


@cache
def _load_shipped(path: Path) -> Family:
    return read_family(File.read(path), [])


def read_family(file: File, overrides: list[Override]) -> Family:
    if lookup(file.data, "sides") is not None:
        raise InputError(printable(f"{file.path} is a scenario, not a family: it has `sides`"))
    return build(with_includes(file), file.problems, overrides)
