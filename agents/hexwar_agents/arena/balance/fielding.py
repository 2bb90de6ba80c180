"""A scenario with two other army lists in place of its own."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

from hexwar_agents.arena.balance.entries import named_by_mission, spelled_out
from hexwar_env.scenario import Scenario
from hexwar_env.scenario.reach import Hexes, Reach
from hexwar_env.scenario.unit_type import UnitType

Entry: TypeAlias = dict[str, Any]
START_KEYS = ("at", "facing", "arrives")


class Field:
    """A scenario's map and mission, for any lists of up to `most_units`. The units that it names stay."""

    def __init__(self, scenario: Scenario, types: Mapping[str, UnitType], most_units: int) -> None:
        self._data: dict[str, Any] = {
            **spelled_out(scenario),
            "map": scenario.map,
            "terrain": scenario.terrain,
        }
        self._types, armies = {**scenario.units, **types}, [side["units"] for side in self._data["sides"]]
        named = named_by_mission(self._data)
        gone = {entry["name"] for army in armies for entry in army} - named
        self._kept = [[_without_orders_about(gone, e) for e in army if e["name"] in named] for army in armies]
        replaced = [[entry for entry in army if entry["name"] in gone] for army in armies]
        # What each side's list is worth in the scenario as it is.
        self.points = [sum(scenario.units[entry["type"]].points for entry in army) for army in replaced]
        self._starts = [list(map(_start_of, army)) for army in replaced]
        _lengthen(scenario, self._starts, self._kept, most_units)

    def with_armies(self, *armies: Sequence[str], types: Mapping[str, UnitType] = {}) -> Scenario:
        """Each army has a type for each unit. `types` replace those that the field has."""
        sides, known = (
            [self._side(number, army) for number, army in enumerate(armies)],
            {**self._types, **types},
        )
        fielded = {entry["type"]: known[entry["type"]] for side in sides for entry in side["units"]}
        launched = [launcher.launches for unit in fielded.values() for launcher in unit.launchers.values()]
        units = fielded | {name: known[name] for name in launched}
        return Scenario.from_dict(self._data | {"units": units, "sides": sides})

    def _side(self, number: int, army: Sequence[str]) -> Entry:
        """A list that is too small to win by exits is left its other ways."""
        side, starts = self._data["sides"][number], self._starts[number]
        units = self._kept[number] + [
            {"type": name, **start} for name, start in zip(army, starts, strict=False)
        ]
        leaving = [each.get("units") for each in self._data.get("exits", ()) if each["side"] == side["name"]]
        leavers = len(units) if None in leaving else len({name for names in leaving for name in names})
        victory = [way for way in side.get("victory", ()) if way.get("exit", 0) <= leavers]
        deploy = side.get("deploy") if any("at" not in entry for entry in units) else None
        return {**side, "units": units, "victory": victory or None, "deploy": deploy}


def _without_orders_about(gone: set[str], entry: Entry) -> Entry:
    idle = not gone.isdisjoint(entry.get("orders", {}).values())
    return {key: value for key, value in entry.items() if not (idle and key == "orders")}


def _start_of(entry: Entry) -> Entry:
    return {key: entry[key] for key in START_KEYS if key in entry}


def _lengthen(scenario: Scenario, starts: list[list[Entry]], kept: list[list[Entry]], count: int) -> None:
    """Further units start like the first ones in turn: as late, and in the zone or on a hex nearby."""
    models = [list(own) or [_start_of(army[0])] for own, army in zip(starts, kept, strict=True)]
    ground = _Ground(scenario)
    for rank in range(count):
        for side in [side for side in range(2) if len(starts[side]) == rank]:
            start = models[side][rank % len(models[side])]
            if "at" in start:
                needs_hex = start.get("arrives", 1) == 1  # reinforcements may share one
            else:
                needs_hex = ground.is_full(side, sum("at" not in each for each in kept[side] + starts[side]))
            starts[side].append(start | {"at": ground.next_hex(side)} if needs_hex else start)


class _Ground:
    """Hands out the free hexes that are nearest, on foot, to where each side starts."""

    def __init__(self, scenario: Scenario) -> None:
        self._reach = reach = Reach(scenario.grid, scenario.terrain)
        self._free, self._room = reach.free(scenario.roster), dict[int, int]()
        near = np.zeros((2, len(reach.places)), bool)
        for number, side in enumerate(scenario.sides):
            if side.zone:
                near[number] = reach.zone(number, side.zone, scenario.roster, self._free)
                self._room[number] = int(near[number].sum())
        self._free &= ~near.any(axis=0)
        for unit in scenario.roster:
            if unit.at and not unit.is_reinforcement:
                near[unit.side, reach.number[unit.at]] = True
        self._outwards = [self._rings(near[side], side) for side in range(2)]

    def is_full(self, side: int, waiting: int) -> bool:
        """Whether the side has a zone, and that many units fill it."""
        return side in self._room and waiting >= self._room[side]

    def next_hex(self, side: int) -> tuple[int, int] | None:
        return next(self._outwards[side], None)

    def _rings(self, near: Hexes, side: int) -> Iterator[tuple[int, int]]:
        while (ring := self._reach.around(near) & self._reach.passable & ~near).any():
            near = near | ring
            for number in np.flatnonzero(ring)[:: -1 if side else 1]:  # alike after a half turn
                if self._free[number]:
                    self._free[number] = False
                    yield self._reach.places[number]
