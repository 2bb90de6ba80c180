"""A scenario in the engine's numbers and the players' words: which unit, hex and ability is which."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from hexwar_env.board.chart import Chart, UnitInfo
from hexwar_env.core.events import Names

if TYPE_CHECKING:
    from hexwar_env.scenario import Scenario
    from hexwar_env.scenario.battlefield import Terrain


class Stage:
    def __init__(
        self,
        scenario: "Scenario",
        units: Sequence[UnitInfo],
        phases: Sequence[str],
        terrain: Mapping[str, "Terrain"],
    ) -> None:
        """`terrain` is in the engine's order. A draw has all its family's."""
        self.scenario, self.units = scenario, units
        self.symbols = [kind.symbol for kind in terrain.values()]
        self.menus: dict[tuple[int, int], Any] = {}  # by head and unit; see `runtime/menus.py`
        self.chart = Chart(scenario)
        self.index = {unit.name: index for index, unit in enumerate(units)}
        self.names = Names(
            sides=[side.name for side in scenario.sides],
            phases=phases,
            units=[unit.name for unit in units],
            abilities=[unit.abilities for unit in units],
            locations=[unit.locations for unit in units],
            coordinates=self.chart.coordinates.__getitem__,
            objectives=[site.name for site in (*scenario.objectives, *scenario.exits)],
        )
