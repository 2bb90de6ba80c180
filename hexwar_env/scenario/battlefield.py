"""Terrain, maps and objectives as they are written (B2, B5, B7)."""

import re
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from hexwar_env.core.limits import MAX_MAP_SIDE, MAX_TERRAINS
from hexwar_env.files.document import Joined
from hexwar_env.files.fields import WHOLE, Amount, Name, Named, Names, Positive, Share, at_most, between
from hexwar_env.files.model import Model
from hexwar_env.files.problems import Problem
from hexwar_env.files.suggest import quote, tidy

OFF_MAP = "-"
FILLER = "open"
Grid = tuple[tuple[str | None, ...], ...]  # [row][column]: a terrain's name, or None off the map


def _symbol(value: Any) -> str:
    symbol = tidy(str(value))
    if len(symbol) != 1 or symbol == OFF_MAP or not symbol.isprintable():
        raise ValueError(f"must be one visible character other than {OFF_MAP!r}, not {quote(value)}")
    return symbol


def _hex(value: Any) -> Any:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ValueError("write a hex as [column, row], such as [3, 2]")
    return value


def _rows(value: Any) -> tuple[str, ...]:
    """Each row as its bare symbols."""
    lines = value.split("\n") if isinstance(value, str) else value
    whole = isinstance(lines, list | tuple) and all(isinstance(line, str) for line in lines)
    if not whole or isinstance(value, Joined):
        raise ValueError("write `rows: |`, and under it a line of symbols for each row")
    rows = tuple(row for line in lines if (row := "".join(tidy(line).split())))
    if not rows:
        raise ValueError("the map is empty")
    width = max(map(len, rows))
    if max(width, len(rows)) > MAX_MAP_SIDE:
        raise ValueError(f"the map is {width} × {len(rows)}; the limit is {MAX_MAP_SIDE} × {MAX_MAP_SIDE}")
    return rows


def _tile_ids(value: Any) -> Any:
    for key in value if isinstance(value, dict) else ():
        if not re.fullmatch("[1-9][0-9]{0,8}", str(key)):
            raise ValueError(f"{quote(key)} is not a tile's global id, which is a whole number from 1")
    return value


Hex = Annotated[tuple[Amount, Amount], BeforeValidator(_hex)]


class Terrain(Model):
    symbol: Annotated[str, BeforeValidator(_symbol)] = Field(description="Its character on a drawn map.")
    cost: Positive = Field(1, description="Movement points to enter.")
    impassable: bool = Field(False, description="No unit may stand here.")
    blocks_sight: bool = Field(False, description="Blocks lines of sight that cross it.")
    cover: Amount = Field(0, description="Makes a unit here harder to hit by this much.")
    conceals: bool | None = Field(None, description="Under `fog`, a unit here is seen only from next to it.")

    @property
    def safe_to_deploy(self) -> bool:
        """Whether the dice may place a unit here (B10)."""
        return not self.impassable


class Generate(Model):
    radius: Annotated[int, between(1, (MAX_MAP_SIDE - 1) // 2), WHOLE] = Field(
        description="Hexes from the centre to the edge."
    )
    terrain: Annotated[Named[Share], at_most(MAX_TERRAINS, "terrains")] = Field(
        {}, validate_default=True, description="The share of the map for each terrain. The rest is open."
    )

    def check(self) -> Iterator[Problem]:
        if (total := sum(self.terrain.values())) > 1 + 1e-9:
            yield Problem(("terrain",), f"the shares add up to {total:g}; they may add up to 1 at most")

    def hexagon(self) -> Grid:
        """The map before its terrain is drawn: open ground around [radius, radius]."""
        radius, rows = self.radius, []
        side = 2 * radius + 1
        for row in range(side):
            away = abs(row - radius)
            first = (away + radius % 2 - row % 2) // 2  # odd rows sit half a hex to the right
            rows.append((None,) * first + (FILLER,) * (side - away) + (None,) * (away - first))
        return tuple(rows)


class Map(Model):
    rows: (
        Annotated[tuple[str, ...], BeforeValidator(_rows, json_schema_input_type=str | list[str])] | None
    ) = Field(
        None, description="A drawn map: a symbol for each hex, and `-` off the map. Spaces are ignored."
    )
    generate: Generate | None = Field(None, description="A fresh, symmetric map for every battle.")
    tiled: str | None = Field(None, description="A Tiled map, by its path from this file's folder.")
    tiles: Annotated[dict[int, Name], BeforeValidator(_tile_ids)] | None = Field(
        None,
        description="With `tiled`: a terrain or `decoration`, by global tile id. Default: the tile's own.",
    )

    def check(self) -> Iterator[Problem]:
        if [self.rows, self.generate, self.tiled].count(None) != 2:
            yield Problem((), "give either `rows` or `generate` or `tiled`, and only one of them")
        elif self.tiles is not None and self.tiled is None:
            yield Problem(("tiles",), "goes with `tiled`; a map that is already loaded has only `rows`")

    def grid(self, terrain: dict[str, Terrain]) -> Grid:
        if self.generate:
            return self.generate.hexagon()
        names = {kind.symbol: name for name, kind in terrain.items()}
        return tuple(tuple(names.get(symbol) for symbol in row) for row in self.rows or ())


class Site(Model):
    """A hex and those around it."""

    name: Name | None = Field(None, description="On a Tiled map, the object of this name places it.")
    at: Hex = Field(description="[column, row], or `centre`.")
    radius: Amount = Field(0, description="It takes in the hexes that are this far away, or nearer.")


class Objective(Site):
    points: Amount = Field(description="Scored each time by the side that holds it.")
    side: Name | None = Field(None, description="Only this side earns it. Default: either.")


class Exit(Site):
    side: Name = Field(description="Whose units leave the table here.")
    units: Names | None = Field(None, description="Only these may leave, by name or type. Default: all.")
    points: Amount = Field(0, description="Earned for each unit that leaves.")
