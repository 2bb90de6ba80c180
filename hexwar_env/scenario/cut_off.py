"""Warnings of units and objectives that a drawn map cuts off from the battle."""

from collections.abc import Iterator

import numpy as np

from hexwar_env.files.suggest import quote
from hexwar_env.scenario.model import Scenario
from hexwar_env.scenario.reach import Hexes, Reach
from hexwar_env.scenario.unit_type import Mobility

NO_WAY = "can reach neither an objective nor an enemy"
FIXED = Mobility(0)


def cut_off(scenario: Scenario) -> list[str]:
    """A generated map has none, as ways are opened on it (B10)."""
    return [] if scenario.map.generate else list(_Survey(scenario).warnings())


class _Survey:
    def __init__(self, scenario: Scenario) -> None:
        self._scenario, self._reach = scenario, Reach(scenario.grid, scenario.terrain)
        self._mobility = {name: unit.mobility for name, unit in scenario.units.items()}
        self._areas = [self._reach.within(each.radius, each.at) for each in scenario.objectives]
        self._placed = np.zeros((2, len(self._reach.places)), bool)
        self._waiting: tuple[list[str], list[str]] = [], []  # the types of the units that dice place
        for recruit in scenario.roster:
            if recruit.at:
                self._placed[recruit.side, self._reach.number[recruit.at]] = True
            else:
                self._waiting[recruit.side].append(recruit.type)
        self._free = self._reach.free(scenario.roster)
        self._exits = [(each.side, self._reach.within(each.radius, each.at)) for each in scenario.exits]

    def warnings(self) -> Iterator[str]:
        starts: list[dict[Mobility, Hexes]] = [{}, {}]
        for side in (0, 1):
            yield from self._units(side, starts[side])
        for objective, area in zip(self._scenario.objectives, self._areas, strict=True):
            barred = [
                side
                for side, own in enumerate(starts)
                if not any((self._reach.starts_that_reach(area, how) & at).any() for how, at in own.items())
            ]
            # A side of turrets is not meant to get anywhere.
            if len(barred) == 2 or any(how != FIXED for side in barred for how in starts[side]):
                whose = f" of {self._scenario.sides[barred[0]].name}" if len(barred) == 1 else ""
                name = f" {quote(objective.name)}" if objective.name else ""
                yield f"no unit{whose} can reach the objective{name} at {list(objective.at)}; open a way"

    def _units(self, side: int, starts: dict[Mobility, Hexes]) -> Iterator[str]:
        """Notes in `starts` where the side's units may begin."""
        enemies = self._placed[1 - side] | self._zone(1 - side, self._free)
        exits = [area for owner, area in self._exits if owner == self._scenario.sides[side].name]
        goals = np.any([self._reach.around(enemies), *self._areas, *exits], axis=0)
        recruits = [recruit for recruit in self._scenario.roster if recruit.side == side]
        good = {}
        for how in {self._mobility[recruit.type] for recruit in recruits}:
            good[how] = self._reach.starts_that_reach(goals, how) if how != FIXED else self._reach.passable
            starts[how] = np.zeros_like(goals)
        for recruit in recruits:
            if recruit.at:
                how, here = self._mobility[recruit.type], self._reach.number[recruit.at]
                starts[how][here] = True
                if not good[how][here]:
                    yield f"{recruit.name} at {list(recruit.at)} {NO_WAY}; move it, or open a way"

        zone, name = self._zone(side, self._free), self._scenario.sides[side].name
        sealed_in: dict[str, list[str]] = {}  # unit types, by what is wrong with their starts
        for kind in dict.fromkeys(self._waiting[side]):
            how = self._mobility[kind]
            sealed, elsewhere = zone & ~good[how], self._free & good[how]
            instead = self._zone(side, elsewhere) if elsewhere.any() else elsewhere
            starts[how] |= instead if instead.any() else zone
            if not instead.any():
                sealed_in.setdefault(f"every hex where {name} could start is sealed off", []).append(kind)
            elif sealed.any():
                first = list(self._reach.places[sealed.argmax()])
                fault = f"{sealed.sum()} of {name}'s {zone.sum()} starting hexes, such as {first}, "
                sealed_in.setdefault(f"{fault}{'are' if sealed.sum() > 1 else 'is'} sealed off", []).append(
                    kind
                )
        for fault, kinds in sealed_in.items():
            yield f"{fault}: from there its {', '.join(kinds)} {NO_WAY}; open a way, or place the units"

    def _zone(self, side: int, free: Hexes) -> Hexes:
        return self._reach.zone(side, self._scenario.sides[side].zone, self._scenario.roster, free)
