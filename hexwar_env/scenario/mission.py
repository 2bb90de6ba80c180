"""Checking that a mission can be played, and spelling the names in it as their owners do (B11 to B15)."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, TypeVar

from hexwar_env.core.limits import MAX_OBJECTIVES, MAX_ZONE
from hexwar_env.files.document import KeyPath
from hexwar_env.files.problems import Problems
from hexwar_env.files.suggest import advice, match, quote
from hexwar_env.scenario.armies import Recruit, Squad, units_called
from hexwar_env.scenario.battlefield import Exit, Objective
from hexwar_env.scenario.forces import Forces
from hexwar_env.scenario.ground import Ground
from hexwar_env.scenario.mission_keys import Condition, Orders
from hexwar_env.scenario.reach import Hexes, Reach

S = TypeVar("S", Objective, Exit)


class Mission:
    """Made of parts that are each sound. Its `objectives`, `exits` and `sides` replace them."""

    def __init__(
        self,
        ground: Ground,
        forces: Forces,
        objectives: list[Objective],
        exits: list[Exit],
        rounds: int,
        problems: Problems,
    ) -> None:
        self._ground, self._forces, self._rounds, self._problems = ground, forces, rounds, problems
        self._roster = [recruit for _, recruit in forces.recruits]
        self._side_names = [side["name"] for side in forces.sides]
        self._leavers: list[set[str]] = [set(), set()]
        if (count := len(objectives) + len(exits)) > MAX_OBJECTIVES:
            problems.add(("exits",), f"with the objectives there are {count}; the limit is {MAX_OBJECTIVES}")
        self.objectives = [self._owned(each, ("objectives", n)) for n, each in enumerate(objectives)]
        self.exits = [
            self._exit(self._owned(each, ("exits", n)), ("exits", n)) for n, each in enumerate(exits)
        ]
        self.sides = [self._side(number, keys) for number, keys in enumerate(forces.sides)]
        if all(any(way.survive for way in side.get("victory", ())) for side in self.sides):
            problems.add(("sides", 1, "victory"), "both sides win by `survive`; only one side may have it")

    @cached_property
    def _reach(self) -> Reach:
        return Reach(self._ground.grid, self._ground.terrain)

    def _army(self, side: int) -> list[Recruit]:
        return [recruit for recruit in self._roster if recruit.side == side]

    def _zone(self, side: int) -> Hexes:
        zone, free = self._forces.sides[side].get("zone"), self._reach.free(self._roster)
        return self._reach.zone(side, zone, self._roster, free)

    def _find(self, typed: str, what: str, names: Iterable[str | None], path: KeyPath) -> str | None:
        choices = list(dict.fromkeys(filter(None, names)))
        if (name := match(typed, choices)) is None:
            self._problems.add(path, f"there is no {what} {quote(typed)}; {advice(typed, choices)}")
        return name

    def _units(self, words: Iterable[str], side: int, path: KeyPath) -> list[str]:
        """Each word as a type, or as the names of its units, which stay true if an entry is split."""
        army, names = self._army(side), []
        known = [word for each in army for word in (each.name, each.entry.name, each.type)]
        for place, typed in enumerate(words):
            if word := self._find(typed, f"unit of {self._side_names[side]} called", known, (*path, place)):
                called = units_called(word, army)
                names += [each.name for each in called] if called[0].entry.name == word else [word]
        return list(dict.fromkeys(names))

    def _owned(self, site: S, path: KeyPath) -> S:
        side = site.side and self._find(site.side, "side", self._side_names, (*path, "side"))
        return site.model_copy(update={"side": side}) if side and side != site.side else site

    def _exit(self, way_out: Exit, path: KeyPath) -> Exit:
        if way_out.name and any(way_out.name == each.name for each in self.objectives):
            self._problems.add((*path, "name"), "an objective has this name too; change one")
        if way_out.side not in self._side_names:
            return way_out
        side = self._side_names.index(way_out.side)
        allowed = army = self._army(side)
        if way_out.units and (words := self._units(way_out.units, side, (*path, "units"))):
            way_out = way_out.model_copy(update={"units": words})
            allowed = [recruit for word in words for recruit in units_called(word, army)]
        able = self._able_to_reach(way_out, side, allowed)
        if not able:
            fault = f"no unit that may leave here can reach {list(way_out.at)}; move the exit, or open a way"
            self._problems.add((*path, "at"), fault)
        self._leavers[side] |= able or {recruit.name for recruit in allowed}  # so that one fault is told once
        return way_out

    def _able_to_reach(self, way_out: Exit, side: int, recruits: list[Recruit]) -> set[str]:
        reach, zone, able = self._reach, self._zone(side), set()
        area = reach.within(way_out.radius, way_out.at)
        for kind in {recruit.type for recruit in recruits}:
            if any(mobility := self._forces.types[kind].mobility):
                good = reach.starts_that_reach(area, mobility)
                able |= {
                    each.name
                    for each in recruits
                    if each.type == kind and (good[reach.number[each.at]] if each.at else good[zone].any())
                }
        return able

    def _side(self, side: int, keys: dict[str, Any]) -> dict[str, Any]:
        self._check_zone(side, keys)
        spelled: dict[Orders, Orders] = {}
        for path, recruit in self._forces.recruits:
            entry = recruit.entry
            if recruit.side == side and entry.orders:
                spelled[entry.orders] = self._orders(entry.orders, recruit, (*path, "orders"))
            if (entry.arrives or 1) > self._rounds:
                fault = f"is {entry.arrives}, but the battle ends with round {self._rounds}"
                self._problems.add((*path, "arrives"), f"{fault}; bring it in sooner, or raise `rounds`")
        entries: list[Squad] = keys["units"]
        units = [e.model_copy(update={"orders": spelled[e.orders]}) if e.orders else e for e in entries]
        ways = enumerate(keys.get("victory", ()))
        victory = [self._condition(way, side, ("sides", side, "victory", number)) for number, way in ways]
        return keys | {"units": units} | ({"victory": victory} if victory else {})

    def _check_zone(self, side: int, keys: dict[str, Any]) -> None:
        waiting, path = sum(not recruit.at for recruit in self._army(side)), ("sides", side)
        if keys.get("deploy") == "player" and not waiting:
            self._problems.add((*path, "deploy"), "every unit has an `at`, so there is nothing to place")
        if "zone" not in keys:
            return
        if (at := keys["zone"].at) and (fault := self._ground.fault(at, must_be_passable=False)):
            self._problems.add((*path, "zone", "at"), fault)
        elif (room := int(self._zone(side).sum())) < max(waiting, 1):
            fault = f"has {room} free, passable hexes without an effect, and {waiting} units to place"
            self._problems.add((*path, "zone"), f"{fault}; enlarge it, or move it")
        elif room > MAX_ZONE and keys.get("deploy") == "player":
            fault = f"has {room:,} hexes; with `deploy: player` the limit is {MAX_ZONE:,}"
            self._problems.add((*path, "zone"), fault)

    def _condition(self, way: Condition, side: int, path: KeyPath) -> Condition:
        own_name = self._side_names[side]
        if way.destroy and (words := self._units(way.destroy, 1 - side, (*path, "destroy"))):
            return way.model_copy(update={"destroy": words})
        if way.exit and way.exit > (able := len(self._leavers[side])):
            fault = f"is {way.exit}, but only {able} of {own_name}'s units can leave by `exits`"
            self._problems.add((*path, "exit"), fault)
        if (way.rounds or 1) > self._rounds:
            self._problems.add((*path, "rounds"), f"is {way.rounds}, but the battle has {self._rounds}")
        if way.hold:
            earnable = [each.name for each in self.objectives if each.side in (None, own_name)]
            if name := self._find(way.hold, f"objective for {own_name} called", earnable, (*path, "hold")):
                return way.model_copy(update={"hold": name})
        return way

    def _orders(self, orders: Orders, recruit: Recruit, path: KeyPath) -> Orders:
        objectives = [each.name for each in self.objectives]
        exits = [each.name for each in self.exits]
        friends = [each.name for each in self._army(recruit.side) if each.name != recruit.name]
        enemies = [each.name for each in self._army(1 - recruit.side)]
        choices: dict[str, tuple[str, list[str | None]]] = {
            "go_to": ("objective or exit", [*objectives, *exits]),
            "guard": ("objective or friend", [*objectives, *friends]),
            "attack": ("enemy", [*enemies]),
        }
        [(key, typed)] = orders.given().items()
        if key not in choices or not (name := self._find(typed, *choices[key], (*path, key))):
            return orders
        if choices[key][1].count(name) > 1:
            self._problems.add((*path, key), f"{quote(name)} is both an objective and a unit; rename one")
        return orders.model_copy(update={key: name})
