"""Giving the tiles of a Tiled map their terrain, which makes it a drawn map like any other."""

from functools import cache
from itertools import islice

from hexwar_env.files.problems import Problems
from hexwar_env.files.suggest import advice, match, nearest, quote
from hexwar_env.scenario.battlefield import OFF_MAP, Map, Terrain
from hexwar_env.scenario.library import Catalogue
from hexwar_env.tiled.drawing import DECORATION, Drawing

MOST_TILES_SHOWN = 24


def paint(
    drawing: Drawing, tiles: dict[int, str], catalogue: Catalogue[Terrain], problems: Problems
) -> tuple[Map, dict[str, Terrain | None]] | None:
    """The map as `rows`, and the terrain that it uses. None if a tile has none."""
    known = [*catalogue.names, DECORATION]
    spelled = cache(lambda typed: match(typed, known))
    given = {
        gid: spelled(typed) or catalogue.find(typed, ("map", "tiles", str(gid)))
        for gid, typed in tiles.items()
    }

    def word(gid: int) -> str:
        return str(drawing.tile(gid).get("terrain") or drawing.tile(gid).label)

    terrain_of = cache(lambda gid: given[gid] if gid in given else spelled(word(gid)))
    tops = {
        at: next((gid for gid in reversed(stack) if terrain_of(gid) != DECORATION), None)
        for at, stack in drawing.stacks.items()
    }
    names = {gid: terrain_of(gid) for gid in sorted(set(filter(None, tops.values())))}
    if bare := [gid for gid, name in names.items() if name is None and gid not in given]:
        listed = ", ".join(map(drawing.describe, bare[:MOST_TILES_SHOWN]))
        listed += f" and {len(bare) - MOST_TILES_SHOWN} more" * (len(bare) > MOST_TILES_SHOWN)
        remedy = f"give each a terrain, or `{DECORATION}`, as in `tiles: {{{bare[0]}: open}}`"
        problems.add(("map", "tiled"), f"{drawing.path}: these tiles have no terrain: {listed}; {remedy}")
        for gid in islice(filter(word, bare), MOST_TILES_SHOWN):
            if drawing.tile(gid).get("terrain") or nearest(word(gid), known):
                fault = f"unknown terrain {quote(word(gid))}; {advice(word(gid), known)}"
                problems.add(("map", "tiled"), f"{drawing.path}: tile {gid}: {fault}")
    if not names:
        problems.add(
            ("map", "tiled"), f"{drawing.path}: every tile is {DECORATION}; give the ground a terrain"
        )
    used = {name: catalogue.get(name) for name in names.values() if name}
    symbols = _symbols(used, problems)
    if not names or not all(name in symbols for name in names.values()):
        return None
    rows = [[OFF_MAP] * drawing.columns for _ in range(drawing.rows)]
    for (column, row), top in tops.items():
        if top:
            rows[row][column] = symbols[names[top]]
    return Map(rows=tuple(map("".join, rows))), used


def _symbols(used: dict[str, Terrain | None], problems: Problems) -> dict[str | None, str]:
    owners: dict[str, str] = {}
    for name, terrain in used.items():
        if terrain and (first := owners.setdefault(terrain.symbol, name)) != name:
            fault = f"{first} and {name} are both on the map, and share the symbol {terrain.symbol!r}"
            problems.add(("terrain",), f"{fault}; give one of them another `symbol`")
    return {name: symbol for symbol, name in owners.items()}
