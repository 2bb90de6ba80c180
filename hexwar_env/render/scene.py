"""What every kind of picture needs to know of a position."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import get_args

from hexwar_env.files.problems import printable
from hexwar_env.render.aims import Aim, aims_of
from hexwar_env.render.aims import Data as Data
from hexwar_env.render.looks import SIDE_COLOURS, Look, terrain_looks
from hexwar_env.scenario.armies import Face
from hexwar_env.scenario.battlefield import OFF_MAP

Hex = tuple[int, int]  # column, row

FACES = get_args(Face)
OUT_OF_SIGHT = "#"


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
class Site:
    """An objective or an exit."""

    kind: str
    name: str
    at: Hex
    points: int
    hexes: set[Hex]
    colour: str | None  # of the side that owns it
    notes: str

    @property
    def is_exit(self) -> bool:
        return self.kind == "exit"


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
    away: str | None  # "coming" or "left": it is off the table, though not destroyed
    unseen: bool  # so it is shown as it was last seen, if it ever was
    seen_in: int | None  # the round
    hunted: bool  # a victory condition names it

    @property
    def is_wreck(self) -> bool:
        return bool(self.number and not self.alive and not self.away)

    @property
    def whereabouts(self) -> str:
        """Of one that is not on the table in plain view."""
        if self.away:
            return "yet to come" if self.away == "coming" else "has left"
        if self.unseen and self.alive:
            return f"last seen in round {self.seen_in}" if self.seen_in else "not seen yet"
        return ""


@dataclass(frozen=True)
class Army:
    name: str
    colour: str
    score: int
    aims: list[Aim]
    zone: set[Hex]  # if the scenario gives one
    units: list[Unit]  # without missiles

    @property
    def strength(self) -> str:
        """In a mission, "left" would be misread."""
        standing, everyone = sum(unit.alive for unit in self.units), len(self.units)
        return f"{standing} of {everyone} {'in play' if any(unit.away for unit in self.units) else 'left'}"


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
        self.has_fog, self.viewer = bool(scenario.get("fog")), position.get("view")
        sight = enumerate(position.get("in_sight") or ())
        veiled = {
            (column, row) for row, line in sight for column, mark in enumerate(line) if mark == OUT_OF_SIGHT
        }
        self.fog = veiled & self.symbols.keys()

        names = [printable(side["name"]) for side in scenario["sides"]]
        blue_first = names[0].lower() == "blue" or names[1].lower() == "red"
        colours = SIDE_COLOURS[::-1] if blue_first else SIDE_COLOURS
        self.armies = [
            Army(names[n], colours[n], position["score"][n], aims_of(position, n), self._zone(side), [])
            for n, side in enumerate(scenario["sides"])
        ]
        self.sites = [
            self._site(kind, site)
            for kind in ("objective", "exit")
            for site in scenario.get(f"{kind}s") or ()
        ]
        self.units = {unit["name"]: self._enlist(unit) for unit in position["units"]}

        self.title = printable(scenario.get("name", ""))
        of_rounds = f" of {scenario['rounds']}" if "rounds" in scenario else ""
        self.round = f"round {position['round']}{of_rounds}"
        if self.viewer is not None and not position.get("over"):
            self.round += f", as {names[self.viewer]} sees it"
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

    def _within(self, at: Hex, radius: int | None) -> set[Hex]:
        return {other for other in self.symbols if distance(at, other) <= (radius or 0)}

    def _zone(self, side: Data) -> set[Hex]:
        if not (zone := side.get("zone")):
            return set()
        if zone.get("at"):
            return self._within(as_hex(zone["at"]), zone.get("radius"))
        (left, right), (top, bottom) = (
            zone.get("columns") or (0, self.columns),
            zone.get("rows") or (0, self.rows),
        )
        return {
            (column, row) for column, row in self.symbols if left <= column <= right and top <= row <= bottom
        }

    def _site(self, kind: str, site: Data) -> Site:
        given, points = site["at"], site.get("points", 0)
        at = (self.columns // 2, self.rows // 2) if isinstance(given, str) else as_hex(given)
        owner = next((army for army in self.armies if army.name == printable(site.get("side") or "")), None)
        notes = f"{points} points{f', only for {owner.name}' if owner else ''}"
        if kind == "exit" and owner:
            who = f" ({', '.join(map(spoken, site['units']))} only)" if site.get("units") else ""
            notes = f"exit for {owner.name}{who}{f', {points} points each' if points else ''}"
        hexes = self._within(at, site.get("radius"))
        return Site(
            kind, spoken(site.get("name") or ""), at, points, hexes, owner.colour if owner else None, notes
        )

    def _enlist(self, written: Data) -> Unit:
        army, away = self.armies[written["side"]], written.get("away")
        unseen, last_seen = self.viewer is not None and written.get("seen") is False, written.get("last_seen")
        has_a_place = written.get("at") and away != "coming" and (last_seen or not unseen)
        unit = Unit(
            name=printable(written["name"]),
            kind=written["kind"],
            side=written["side"],
            colour=army.colour,
            number=None if written["kind"] == "missile" else len(army.units) + 1,
            at=as_hex(written["at"]) if has_a_place else None,
            alive=written["alive"],
            face=FACES.index(written["facing"]) if written.get("facing") else None,
            health=written["health"] if written["alive"] or away else 0,
            full_health=written["full_health"],
            energy=written.get("energy") or 0,
            battery=written.get("battery") or 0,
            shield=written.get("shield") or 0,
            away=away,
            unseen=unseen,
            seen_in=last_seen,
            hunted=any(written["name"] in aim.targets for aim in self.armies[1 - written["side"]].aims),
        )
        if unit.number:
            army.units.append(unit)
        return unit


def _notes(rules: Data) -> str:
    notes = [flag.replace("_", " ") for flag in ("impassable", "blocks_sight", "conceals") if rules.get(flag)]
    if rules.get("cost", 1) != 1:
        notes.append(f"cost {rules['cost']}")
    numbers = {"cover": rules.get("cover"), **(rules.get("effect") or {})}
    return ", ".join(notes + [f"{name} {number}" for name, number in numbers.items() if number])
