"""Joining a map to its terrain, and judging what may stand where."""

from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

from hexwar_env.core.limits import MAX_TERRAINS
from hexwar_env.errors import InputError
from hexwar_env.files.model import validated
from hexwar_env.files.problems import Problems
from hexwar_env.files.shipped import find_beside
from hexwar_env.scenario.battlefield import FILLER, OFF_MAP, Generate, Grid, Map, Terrain
from hexwar_env.scenario.library import Catalogue
from hexwar_env.scenario.tiles import paint
from hexwar_env.tiled.drawing import Drawing


class Ground(NamedTuple):
    """A sound map, with the terrain that it uses."""

    map: Map
    terrain: dict[str, Terrain]
    grid: Grid
    drawing: Drawing | None = None  # the Tiled map that it came from

    def at(self, place: tuple[int, int]) -> str | None:
        column, row = place
        inside = 0 <= row < len(self.grid) and 0 <= column < len(self.grid[row])
        return self.grid[row][column] if inside else None

    def fault(self, place: tuple[int, int], must_be_passable: bool) -> str | None:
        """Why nothing can be put on a hex."""
        if (name := self.at(place)) is None:
            corner = [len(self.grid[0]) - 1, len(self.grid) - 1]
            return f"{list(place)} is off the map, whose [column, row] grid runs from [0, 0] to {corner}"
        if must_be_passable and self.terrain[name].impassable:
            return f"{list(place)} is {name}, which is impassable; choose another hex"
        return None

    def room(self, taken: set[tuple[int, int]]) -> int:
        """The hexes on which the dice may place a unit (B10)."""
        safe = {name for name, terrain in self.terrain.items() if terrain.safe_to_deploy}
        hexes = sum(name in safe for row in self.grid for name in row)
        shares = self.map.generate.terrain if self.map.generate else {}
        unsafe = round(hexes * sum(share for name, share in shares.items() if name not in safe))
        return max(0, hexes - unsafe - sum(self.at(place) in safe for place in taken))


def read_ground(
    written: Any, catalogue: Catalogue[Terrain], problems: Problems, file: Path | None = None
) -> Ground | None:
    """None if the map is too broken to judge anything by. Only a scenario's `file` may name another."""
    plan, drawing = validated(Map.model_validate, written, ("map",), problems), None
    if plan is None:
        return None
    if plan.tiled is not None:
        drawing = _open_tiled(plan.tiled, file, problems)
        if not (painted := drawing and paint(drawing, plan.tiles or {}, catalogue, problems)):
            return None
        plan, used = painted
    elif plan.generate:
        plan = _with_known_names(plan.generate, catalogue, problems)
        names = [FILLER, *(plan.generate.terrain if plan.generate else ())]
        used = {name: catalogue.get(name) for name in names}
        if (filler := used[FILLER]) and not filler.safe_to_deploy:
            problems.add(
                ("terrain", FILLER), "fills a generated map, so it must be passable and have no effect"
            )
    else:
        _check_widths(plan.rows or (), problems)
        used = _terrain_drawn(plan.rows or (), catalogue, problems)
    if len(used) > MAX_TERRAINS:
        problems.add(("map",), f"uses {len(used)} terrains; the limit is {MAX_TERRAINS}")
    in_order = sorted(used, key=lambda name: (name != FILLER, name))
    terrain = {name: kind for name in in_order if (kind := used[name])}
    return Ground(plan, terrain, plan.grid(terrain), drawing) if len(terrain) == len(used) else None


def _open_tiled(name: str, file: Path | None, problems: Problems) -> Drawing | None:
    try:
        if file is None:
            raise InputError("works only in a file; give the `rows` that `hexwar check FILE --json` prints")
        return Drawing(find_beside(file, "Tiled map", name, {}, "*.tm[xj]"))
    except InputError as error:
        problems.add(("map", "tiled"), str(error))
        return None


def _with_known_names(generate: Generate, catalogue: Catalogue[Terrain], problems: Problems) -> Map:
    shares: dict[str, float] = {}
    for typed, share in generate.terrain.items():
        path = ("map", "generate", "terrain", typed)
        if (name := catalogue.find(typed, path)) in shares:
            problems.add(path, f"repeats {name!r}; keep one")
        elif name:
            shares[name] = share
    return Map(generate=Generate(radius=generate.radius, terrain=shares))


def _check_widths(rows: tuple[str, ...], problems: Problems) -> None:
    [(usual, _)] = Counter(map(len, rows)).most_common(1)
    for index, row in enumerate(rows):
        if len(row) != usual:
            problems.add(
                ("map", "rows", index),
                f"the map is ragged: this row has {len(row)} hexes and others have {usual}; "
                f"fill short rows with {OFF_MAP!r}",
            )


def _terrain_drawn(
    rows: tuple[str, ...], catalogue: Catalogue[Terrain], problems: Problems
) -> dict[str, Terrain | None]:
    """The terrain behind each symbol on the map. The file's own symbols win over the library's."""
    names: dict[str, str] = {}
    for name in catalogue.names:
        if terrain := catalogue.get(name):
            first = names.setdefault(terrain.symbol, name)
            if first != name and name in catalogue.own:
                problems.add(("terrain", name, "symbol"), f"{first} has the same symbol; choose another")
    used: dict[str, Terrain | None] = {}
    seen = {OFF_MAP}
    for index, row in enumerate(rows):
        for symbol in sorted(set(row) - seen):
            seen.add(symbol)
            used[names.get(symbol, symbol)] = catalogue.get(names[symbol]) if symbol in names else None
            if symbol not in names and all(catalogue.own.values()):  # or it may be a faulty terrain's
                legend = ", ".join(f"{known} {name}" for known, name in list(names.items())[:MAX_TERRAINS])
                problems.add(("map", "rows", index), f"unknown symbol {symbol!r}; the symbols are: {legend}")
    return used
