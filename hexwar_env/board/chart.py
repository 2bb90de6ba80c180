"""How a scenario's units and hexes are numbered, and the tables of its terrain and deployment zones."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, cast

import numpy as np

from hexwar_env.board.battlefield import TERRAIN_ODDS
from hexwar_env.board.hexes import axial
from hexwar_env.board.layout import count_hexes
from hexwar_env.core.events import Coordinates
from hexwar_env.core.limits import ZONE_CHOICE

if TYPE_CHECKING:
    from hexwar_env.scenario import Scenario
    from hexwar_env.scenario.battlefield import Generate, Terrain


class Parts(NamedTuple):
    """What a unit type is made of."""

    health: int
    abilities: Sequence[str]
    locations: Sequence[str] = ()


class UnitInfo(NamedTuple):
    """A unit that is, or may come, in play. The first side's come first."""

    name: str
    type: str
    side: int
    health: int
    abilities: Sequence[str]
    locations: Sequence[str] = ()
    at: Coordinates | None = None
    facing: str | None = None
    reserve: bool = False


class Chart:
    """Numbers a map's hexes row by row, inside a border, so that a neighbour is a fixed shift away."""

    def __init__(self, scenario: "Scenario") -> None:
        self.rows, self.columns = len(scenario.grid), len(scenario.grid[0])
        self.stride = self.columns + 2
        self.origin = self.stride + 1
        self.hex_count = count_hexes(self.columns, self.rows)
        row, column = cast(Any, np.indices((self.rows, self.columns)))
        self.grid = cast(Any, self.hex((column, row)))  # the hex at [row, column]
        self.coordinates: dict[int, Coordinates] = dict(
            zip(
                self.grid.ravel().tolist(),
                zip(column.ravel().tolist(), row.ravel().tolist(), strict=True),
                strict=True,
            )
        )

    def hex(self, at: Coordinates) -> int:
        q, r = axial(*at)
        return r * self.stride + q + self.origin


def fill_terrain(setup: Any, terrains: Mapping[str, "Terrain"], generate: "Generate | None") -> None:
    setup.terrain_count = len(terrains)
    for row, terrain in zip(setup.terrains, terrains.values(), strict=False):
        row.cost = 0 if terrain.impassable else terrain.cost
        row.cover, row.blocks_sight, row.safe = terrain.cover, terrain.blocks_sight, terrain.safe_to_deploy
        row.conceals = bool(terrain.conceals)
    if generate:
        setup.generated, setup.open_terrain = True, list(terrains).index("open")
        shares = np.array([generate.terrain.get(name, 0.0) for name in terrains])
        shares[setup.open_terrain] += max(0.0, 1 - shares.sum())
        odds = np.cumsum(shares)
        setup.terrains["odds_below"][: len(odds)] = np.rint(odds / odds[-1] * TERRAIN_ODDS)


def fill_zones(setup: Any, units: Sequence[UnitInfo]) -> None:
    """B10: for each side that has no zone given, the hexes nearest to its edge."""
    places = setup.places[: setup.hex_count]
    free = np.setdiff1d(
        np.flatnonzero(setup.terrains["safe"][places["terrain"]]), setup.starts["hex"][: len(units)]
    )
    waiting = [unit.side for unit in units if unit.at is None and not unit.reserve]
    wanted = min(len(free), ZONE_CHOICE * max(waiting.count(0), waiting.count(1)))
    for side, sign in enumerate((1, -1) if wanted else ()):
        if setup.zoned[side]:
            continue
        setup.zone_count[side] = len(free)
        depth = sign * (2 * places["q"][free] + places["r"][free])
        order = np.lexsort((sign * free, depth))
        setup.zones[side, : len(free)] = free[order]
        setup.zone_size[side] = np.count_nonzero(depth <= depth[order[wanted - 1]])
