"""Placing units, objectives and exits by the objects of a Tiled map that bear their names."""

from collections import defaultdict
from itertools import islice
from typing import Any

from hexwar_env.core.limits import MAX_UNITS
from hexwar_env.files.document import Items, KeyPath, Place, Section, lookup, merge
from hexwar_env.files.problems import Problems
from hexwar_env.files.suggest import fold, nearest, quote, tidy
from hexwar_env.scenario.ground import Ground
from hexwar_env.tiled.drawing import DECORATION, Marker

OBJECTIVE = "objective"
NOUNS = {"objectives": OBJECTIVE, "exits": "exit", "sides": "unit"}
NEAR_MISS = 0.75  # stricter than for a keyword, as a map may have objects for other purposes


class Markers:
    """The objects of a Tiled map. Any other map has none."""

    def __init__(self, ground: Ground | None, problems: Problems) -> None:
        self._ground, self._problems = ground, problems
        self._path = ground.drawing.path if ground and ground.drawing else None
        self._all = ground.drawing.markers if ground and ground.drawing else []
        self._named: defaultdict[str, list[Marker]] = defaultdict(list)
        for marker in self._all:
            self._named[fold(marker.name)].append(marker)
        self._claimed: dict[str, str] = {}
        self._unplaced: list[str] = []

    def __contains__(self, name: object) -> bool:
        return fold(name) in self._named

    def claim(self, name: str, has_at: bool, path: KeyPath, must_be_passable: bool) -> tuple[int, int] | None:
        """The hex of the object with this name, if there is one and it can stand there."""
        if not (found := self._named.get(fold(name))):
            self._unplaced += [] if has_at else [name]
            return None
        if fold(name) in self._claimed:
            fault = f"could be {self._claimed[fold(name)]} or {quote(name)}; rename one of the two"
        elif len(found) > 1:
            fault = f"has the same name as the one at cell {found[1].cell}; rename or delete one"
        elif has_at:
            fault = "places it, and so does `at`; keep one"
        else:
            fault = self._misplaced(found[0], must_be_passable)
        self._claimed[fold(name)] = f"the {NOUNS[str(path[0])]} {quote(name)}"
        if fault:
            self._problems.add(path, f"{self._path}: {found[0]} {fault}")
        return None if fault else found[0].at

    def _misplaced(self, marker: Marker, must_be_passable: bool) -> str:
        assert self._ground
        if (name := self._ground.at(marker.at)) is None:
            return "is off the map; move it onto a tile"
        impassable = must_be_passable and self._ground.terrain[name].impassable
        return f"is on {name}, which is impassable; move it" if impassable else ""

    def sites(self, noun: str, written: list[Any] | tuple[Any, ...]) -> Items:
        """As written, then the map's other objectives. An object's properties fill in missing keys."""
        entries = Items(written)
        listed = {_key(entry) for entry in entries}
        for index, entry in enumerate(entries):
            if _key(entry) and (found := self._named.get(_key(entry))):
                entries[index] = merge(self._properties(found[0]), entry)
        for marker in self._all if noun == OBJECTIVE else ():
            if fold(marker.object.label) == OBJECTIVE and not (marker.name and fold(marker.name) in listed):
                listed.add(fold(marker.name))
                entries.places[len(entries)] = self._place(marker)
                entries.append(self._as_objective(marker))
        return entries

    def _properties(self, marker: Marker) -> Section:
        entry = Section()
        for key in ("points", "radius"):
            if (value := marker.object.get(key)) is not None:
                entry.put(key, value, self._place(marker))
        return entry

    def _as_objective(self, marker: Marker) -> Section:
        """One without a name gets its object's number for one."""
        name = marker.name or f"{OBJECTIVE}-{marker.object.id}"
        if not marker.name:
            self._named[fold(name)].append(marker)
        return merge(self._properties(marker), {"name": name})

    def _place(self, marker: Marker) -> Place:
        return Place(f"{self._path}: {marker}")

    def check_spare(self) -> None:
        """Objects that place nothing are let be, unless they look meant for something still unplaced."""
        spare = (found[0] for key, found in self._named.items() if key and key not in self._claimed)
        for marker in islice(spare, MAX_UNITS if self._unplaced else 0):
            if close := nearest(marker.name, self._unplaced, NEAR_MISS):
                remedy = f"did you mean {close!r}? If not, give it the class `{DECORATION}`"
                self._problems.add(("map", "tiled"), f"{self._path}: {marker} places nothing; {remedy}")


def _key(entry: Any) -> str:
    return fold(" ".join(tidy(str(lookup(entry, "name") or "")).split()))
