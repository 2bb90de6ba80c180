"""Loading a scenario by name or by path."""

import json
import os
import re
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from hexwar_env.errors import InputError
from hexwar_env.files.document import lookup
from hexwar_env.files.overrides import Override, parse_overrides
from hexwar_env.files.problems import Problems, printable
from hexwar_env.files.reading import File
from hexwar_env.files.shipped import find_installed, shipped_files
from hexwar_env.scenario.changes import with_overrides
from hexwar_env.scenario.discovery import declared_ruleset, known_ruleset, lineage, other_game, schema_of
from hexwar_env.scenario.forces import with_missiles
from hexwar_env.scenario.including import check_unit_file_keys, with_includes
from hexwar_env.scenario.library import Catalogue
from hexwar_env.scenario.model import Scenario, build

FAMILY_KEYS = ("army_points", "maps", "size", "unit_types")


def shipped_scenarios() -> list[str]:
    return list(shipped_files("scenarios"))


def load_scenario(source: str | Path | Scenario, overrides: Sequence[str] = ()) -> Scenario:
    """A shipped scenario, a YAML file, a family's draw such as `any-mech#7`, or a Scenario.

    Overrides are such as `units.lancer.battery=8`.
    """
    if under := under_house_rules(source, load_scenario):
        return load_scenario(under[0], [*under[1], *overrides])
    changes = parse_overrides(overrides)
    if drawn := split_draw(source):
        from hexwar_env.family import load_family  # late, since families are built on scenarios

        source = load_family(drawn[0]).draw(drawn[1])
    if isinstance(source, Scenario):
        return build(source.to_dict(), Problems(), changes) if changes else source
    path, installed = find_installed("scenario", source, "scenarios", "families")
    if not changes and installed and path.parent.name == "scenarios":
        return _load_shipped(path)
    file = File.read(path)
    if is_family(file.data):
        raise InputError(printable(f"{source} is a family; name one of its draws, such as '{source}#7'"))
    return read_scenario(file, changes)


def under_house_rules(source: object, load: Callable[[str], Any]) -> tuple[str, list[str]] | None:
    """What a name such as `skirmish@overheating` stands for, unless a file has it: a source and overrides."""
    written = str(source).strip() if isinstance(source, str | Path) else ""
    named = re.fullmatch(r"(.+)@\s*([\w-]+)", written)
    if not named or os.path.exists(written):  # noqa: PTH110
        return None
    ruleset, base = known_ruleset(named[2]), load(named[1].strip())
    if base.ruleset not in lineage(ruleset):
        raise InputError(printable(other_game(base.name, base.ruleset, ruleset)))
    renamed = [f"ruleset={ruleset}", f"name={json.dumps(f'{base.name}@{ruleset}', ensure_ascii=False)}"]
    return named[1].strip(), renamed if ruleset != base.ruleset else []


def split_draw(source: object) -> tuple[str, int] | None:
    """The family and the seed in a name such as `any-mech#7`, unless a file has that name."""
    written = str(source).strip() if isinstance(source, str | Path) else ""
    named = re.fullmatch(r"(.+)#([0-9](?:_?[0-9]){0,29})", written)
    return (named[1], int(named[2])) if named and not os.path.exists(named[0]) else None  # noqa: PTH110


def is_family(written: object) -> bool:
    """Whether a document is a family, even a faulty one."""
    return lookup(written, "sides") is None and any(lookup(written, key) is not None for key in FAMILY_KEYS)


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
