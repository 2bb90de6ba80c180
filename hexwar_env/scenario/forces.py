"""Joining the army lists to their unit types, and checking that the armies can take the field."""

from pathlib import Path
from typing import Any

from hexwar_env.core.limits import MAX_UNITS
from hexwar_env.errors import InputError
from hexwar_env.files.document import KeyPath, Place, lookup
from hexwar_env.files.model import Model, plain, validated
from hexwar_env.files.overrides import Override, apply_override
from hexwar_env.files.problems import Problems
from hexwar_env.files.suggest import quote
from hexwar_env.scenario.armies import STATE_KEYS, Recruit, Side, Squad, muster
from hexwar_env.scenario.ground import Ground
from hexwar_env.scenario.library import Catalogue
from hexwar_env.scenario.markers import Markers
from hexwar_env.scenario.unit_type import UnitType


class Forces:
    """The sides and the unit types in play. Squads are judged one by one, so that no fault hides another."""

    def __init__(
        self,
        written: Any,
        catalogue: Catalogue[UnitType],
        markers: Markers,
        problems: Problems,
        file: Path | None,
    ) -> None:
        """`file` is the scenario's, beside which the tactics that it names lie."""
        self._file = file
        self._catalogue, self._markers, self._problems = catalogue, markers, problems
        self.recruits: list[tuple[KeyPath, Recruit]] = []
        self.types: dict[str, UnitType] = {}
        self.sides: list[dict[str, Any]] = []
        for name in catalogue.own:
            with_missiles(name, catalogue, problems)
        if not isinstance(written, list | tuple) or len(written) != 2:
            found = f"{len(written)}" if isinstance(written, list | tuple) else quote(written)
            problems.add(("sides",), f"expected a list of exactly 2 sides, found {found}")
            return
        for index, side in enumerate(written):
            self._read_side(index, plain(side) if isinstance(side, Model) else side)
        self._check_names()

    def _read_side(self, index: int, written: Any) -> None:
        side = validated(Side.model_validate, written, ("sides", index), self._problems)
        name = side.name if side else f"side {index}"
        if self.sides and self.sides[0]["name"] == name:
            self._problems.add(("sides", index, "name"), "both sides have this name; change one")
            name += " again"
        entries = side.units if side else lookup(written, "units")
        squads: dict[KeyPath, Squad] = {}
        for number, entry in enumerate(entries[:MAX_UNITS] if isinstance(entries, list | tuple) else ()):
            path: KeyPath = ("sides", index, "units", number)
            if squad := validated(Squad.model_validate, entry, path, self._problems):
                squads[path] = self._cast(self._enlist(squad, path), path)
        mustered = list(muster(index, name, squads.values()))
        marked = any(recruit.name in self._markers for recruits in mustered for recruit in recruits)
        units: list[Squad] = []
        for (path, squad), recruits in zip(squads.items(), mustered, strict=True):
            placed = [self._placed(recruit, path) for recruit in recruits]
            self.recruits += [(path, recruit) for recruit in placed]
            if marked and len(self.recruits) <= MAX_UNITS:  # only a single unit can have an `at`
                units += [
                    squad.model_copy(update={"count": 1, "name": squad.name and each.name, "at": each.at})
                    for each in placed
                ]
            else:
                units.append(squad)
        self.sides.append((side.given() if side else {}) | {"name": name, "units": units})

    def _placed(self, recruit: Recruit, path: KeyPath) -> Recruit:
        at = self._markers.claim(recruit.name, recruit.at is not None, path, must_be_passable=True)
        return recruit._replace(at=at) if at else recruit

    def _enlist(self, squad: Squad, path: KeyPath) -> Squad:
        name = self._catalogue.find(squad.type, (*path, "type"))
        if name is None or (unit := self._catalogue.get(name)) is None:
            return squad
        if name not in self.types:
            self.types |= with_missiles(name, self._catalogue, self._problems)
        if unit.is_launched:
            self._problems.add(
                (*path, "type"), f"{name} is a {unit.kind}: only `launches` brings one into play"
            )
        if squad.facing and not unit.HAS_FACING:
            self._problems.add((*path, "facing"), "units of this ruleset have no facing; remove it")
        for key in STATE_KEYS:
            if getattr(squad, key) is not None and key not in unit.STATE_KEYS:
                others = ", ".join(unit.STATE_KEYS) or "nothing of the kind"
                self._problems.add((*path, key), f"units of this ruleset have no {key}; they have {others}")
        self._problems.extend(unit.check_state(squad), under=path)
        return squad if name == squad.type else squad.model_copy(update={"type": name})

    def _cast(self, squad: Squad, path: KeyPath) -> Squad:
        if squad.tactic is None:
            return squad
        from hexwar_env.tactics.characters import read_character  # late, since tactics are built on scenarios

        try:
            tactic = read_character(squad.tactic, self._catalogue.ruleset, self._file)
        except InputError as error:
            self._problems.add((*path, "tactic"), str(error))
            return squad
        return squad.model_copy(update={"tactic": tactic})

    def _launchers(self, recruit: Recruit) -> list[str]:
        return list(self.types[recruit.type].launchers) if recruit.type in self.types else []

    def _check_names(self) -> None:
        total = len(self.recruits)
        if total <= MAX_UNITS:
            total += sum(len(self._launchers(recruit)) for _, recruit in self.recruits)
        if total > MAX_UNITS:
            message = f"{total} units, counting a missile for each launcher; the limit is {MAX_UNITS}"
            self._problems.add(("sides",), message)
            return
        owners: dict[str, str] = {}
        for path, recruit in self.recruits:
            launched = {
                f"{recruit.name}-{a}": f"what {recruit.name} launches" for a in self._launchers(recruit)
            }
            for name, owner in {recruit.name: "another unit", **launched}.items():
                if name in owners:
                    self._problems.add((*path, "name"), f"{name!r} is also the name of {owners[name]}")
                owners[name] = owner

    def check_deployment(self, ground: Ground) -> None:
        """B4 and B10."""
        taken: dict[tuple[int, int], str] = {}
        for path, recruit in self.recruits:
            if recruit.at is None:
                continue
            if fault := ground.fault(recruit.at, must_be_passable=True):
                self._problems.add((*path, "at"), fault)
            elif recruit.is_reinforcement:
                continue
            elif recruit.at in taken:
                message = f"{taken[recruit.at]} already stands on {list(recruit.at)}; a hex holds one unit"
                self._problems.add((*path, "at"), message)
            taken.setdefault(recruit.at, recruit.name)
        waiting = sum(recruit.at is None or recruit.is_reinforcement for _, recruit in self.recruits)
        if waiting > (room := ground.room(set(taken))):
            self._problems.add(
                ("map",),
                f"no room to deploy: {waiting} units need a free, passable hex without an effect, and there "
                f"are {room}; enlarge or clear the map, or field fewer units",
            )


def with_missiles(owner: str, catalogue: Catalogue[UnitType], problems: Problems) -> dict[str, UnitType]:
    """A unit type and those that it launches, which must exist and be made for launching (M22)."""
    if (unit := catalogue.get(owner)) is None:
        return {}
    launched = {}
    for typed, key in unit.launchers.values():
        path = ("units", owner, *key)
        name = catalogue.find(typed, path)
        if name is None or (missile := catalogue.get(name)) is None:
            continue
        launched[name] = missile
        if not missile.is_launched:
            problems.add(path, f"{name} is a {missile.kind}, which cannot be launched")
        if name != typed:
            respelled = Override(tuple(map(str, key)), name, Place(owner))
            unit = unit.model_validate(apply_override(unit.to_dict(), respelled))
    return {owner: unit} | launched
