"""From a scenario as written to one that is complete and sound, or to a list of all that is wrong."""

from functools import cache
from pathlib import Path
from typing import Any, cast

from pydantic import BaseModel, TypeAdapter

from hexwar_env.files.model import check_format, read_keys, validated
from hexwar_env.files.problems import Problems
from hexwar_env.scenario.battlefield import Exit, Objective
from hexwar_env.scenario.discovery import schema_of
from hexwar_env.scenario.forces import Forces
from hexwar_env.scenario.ground import read_ground
from hexwar_env.scenario.library import Catalogue
from hexwar_env.scenario.markers import Markers
from hexwar_env.scenario.mission import Mission
from hexwar_env.scenario.objectives import read_sites


@cache
def _adapter(model: type[BaseModel], key: str) -> TypeAdapter[Any]:
    return TypeAdapter(model.model_fields[key].rebuild_annotation())


def resolve(
    ruleset: str, written: dict[str, Any], problems: Problems, file: Path | None = None
) -> dict[str, Any]:
    """The fields of the ruleset's Scenario. Each part is judged even when the others are faulty."""
    schema = schema_of(ruleset)
    required = {key: field.is_required() for key, field in schema.Scenario.model_fields.items()}
    keys, found = read_keys(written, required | {"format": False, "include": False})
    problems.extend(found)
    check_format(keys, problems)
    if keys.pop("include", None):
        problems.add(("include",), "works only in a file; put the definitions under `units` and `terrain`")
    keys["ruleset"] = ruleset

    terrain = Catalogue(schema.Terrain, "terrain", ruleset, keys.pop("terrain", None), problems)
    units = Catalogue(schema.UnitType, "units", ruleset, keys.pop("units", None), problems)
    ground = read_ground(keys.pop("map"), terrain, problems, file) if "map" in keys else None
    markers = Markers(ground, problems)
    objectives = read_sites(Objective, keys.pop("objectives", None), ground, markers, problems)
    exits = read_sites(Exit, keys.pop("exits", None), ground, markers, problems)
    forces = Forces(keys.pop("sides"), units, markers, problems, file) if "sides" in keys else None
    if forces:
        problems.extend(schema.UnitType.check_together(forces.types), under=("units",))
    if forces and ground:
        forces.check_deployment(ground)
        markers.check_spare()
    settings = {
        key: validated(_adapter(schema.Scenario, key).validate_python, value, (key,), problems)
        for key, value in keys.items()
    }

    problems.raise_any()
    assert ground is not None
    assert forces is not None
    mission = Mission(ground, forces, objectives, exits, cast(int, settings["rounds"]), problems)
    problems.raise_any()
    parts = {"terrain": ground.terrain, "map": ground.map, "units": forces.types, "sides": mission.sides}
    return settings | parts | {"objectives": mission.objectives, "exits": mission.exits}
