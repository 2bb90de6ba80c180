"""The map as planes, for convolutional networks."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexwar_env.batch import Batch, Indices
from hexwar_env.core.tables import OFF_MAP
from hexwar_env.tables import Tables

PLANES = {
    "on_map": "1 for a hex of the map",
    "cost": "the cost to enter ÷ 4; 0 where impassable",
    "cover": "the cover, scaled as for an option",
    "blocks_sight": "1 if it blocks sight",
    "effect": "1 if its terrain has an effect",
    "objective": "1 within an objective's radius",
    "own": "the share of health left of an own unit there",
    "enemy": "the same for an enemy",
    "acting": "1 under the unit that decides",
}


class Planes:
    """Planes are (rows, q) in axial coordinates, so that every hex has its neighbours at the same offsets."""

    def __init__(self, tables: Tables, shape: tuple[int, ...] | None = None) -> None:
        grids = [self._grid(setup) for setup in tables.setups]
        rows, columns = shape[1:] if shape else np.max([grid.shape for grid in grids], axis=0).tolist()
        self.shape = (len(PLANES), rows, columns)
        self.fits = all(grid.shape[0] <= rows and grid.shape[1] <= columns for grid in grids)
        self._hexes = np.zeros((len(grids), 2, rows, columns), np.int64)  # hex 0 is off every map
        for views, grid in zip(self._hexes, grids if self.fits else [], strict=False):
            views[:, : grid.shape[0], : grid.shape[1]] = grid, grid[::-1, ::-1]
        terrains = tables.setups["terrains"]
        on_map = np.broadcast_to(np.arange(OFF_MAP + 1) != OFF_MAP, terrains.shape)
        cover = terrains["cover"] * tables.setups["per_cover"][:, None]
        effect = (terrains["cost"] > 0) & ~terrains["safe"]
        self._terrains = np.stack(
            [on_map, terrains["cost"] / 4, cover, terrains["blocks_sight"], effect], axis=-1
        )
        self._objectives = tables.setups["places"]["objectives"]

    @staticmethod
    def _grid(setup: Any) -> NDArray[np.int64]:
        places = setup.places[: setup.hex_count]
        hexes = np.flatnonzero(places["terrain"] != OFF_MAP)
        q, r = (places[axis][hexes] - places[axis][hexes].min() for axis in "qr")
        grid = np.zeros((r.max() + 1, q.max() + 1), np.int64)
        grid[r, q] = hexes
        return grid

    def draw(self, batch: Batch, battles: Indices) -> NDArray[np.float32]:
        scenario, side = batch.seats["scenario"][battles], batch.states["side"][battles]
        hexes, row = self._hexes[scenario, side], np.arange(len(battles))[:, None, None]
        terrain = batch.hexes["terrain"][battles[:, None, None], hexes]
        planes = np.empty((len(battles), *self.shape), np.float32)
        planes[:, :5] = np.moveaxis(self._terrains[scenario[:, None, None], terrain], -1, 1)
        planes[:, 5] = self._objectives[scenario[:, None, None], hexes] != 0

        in_scenario = np.arange(batch.units.shape[1]) < batch.tables.setups["unit_count"][scenario, None]
        rows, units = np.nonzero(batch.units["alive"][battles] & in_scenario)
        where, owner, health, full = (
            batch.units[name][battles[rows], units] for name in ("hex", "side", "health", "full_health")
        )
        standing = np.zeros((3, len(battles), batch.hexes.shape[1]), np.float32)
        np.maximum.at(standing, (1 * (owner != side[rows]), rows, where), health / full)
        acting = units == batch.states["actor"][battles[rows]]
        standing[2, rows[acting], where[acting]] = 1
        planes[:, 6:] = standing[:, row, hexes].swapaxes(0, 1)
        return planes
