"""What every kind of picture needs to know of a position."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, get_args

from hexwar_env.files.problems import printable
from hexwar_env.render.looks import SIDE_COLOURS, Look, terrain_looks
from hexwar_env.scenario.armies import Face
from hexwar_env.scenario.battlefield import OFF_MAP

Data = Mapping[str, Any]
Hex = tuple[int, int]  # column, row

FACES = get_args(Face)


def spoken(name: str) -> str:
    return printable(name).replace("_", " ")


def as_hex(at: Sequence[int]) -> Hex:
    return at[0], at[1]


def distance(a: Hex, b: Hex) -> int:
    down = b[1] - a[1]
    along = (b[0] - b[1] // 2) - (a[0] - a[1] // 2)
    return max(abs(down), abs(along), abs(down + along))


@dataclass(frozen=True)
class Ground:
    name: str
    look: Look
    notes: str  # its rules in a few words
    hexes: list[Hex]


@dataclass(frozen=True)
class Objective:
    at: Hex
    points: int
    hexes: set[Hex]


@dataclass(frozen=True)
class Unit:
    name: str
    kind: str
    side: int
    colour: str
    number: int | None  # within its side; missiles have none
    at: Hex | None
    alive: bool
    face: int | None  # index into FACES
    health: int
    full_health: int
    energy: int
    battery: int
    shield: int


@dataclass(frozen=True)
class Army:
    name: str
    colour: str
    score: int
    units: list[Unit]  # without missiles


class Scene:
    """A position, read for drawing."""

    def __init__(self, position: Data) -> None:
        scenario, rows = position["scenario"], position["map"]
        self.columns, self.rows = len(rows[0]), len(rows)
        self.symbols = {
            (column, row): symbol
            for row, line in enumerate(rows)
            for column, symbol in enumerate(line)
            if symbol != OFF_MAP
        }
        self.grounds = self._grounds(scenario["terrain"])
        self.objectives = [self._objective(objective) for objective in scenario.get("objectives", ())]

        names = [printable(side["name"]) for side in scenario["sides"]]
        blue_first = names[0].lower() == "blue" or names[1].lower() == "red"
        colours = SIDE_COLOURS[::-1] if blue_first else SIDE_COLOURS
        self.armies = [Army(*army, []) for army in zip(names, colours, position["score"], strict=True)]
        self.units = {unit["name"]: self._enlist(unit) for unit in position["units"]}

        self.title = printable(scenario.get("name", ""))
        of_rounds = f" of {scenario['rounds']}" if "rounds" in scenario else ""
        self.round = f"round {position['round']}{of_rounds}"
        self.status = spoken(position["phase"])
        if position.get("over"):
            winner = position.get("winner")
            self.status = "a draw" if winner is None else f"{names[winner]} wins"
        self.acting = self.units.get((position.get("decision") or {}).get("unit"))

    def _grounds(self, terrain: Mapping[str, Data]) -> list[Ground]:
        return [
            Ground(
                spoken(name),
                look,
                _notes(rules),
                [at for at, symbol in self.symbols.items() if symbol == rules["symbol"]],
            )
            for (name, rules), look in zip(terrain.items(), terrain_looks(terrain), strict=True)
        ]

    def _objective(self, objective: Data) -> Objective:
        given = objective["at"]
        at = (self.columns // 2, self.rows // 2) if isinstance(given, str) else as_hex(given)
        within = {other for other in self.symbols if distance(at, other) <= objective.get("radius", 0)}
        return Objective(at, objective.get("points", 0), within)

    def _enlist(self, written: Data) -> Unit:
        army = self.armies[written["side"]]
        unit = Unit(
            name=printable(written["name"]),
            kind=written["kind"],
            side=written["side"],
            colour=army.colour,
            number=None if written["kind"] == "missile" else len(army.units) + 1,
            at=as_hex(written["at"]) if written.get("at") else None,
            alive=written["alive"],
            face=FACES.index(written["facing"]) if written.get("facing") else None,
            health=written["health"] if written["alive"] else 0,
            full_health=written["full_health"],
            energy=written.get("energy") or 0,
            battery=written.get("battery") or 0,
            shield=written.get("shield") or 0,
        )
        if unit.number:
            army.units.append(unit)
        return unit


def _notes(rules: Data) -> str:
    notes = [flag.replace("_", " ") for flag in ("impassable", "blocks_sight") if rules.get(flag)]
    if rules.get("cost", 1) != 1:
        notes.append(f"cost {rules['cost']}")
    numbers = {"cover": rules.get("cover"), **(rules.get("effect") or {})}
    return ", ".join(notes + [f"{name} {number}" for name, number in numbers.items() if number])
