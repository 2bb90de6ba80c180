"""Writing a sketch up as an ordinary scenario."""

from typing import Any, get_args

from hexwar_env.core.limits import MAX_TERRAINS
from hexwar_env.scenario.armies import Face
from hexwar_env.scenario.battlefield import OFF_MAP, Terrain
from hexwar_env.scenario.model import Scenario
from hexwar_env.scenario.unit_type import UnitType

SIDES = ("red", "blue")


def write_up(
    sketch: Any, name: str, ruleset: str, terrain: dict[str, Terrain], units: dict[str, UnitType]
) -> Scenario:
    symbols = "".join(kind.symbol for kind in terrain.values()).ljust(MAX_TERRAINS + 1, OFF_MAP)
    columns = int(sketch.columns)
    hexes = sketch.terrain[: sketch.rows * columns].tobytes().decode().translate(symbols)
    names, first = list(units), int(sketch.unit_counts[0])
    squads = [
        {"type": names[number], "at": (column, row)}
        | ({"facing": get_args(Face)[facing]} if units[names[number]].HAS_FACING else {})
        for number, column, row, facing, *_ in sketch.units[: sketch.unit_counts.sum()].tolist()
    ]
    fielded = [squad["type"] for squad in squads]
    launched = [launcher.launches for unit in fielded for launcher in units[unit].launchers.values()]
    return Scenario.from_dict(
        {
            "name": name,
            "ruleset": ruleset,
            "rounds": int(sketch.rounds),
            "terrain": terrain,
            "map": {"rows": [hexes[start : start + columns] for start in range(0, len(hexes), columns)]},
            "objectives": [
                {"at": (column, row), "radius": radius, "points": points}
                for column, row, radius, points, *_ in sketch.objectives[: sketch.objective_count].tolist()
            ],
            "units": {unit: units[unit] for unit in (*fielded, *launched)},
            "sides": [
                {"name": SIDES[0], "units": squads[:first]},
                {"name": SIDES[1], "units": squads[first:]},
            ],
        }
    )
