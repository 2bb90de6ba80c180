"""The map as planes, for convolutional networks."""

from collections.abc import Sequence
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from hexwar_env.board.hexes import axial
from hexwar_env.core.setups import NOBODY, OFF_MAP
from hexwar_env.errors import InputError
from hexwar_env.family import Family
from hexwar_env.runtime.batch import Batch, Indices
from hexwar_env.runtime.tables import ScenarioOrFamily
from hexwar_env.runtime.unpickling import OwnsItsArrays

PLANES = {
    "on_map": "1 for a hex of the map",
    "cost": "the cost to enter ÷ 4; 0 where impassable",
    "cover": "the cover, scaled as for an option",
    "blocks_sight": "1 if it blocks sight",
    "effect": "1 if its terrain has an effect",
    "objective": "1 within an objective's radius",
    "own": "the share of health left of an own unit there",
    "enemy": "the same for an enemy that is seen",
    "acting": "1 under the unit that decides",
}


def _extent(scenario: ScenarioOrFamily) -> tuple[int, int]:
    """The rows and the values of q that its map spans, at most."""
    if isinstance(scenario, Family):
        return scenario.most_rows, scenario.most_columns + (scenario.most_rows - 1) // 2
    row, column = cast(Any, np.array(scenario.grid, object).nonzero())
    q, r = axial(column, row)
    return int(np.ptp(r)) + 1, int(np.ptp(q)) + 1


class Planes(OwnsItsArrays):
    """Planes are (rows, q) in axial coordinates, so that every hex has its neighbours at the same offsets."""

    def __init__(self, scenarios: Sequence[ScenarioOrFamily], shape: tuple[int, ...] | None = None) -> None:
        needed = np.max(list(map(_extent, scenarios)), axis=0)
        self.shape = shape or (len(PLANES), *needed.tolist())
        if (needed > self.shape[1:]).any():
            raise InputError("a new scenario's map is larger than the `board` planes; list it from the start")
        self._make_room(0)

    def _make_room(self, size: int) -> None:
        """For what each battle's setup gives."""
        self._scenarios = np.full((size, 2), NOBODY)  # its number and draw
        self._hexes = np.zeros((size, 2, *self.shape[1:]), np.int16)  # by side; hex 0 is off every map
        self._terrains = np.zeros((size, OFF_MAP + 1, 5), np.float32)
        self._objectives = np.zeros(self._hexes.shape, bool)

    def _take_up(self, battle: int, setup: Any) -> None:
        places, terrains = setup.places[: setup.hex_count], setup.terrains
        hexes = np.flatnonzero(places["terrain"] != OFF_MAP)
        q, r = (places[axis][hexes] - places[axis][hexes].min() for axis in "qr")
        views = self._hexes[battle]
        views[:] = 0
        views[0, r, q] = views[1, r.max() - r, q.max() - q] = hexes
        self._objectives[battle] = places["objectives"][views] != 0
        on_map, cover = np.arange(OFF_MAP + 1) != OFF_MAP, terrains["cover"] * setup.per_cover
        effect = (terrains["cost"] > 0) & ~terrains["safe"]
        self._terrains[battle].T[:] = on_map, terrains["cost"] / 4, cover, terrains["blocks_sight"], effect

    def draw(self, batch: Batch, battles: Indices, whole: bool = False) -> NDArray[np.float32]:
        """Unseen enemies are left out, unless the `whole` truth is wanted."""
        if len(self._scenarios) != batch.size:
            self._make_room(batch.size)
        origins, blocks = batch.blocks.origins, batch.blocks
        scenarios = np.column_stack([origins["scenario"], origins["draw"] * origins["drawn"]])[battles]
        for battle in battles[(scenarios != self._scenarios[battles]).any(axis=1)].tolist():
            self._take_up(battle, batch.game(battle).setup)
        self._scenarios[battles] = scenarios

        side, row = blocks.states["side"][battles], np.arange(len(battles))[:, None, None]
        hexes = self._hexes[battles, side].astype(np.int64)
        terrain = blocks.hexes["terrain"][battles[:, None, None], hexes]
        planes = np.empty((len(battles), *self.shape), np.float32)
        planes[:, :5] = np.moveaxis(self._terrains[battles[:, None, None], terrain], -1, 1)
        planes[:, 5] = self._objectives[battles, side]

        veiled = (
            blocks.units["unseen"][battles] & (blocks.units["side"][battles] != side[:, None]) & (not whole)
        )
        rows, units = np.nonzero(batch.units.alive[battles] & ~veiled)
        where, owner, health, full = (
            blocks.units[name][battles[rows], units] for name in ("hex", "side", "health", "full_health")
        )
        standing = np.zeros((3, len(battles), blocks.hexes.shape[1]), np.float32)
        np.maximum.at(standing, (1 * (owner != side[rows]), rows, where), health / full)
        acting = units == blocks.states["actor"][battles[rows]]
        standing[2, rows[acting], where[acting]] = 1
        planes[:, 6:] = standing[:, row, hexes].swapaxes(0, 1)
        return planes
