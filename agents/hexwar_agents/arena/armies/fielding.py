"""A scenario with two other army lists in place of its own."""

from collections.abc import Mapping
from itertools import zip_longest
from typing import Any

import numpy as np

from hexwar_agents.arena.armies.shopping import Army
from hexwar_env.scenario import Scenario
from hexwar_env.scenario.armies import Recruit
from hexwar_env.scenario.reach import Reach
from hexwar_env.scenario.unit_type import UnitType


class Field:
    """The map, objectives and rounds of a scenario, for any lists of up to `most_units`."""

    def __init__(self, scenario: Scenario, types: Mapping[str, UnitType], most_units: int) -> None:
        self._data: dict[str, Any] = {**scenario.to_dict(), "map": scenario.map, "terrain": scenario.terrain}
        self._types = {**scenario.units, **types}
        self._starts = _starts(scenario, list(scenario.roster), most_units)

    def with_armies(self, *armies: Army) -> Scenario:
        sides = []
        for side, army, starts in zip(self._data["sides"], armies, self._starts, strict=True):
            placed = zip_longest(army.names, starts[: len(army.names)], fillvalue={})
            sides.append(side | {"units": [{"type": name, **start} for name, start in placed]})
        fielded = {squad["type"]: self._types[squad["type"]] for side in sides for squad in side["units"]}
        launched = [launcher.launches for unit in fielded.values() for launcher in unit.launchers.values()]
        units = fielded | {name: self._types[name] for name in launched}
        return Scenario.from_dict(self._data | {"units": units, "sides": sides})


def _starts(scenario: Scenario, replaced: list[Recruit], count: int) -> list[list[dict[str, Any]]]:
    """For each side, the hexes of the units that it had, and then the nearest free ones on foot.

    There are none for a side whose units the dice placed.
    """
    placed = [[unit for unit in replaced if unit.side == side and unit.at] for side in (0, 1)]
    starts = [[{"at": unit.at, "facing": unit.facing} for unit in units] for units in placed]
    if not any(placed):
        return starts
    reach = Reach(scenario)
    free, near = reach.safe.copy(), np.zeros((2, len(reach.places)), bool)
    free[[reach.number[unit.at] for unit in scenario.roster if unit.at]] = False
    for side, units in enumerate(placed):
        near[side, [reach.number[unit.at] for unit in units if unit.at]] = True
    for _ in range(count):
        for side in [side for side in (0, 1) if 0 < len(starts[side]) < count]:
            near[side] = reach.around(near[side]) & reach.passable
            ring = np.flatnonzero(near[side] & free)[:: -1 if side else 1]  # alike after a half turn
            starts[side] += [starts[side][0] | {"at": reach.places[number]} for number in ring]
            free[ring] = False
    return starts
