"""Turns a scenario's map, terrain, objectives and armies into the tables of a `Setup`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, cast

import numpy as np

from hexwar_env.board.battlefield import TERRAIN_ODDS
from hexwar_env.board.hexes import FACES, axial, length, spiral
from hexwar_env.board.sight import fill_lines
from hexwar_env.core.events import Position
from hexwar_env.core.limits import ZONE_CHOICE
from hexwar_env.core.tables import NOBODY, OFF_MAP

if TYPE_CHECKING:
    from hexwar_env.scenario import Scenario


class Slot(NamedTuple):
    """A unit that is, or may come, in play. The first side's slots come first."""

    name: str
    type: str
    side: int
    health: int
    abilities: Sequence[str]
    locations: Sequence[str] = ()
    at: Position | None = None
    facing: str | None = None
    reserve: bool = False


class Chart:
    """Numbers a map's hexes row by row, inside a border, so that a neighbour is a fixed shift away."""

    def __init__(self, scenario: "Scenario") -> None:
        self.rows, self.columns = len(scenario.grid), len(scenario.grid[0])
        self.stride = self.columns + 2
        self.origin = self.stride + 1
        self.hex_count = self.hex((self.columns + 1, self.rows))
        row, column = cast(Any, np.indices((self.rows, self.columns)))
        self.grid = cast(Any, self.hex((column, row)))  # the hex at [row, column]
        self.positions: dict[int, Position] = dict(
            zip(
                self.grid.ravel().tolist(),
                zip(column.ravel().tolist(), row.ravel().tolist(), strict=True),
                strict=True,
            )
        )

    def hex(self, position: Position) -> int:
        q, r = axial(*position)
        return r * self.stride + q + self.origin


def fill_board(setup: Any, scenario: "Scenario", slots: Sequence[Slot], ranges: int, moves: int) -> None:
    """`ranges` and `moves` are the longest of any unit."""
    chart = Chart(scenario)
    setup.rounds, setup.rows, setup.columns = scenario.rounds, chart.rows, chart.columns
    setup.stride, setup.origin, setup.hex_count = chart.stride, chart.origin, chart.hex_count
    _fill_terrain(setup, scenario)
    _fill_places(setup, scenario, chart)
    _fill_posts(setup, scenario, slots, chart)
    _fill_zones(setup, slots)
    fill_lines(setup, max(ranges, 1), moves)
    _fill_steps(setup)


def _fill_terrain(setup: Any, scenario: "Scenario") -> None:
    setup.terrain_count = len(scenario.terrain)
    for row, terrain in zip(setup.terrains, scenario.terrain.values(), strict=False):
        row.cost = 0 if terrain.impassable else terrain.cost
        row.cover, row.blocks_sight, row.safe = terrain.cover, terrain.blocks_sight, terrain.safe_to_deploy
    if generate := scenario.map.generate:
        setup.generated, setup.open_terrain = True, list(scenario.terrain).index("open")
        shares = np.array([generate.terrain.get(name, 0.0) for name in scenario.terrain])
        shares[setup.open_terrain] += max(0.0, 1 - shares.sum())
        odds = np.cumsum(shares)
        setup.terrains["odds_below"][: len(odds)] = np.rint(odds / odds[-1] * TERRAIN_ODDS)


def _fill_places(setup: Any, scenario: "Scenario", chart: Chart) -> None:
    places = setup.places[: chart.hex_count]
    number: dict[str | None, int] = {name: index for index, name in enumerate(scenario.terrain)}
    row, column = cast(Any, np.indices(chart.grid.shape))
    q, r = cast(Any, axial(column, row))
    terrain = np.array([[number.get(name, OFF_MAP) for name in names] for names in scenario.grid])
    places["terrain"], places["r"] = OFF_MAP, -1
    places["q"][chart.grid], places["r"][chart.grid], places["terrain"][chart.grid] = q, r, terrain

    across, down = (2 * q + r)[terrain != OFF_MAP], r[terrain != OFF_MAP]
    pivot_r = down.min() + down.max()
    pivot_q = (across.min() + across.max() - pivot_r) // 2
    setup.pivot = pivot_r * chart.stride + pivot_q + 2 * chart.origin
    setup.pivot_q, setup.pivot_r = pivot_q, pivot_r

    setup.objective_count = len(scenario.objectives)
    setup.objective_points = sum(objective.points for objective in scenario.objectives)
    for index, objective in enumerate(scenario.objectives):
        setup.objectives[index] = chart.hex(objective.at), objective.radius, objective.points
        centre_q, centre_r = axial(*objective.at)
        covered = chart.grid[length(q - centre_q, r - centre_r) <= objective.radius]
        places["objectives"][covered] |= np.int32(1) << index
        setup.contested[covered] = 1


def _fill_posts(setup: Any, scenario: "Scenario", slots: Sequence[Slot], chart: Chart) -> None:
    designs = list(scenario.units)
    setup.unit_count = len(slots)
    setup.first_unit[1:] = sum(slot.side == 0 for slot in slots), len(slots)
    for post, slot in zip(setup.posts, slots, strict=False):
        post.design, post.health, post.reserve = designs.index(slot.type), slot.health, slot.reserve
        post.hex = NOBODY if slot.at is None else chart.hex(slot.at)
        post.facing = FACES.index(slot.facing or ("E", "W")[slot.side])
        if not slot.reserve:
            post.points = scenario.units[slot.type].points
            setup.full_health[slot.side] += slot.health
    points = int(setup.posts["points"][: len(slots)].sum())
    setup.mean_points = max(1, points / sum(not slot.reserve for slot in slots))
    setup.stakes = max(1, points // 2 + scenario.rounds * int(setup.objective_points))


def _fill_zones(setup: Any, slots: Sequence[Slot]) -> None:
    places = setup.places[: setup.hex_count]
    free = np.setdiff1d(
        np.flatnonzero(setup.terrains["safe"][places["terrain"]]), setup.posts["hex"][: len(slots)]
    )
    waiting = [slot.side for slot in slots if slot.at is None and not slot.reserve]
    wanted = min(len(free), ZONE_CHOICE * max(waiting.count(0), waiting.count(1)))
    setup.zone_count = len(free)
    for side, sign in enumerate((1, -1) if wanted else ()):
        depth = sign * (2 * places["q"][free] + places["r"][free])
        order = np.lexsort((sign * free, depth))
        setup.zones[side, : len(free)] = free[order]
        setup.zone_size[side] = np.count_nonzero(depth <= depth[order[wanted - 1]])


def _fill_steps(setup: Any) -> None:
    dq, dr = spiral().T
    steps = setup.steps
    steps["dq"], steps["dr"], steps["hex_shift"] = dq, dr, dq + dr * setup.stride
