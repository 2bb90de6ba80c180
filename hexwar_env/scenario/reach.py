"""Where a unit could ever get to on a drawn map, given time and nobody in its way."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexwar_env.core.limits import ZONE_CHOICE
from hexwar_env.scenario.armies import Recruit
from hexwar_env.scenario.battlefield import Grid, Terrain
from hexwar_env.scenario.mission_keys import Zone
from hexwar_env.scenario.unit_type import Mobility

Hexes = NDArray[np.bool_]  # a set of hexes: a flag for each one on the map, row by row


class Reach:
    def __init__(self, grid: Grid, terrains: Mapping[str, Terrain]) -> None:
        places = [(c, r) for r, names in enumerate(grid) for c, name in enumerate(names) if name]
        self.places, self.number = places, {place: index for index, place in enumerate(places)}
        terrain = [terrains[str(grid[row][column])] for column, row in places]
        self._cost = np.array([np.inf if each.impassable else each.cost for each in terrain])
        self.passable: Hexes = self._cost < np.inf
        self.safe: Hexes = np.array([each.safe_to_deploy for each in terrain])
        self._columns, self._down = np.array(places).T
        self.across = 2 * self._columns + self._down % 2  # in half hexes, from the west
        pairs = [
            (index, self.number[beside])
            for index, (column, row) in enumerate(places)
            for beside in ((column + 1, row), (column - 1 + row % 2, row + 1), (column + row % 2, row + 1))
            if beside in self.number
        ]
        self._here, self._there = np.array(pairs, int).reshape(-1, 2).T
        self._regions: dict[Mobility, NDArray[np.int32]] = {}

    def within(self, radius: int, at: tuple[int, int]) -> Hexes:
        across, down = abs(self.across - 2 * at[0] - at[1] % 2), abs(self._down - at[1])
        near: Hexes = np.maximum(down, (across + down) // 2) <= radius
        return near

    def free(self, recruits: Sequence[Recruit]) -> Hexes:
        """The hexes that are left for the units that have no `at` (B10)."""
        free = self.safe.copy()
        free[[self.number[recruit.at] for recruit in recruits if recruit.at]] = False
        return free

    def zone(self, side: int, zone: Zone | None, recruits: Sequence[Recruit], free: Hexes) -> Hexes:
        """Those of `free` that are in the side's `zone` (B15), or else nearest to its edge (B10)."""
        if zone and zone.at:
            return free & self.within(zone.radius or 0, zone.at)
        if zone:
            for ends, numbers in ((zone.columns, self._columns), (zone.rows, self._down)):
                free = free & (ends[0] <= numbers) & (numbers <= ends[1]) if ends else free
            return free
        waiting = np.bincount([recruit.side for recruit in recruits if not recruit.at], minlength=2)
        if not waiting[side]:
            return np.zeros_like(free)
        depth = -self.across if side else self.across
        nearest: Hexes = free & (depth <= np.sort(depth[free])[: ZONE_CHOICE * waiting.max()][-1])
        return nearest

    def around(self, hexes: Hexes) -> Hexes:
        """These and their neighbours."""
        grown = hexes.copy()
        grown[self._here[hexes[self._there]]] = grown[self._there[hexes[self._here]]] = True
        return grown

    def starts_that_reach(self, goals: Hexes, mobility: Mobility) -> Hexes:
        """A unit can walk out of a hex that it could not afford to enter."""
        if mobility.flying:
            return self._joined(goals & self.passable, mobility)
        return goals | self.around(self._joined(goals & (self._cost <= mobility.on_foot), mobility))

    def _joined(self, hexes: Hexes, mobility: Mobility) -> Hexes:
        from scipy.sparse.csgraph import connected_components, dijkstra

        if mobility not in self._regions:
            links = np.maximum(self._cost[self._here], self._cost[self._there]) <= mobility.on_foot
            if mobility.flying:  # a step is on a hop if the landing places on either side are near enough
                landings = np.flatnonzero(self.passable)
                away = dijkstra(self._graph(slice(None)), directed=False, indices=landings, min_only=True)
                links = away[self._here] + 1 + away[self._there] <= mobility.flying
            self._regions[mobility] = connected_components(self._graph(links), directed=False)[1]
        regions = self._regions[mobility]
        return np.isin(regions, regions[hexes])

    def _graph(self, links: Hexes | slice) -> Any:
        from scipy.sparse import csr_array

        here, there = self._here[links], self._there[links]
        return csr_array((np.ones(len(here)), (here, there)), shape=(len(self.places),) * 2)
