"""A written scenario as a `Sketch`: the plain numbers from which its `Setup` is laid out."""

from typing import Any

from numpy.typing import NDArray

from hexwar_env.board.hexes import FACES
from hexwar_env.core.limits import MAX_MAP_SIDE
from hexwar_env.core.setups import (
    ATTACK,
    CONDITIONS,
    GO_TO,
    GUARD_SITE,
    GUARD_UNIT,
    HOLD_STILL,
    NOBODY,
    OFF_MAP,
)
from hexwar_env.family import Sketch
from hexwar_env.family.canvas import face_towards
from hexwar_env.scenario import Scenario
from hexwar_env.scenario.armies import Recruit, units_called
from hexwar_env.scenario.battlefield import Exit, Objective
from hexwar_env.scenario.mission_keys import Orders, Zone

WHOLE_MAP = (0, MAX_MAP_SIDE)


def sketch_of(scenario: Scenario) -> NDArray[Any]:
    sketches = Sketch.zeros(1)
    _Sketcher(scenario, sketches[0]).draw()
    return sketches


class _Sketcher:
    def __init__(self, scenario: Scenario, sketch: Any) -> None:
        self.scenario, self.sketch = scenario, sketch
        self.sites: tuple[Objective | Exit, ...] = (*scenario.objectives, *scenario.exits)
        self.site_numbers = {site.name: index for index, site in enumerate(self.sites)}
        self.unit_numbers = {unit.name: index for index, unit in enumerate(scenario.roster)}
        self.armies = [[unit for unit in scenario.roster if unit.side == side] for side in range(2)]

    def draw(self) -> None:
        scenario, sketch = self.scenario, self.sketch
        sketch.sight = scenario.fog.sight if scenario.fog else 0
        sketch.rounds, sketch.rows, sketch.columns = (
            scenario.rounds,
            len(scenario.grid),
            len(scenario.grid[0]),
        )
        number: dict[str | None, int] = {name: index for index, name in enumerate(scenario.terrain)}
        terrain = [number.get(name, OFF_MAP) for row in scenario.grid for name in row]
        sketch.terrain[: len(terrain)] = terrain
        sketch.objective_count, sketch.unit_counts[:] = len(self.sites), list(map(len, self.armies))
        self._draw_sites()
        for side in range(2):
            self._draw_side(side)
        for unit, recruit in zip(sketch.units, scenario.roster, strict=False):
            self._draw_unit(unit, recruit)

    def _numbers(self, words: tuple[str, ...], side: int) -> list[int]:
        return sorted(
            {self.unit_numbers[u.name] for word in words for u in units_called(word, self.armies[side])}
        )

    def _draw_sites(self) -> None:
        owners = [None, *(side.name for side in self.scenario.sides)]
        for index, site in enumerate(self.sites):
            owner, is_exit = owners.index(site.side), isinstance(site, Exit)
            self.sketch.objectives[index] = *site.at, site.radius, site.points, owner, is_exit
            if isinstance(site, Exit):
                words = site.units or tuple(unit.name for unit in self.armies[owner - 1])
                self.sketch.units["exits"][self._numbers(words, owner - 1)] |= 1 << index

    def _draw_side(self, side: int) -> None:
        written, sketched = self.scenario.sides[side], self.sketch.sides[side]
        sketched.by_player, sketched.condition_count = written.deploy == "player", len(written.victory or ())
        for number, way in enumerate(written.victory or ()):
            hunted = self._numbers(way.destroy or (), 1 - side)
            self.sketch.units["hunted"][hunted] |= 1 << number
            amount = len(hunted) or way.exit or way.score or way.rounds or 1
            objective = self.site_numbers[way.hold] if way.hold else NOBODY
            sketched.victory[number] = CONDITIONS.index(way.kind), amount, objective
        if zone := written.zone:
            sketched.zoned, sketched.columns, sketched.rows = (
                True,
                zone.columns or WHOLE_MAP,
                zone.rows or WHOLE_MAP,
            )
            sketched.column, sketched.row = zone.at or (0, 0)
            sketched.radius = (zone.radius or 0) if zone.at else 2 * MAX_MAP_SIDE

    def _draw_unit(self, unit: Any, recruit: Recruit) -> None:
        entry, types = recruit.entry, self.scenario.units
        unit.type, (unit.column, unit.row) = list(types).index(recruit.type), recruit.at or (NOBODY, NOBODY)
        unit.facing = FACES.index(recruit.facing) if recruit.facing else self._usual_facing(recruit)
        unit.health_lost, unit.arrives = types[recruit.type].health_lost(entry), entry.arrives or 0
        if entry.orders:
            unit.order, unit.order_target = self._order(entry.orders, recruit.side)

    def _order(self, orders: Orders, side: int) -> tuple[int, int]:
        if orders.go_to:
            return GO_TO, self.site_numbers[orders.go_to]
        if orders.attack:
            return ATTACK, self.unit_numbers[orders.attack]
        if any(friend.name == orders.guard for friend in self.armies[side]):
            return GUARD_UNIT, self.unit_numbers[str(orders.guard)]
        return (GUARD_SITE, self.site_numbers[orders.guard]) if orders.guard else (HOLD_STILL, 0)

    def _usual_facing(self, recruit: Recruit) -> int:
        """B10, B15: away from its side's edge; or with a `zone`, towards the centre of the map."""
        centre = self.sketch.columns // 2, self.sketch.rows // 2
        zone = self.scenario.sides[recruit.side].zone
        start = zone and (recruit.at or self._middle(zone))
        return face_towards(*start, *centre) if start and start != centre else 3 * recruit.side

    def _middle(self, zone: Zone) -> tuple[int, int]:
        spans = (zone.columns or WHOLE_MAP, self.sketch.columns), (zone.rows or WHOLE_MAP, self.sketch.rows)
        column, row = ((first + min(last, size - 1) + 1) // 2 for (first, last), size in spans)
        return zone.at or (column, row)
