"""Writing a sketch up as an ordinary scenario."""

from typing import Any, NamedTuple, get_args

from hexwar_env.core.limits import MAX_TERRAINS
from hexwar_env.core.setups import CONDITIONS, NOBODY
from hexwar_env.family.settings import ASSASSINATION, BREAKTHROUGH, CONVOY, DEPLOYMENT, LAST_STAND, RELIEF
from hexwar_env.scenario.armies import Face
from hexwar_env.scenario.battlefield import OFF_MAP, Terrain
from hexwar_env.scenario.model import Scenario
from hexwar_env.scenario.unit_type import UnitType

SIDES = ("red", "blue")


class Words(NamedTuple):
    """For one kind of mission."""

    description: str = ""  # {0} attacks, and {1} defends
    site: str | None = None
    hunted: str = ""  # what a unit is called that the enemy must destroy


WORDS = {
    CONVOY: Words("Convoy: {0} must bring a carrier to the pass, and {1} must stop it.", "pass", "carrier"),
    ASSASSINATION: Words("Assassination: each side must destroy the other's commander.", None, "commander"),
    LAST_STAND: Words("Last stand: {1} must keep {0} from holding the stronghold.", "stronghold"),
    BREAKTHROUGH: Words("Breakthrough: {0} must take half of its army out through {1}'s line.", "gap"),
    RELIEF: Words(
        "Relief: {1} must save its garrison and its fort from {0}. Help is coming.", "fort", "garrison"
    ),
    DEPLOYMENT: Words("Deployment: the players place their armies, and each must hold the hill.", "hill"),
}


def write_up(
    sketch: Any, name: str, ruleset: str, terrain: dict[str, Terrain], units: dict[str, UnitType]
) -> Scenario:
    symbols = "".join(kind.symbol for kind in terrain.values()).ljust(MAX_TERRAINS + 1, OFF_MAP)
    columns, words = int(sketch.columns), WORDS.get(int(sketch.mission), Words())
    hexes = sketch.terrain[: sketch.rows * columns].tobytes().decode().translate(symbols)
    armies = [_army(sketch, side, units, words) for side in range(2)]
    fielded = [squad["type"] for army in armies for squad in army]
    launched = [launcher.launches for unit in fielded for launcher in units[unit].launchers.values()]
    attacker = int(2 in sketch.objectives["owner"][: sketch.objective_count])
    return Scenario.from_dict(
        {
            "name": name,
            "ruleset": ruleset,
            "description": words.description.format(SIDES[attacker], SIDES[1 - attacker]),
            "rounds": int(sketch.rounds),
            "fog": {"sight": int(sketch.sight)} if sketch.sight else None,
            "terrain": terrain,
            "map": {"rows": [hexes[start : start + columns] for start in range(0, len(hexes), columns)]},
            **_sites(sketch, armies, words),
            "units": {unit: units[unit] for unit in (*fielded, *launched)},
            "sides": [_side(sketch, side, armies, words) for side in range(2)],
        }
    )


def _army(sketch: Any, side: int, units: dict[str, UnitType], words: Words) -> list[dict[str, Any]]:
    sketched = sketch.units[side * sketch.unit_counts[0] :][: sketch.unit_counts[side]]
    fields = sketched[["type", "column", "row", "facing", "hunted", "arrives"]].tolist()
    types, several, army = list(units), (sketched["hunted"] > 0).sum() > 1, []
    for rank, (number, column, row, facing, hunted, arrives) in enumerate(fields, 1):
        keys = {
            "type": types[number],
            "name": hunted and f"{SIDES[side]}-{words.hunted}{f'-{rank}' if several else ''}",
            "at": column != NOBODY and (column, row),
            "facing": units[types[number]].HAS_FACING and get_args(Face)[facing],
            "arrives": arrives,
        }
        army.append({key: value for key, value in keys.items() if value})
    return army


def _named(army: list[dict[str, Any]]) -> list[str]:
    return [squad["name"] for squad in army if "name" in squad]


def _sites(sketch: Any, armies: list[list[dict[str, Any]]], words: Words) -> dict[str, list[dict[str, Any]]]:
    sites: dict[str, list[dict[str, Any]]] = {"objectives": [], "exits": []}
    sketched = sketch.objectives[: sketch.objective_count].tolist()
    for number, (column, row, radius, points, owner, is_exit) in enumerate(sketched, 1):
        name = words.site if number == len(sketched) else None
        keys = {"name": name, "at": (column, row), "radius": radius, "points": points}
        keys |= {"side": SIDES[owner - 1]} if owner else {}
        keys |= {"units": _named(armies[owner - 1]) or None} if is_exit else {}
        sites["exits" if is_exit else "objectives"].append(keys)
    return sites


def _side(sketch: Any, side: int, armies: list[list[dict[str, Any]]], words: Words) -> dict[str, Any]:
    sketched, keys = sketch.sides[side], {"name": SIDES[side], "units": armies[side]}
    victory = [
        {
            "destroy": {"destroy": _named(armies[1 - side])},
            "exit": {"exit": amount},
            "hold": {"hold": words.site, "rounds": amount},
            "survive": {"survive": True},
        }[CONDITIONS[kind]]
        for kind, amount, _ in sketched.victory[: sketched.condition_count].tolist()
    ]
    zone = {"at": (int(sketched.column), int(sketched.row)), "radius": int(sketched.radius)}
    return (
        keys | {"victory": victory or None} | ({"zone": zone, "deploy": "player"} if sketched.zoned else {})
    )
