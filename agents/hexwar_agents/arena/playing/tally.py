"""How each player fought, counted from the engine's log. It goes by the events there are, not by game."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from types import SimpleNamespace
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hexwar_env.core.events import EVENTS, FIRST_DETAIL, Names
from hexwar_env.core.game import DRAW
from hexwar_env.core.setups import NOBODY, REASONS
from hexwar_env.runtime.batch import Batch

Tally: TypeAlias = dict[str, Counter[str]]  # measure -> what it is about -> total

IDLE_EVENTS = ("ability_lost", "shot_wasted")  # they name an ability that was not used


def total(tallies: Iterable[Tally]) -> Tally:
    """Their sum, in which a measure that nobody has is empty."""
    summed: Tally = defaultdict(Counter)
    for tally in tallies:
        for measure, counts in tally.items():
            summed[measure].update(counts)
    return summed


def tally(batch: Batch, seats: NDArray[np.int64]) -> tuple[Tally, ...]:
    """Each player's totals over a recorded batch, in which the first player took the sides `seats`.

    Forfeited games are left out, as they show nothing of how anyone fights.
    """
    sheet = _Sheet(batch, seats)
    sheet.count_abilities()
    sheet.count_attacks()
    sheet.count_units()
    sheet.count_objectives()
    sheet.count_wins(batch.winners, batch.reasons)
    return tuple({"games": Counter(all=int(sheet.finished.sum())), **counts} for counts in sheet.tallies)


class _Sheet:
    def __init__(self, batch: Batch, seats: NDArray[np.int64]) -> None:
        self.units, self.seats = batch.units, seats
        self.types = self.units.types
        ruleset, types = batch.tables.ruleset, batch.tables.scenarios[0].units
        _, abilities, locations = zip(*map(ruleset.parts, types.values()), strict=True)
        # Types stand for units, since those of a family differ from battle to battle.
        self.names = Names((), ruleset.phases, list(types), abilities, locations, lambda where: (0, 0))
        self.tallies = (total(()), total(()))
        self.finished, log = batch.over, batch.take_log()
        codes = np.where(self.finished[log[:, 0]], log[:, 1], NOBODY)
        self.events = {}
        for code in np.unique(codes).tolist():
            if kind := EVENTS.get(code):
                rows = log[codes == code].astype(np.int64)
                details = dict(zip(kind.details, rows[:, FIRST_DETAIL:].T, strict=False))
                self.events[kind.event] = SimpleNamespace(kind=kind, battle=rows[:, 0], **details)

    def add(self, measure: str, players: Any, about: Any, amounts: Any, names: Any) -> None:
        sums = np.bincount(2 * about + players, np.broadcast_to(amounts, about.shape))
        for index in np.flatnonzero(sums).tolist():
            self.tallies[index % 2][measure][str(names[index // 2])] += int(sums[index])

    def player_of(self, event: SimpleNamespace) -> Any:
        return self.units.sides[event.battle, event.unit] ^ self.seats[event.battle]

    def add_by_ability(self, measure: str, event: SimpleNamespace, amounts: Any) -> None:
        detail = "weapon" if "weapon" in event.kind.details else "ability"
        types, abilities = self.types[event.battle, event.unit].astype(np.int64), getattr(event, detail)
        _, rows, about = np.unique((types << 32) + abilities, return_index=True, return_inverse=True)
        names = [
            f"{self.names.units[unit]} {self.word(event, detail, unit, ability)}"
            for unit, ability in zip(types[rows].tolist(), abilities[rows].tolist(), strict=True)
        ]
        self.add(measure, self.player_of(event), about, amounts, names)

    def word(self, event: SimpleNamespace, detail: str, unit: int, value: int) -> str:
        return str(event.kind.readers[event.kind.details.index(detail)](self.names, unit, value))

    def count_abilities(self) -> None:
        for name, event in self.events.items():
            if {"weapon", "ability"} & vars(event).keys() and name not in IDLE_EVENTS:
                self.add_by_ability("uses", event, 1)
            elif "unit" in event.kind.details:
                deeds = [f"{unit} {name}" for unit in self.names.units]
                self.add("deeds", self.player_of(event), self.types[event.battle, event.unit], 1, deeds)
        if allocated := self.events.get("allocated"):
            self.add_by_ability("energy", allocated, allocated.energy)

    def count_attacks(self) -> None:
        if (attack := self.events.get("attack")) is None:
            return
        players = self.player_of(attack)
        self.add_by_ability("shots", attack, 1)
        self.add_by_ability("hits", attack, attack.hit)
        self.add("range", players, attack.distance, 1, range(attack.distance.max() + 1))
        if "struck" in attack.kind.details:
            names = [self.word(attack, "struck", 0, side) for side in range(attack.struck.max() + 1)]
            self.add("struck", players, attack.struck, attack.hit, names)

    def count_objectives(self) -> None:
        if held := self.events.get("objective"):
            players, about = held.side ^ self.seats[held.battle], np.zeros_like(held.side)
            self.add("objectives", players, about, 1, ["held"])
            self.add("objectives", players, about, held.points, ["points"])

    def count_wins(self, winners: Any, reasons: Any) -> None:
        won = self.finished & (winners != DRAW)
        self.add("wins", (winners ^ self.seats)[won], reasons[won], 1, REASONS)

    def count_units(self) -> None:
        in_army = self.units.in_army
        dealt, taken, kills, exited = np.zeros((4, *in_army.shape), np.int64)
        owner = np.indices(in_army.shape)[1]
        if launched := self.events.get("launched"):
            owner[launched.battle, launched.missile] = launched.unit
        if damage := self.events.get("damage"):
            np.add.at(taken, (damage.battle, damage.unit), damage.amount)
            credit = damage.amount * self.is_credited(damage)
            np.add.at(dealt, (damage.battle, owner[damage.battle, damage.by]), credit)
        if fallen := self.events.get("destroyed"):
            credit = self.is_credited(fallen)
            np.add.at(kills, (fallen.battle, owner[fallen.battle, fallen.by]), credit)
        if left := self.events.get("exited"):
            exited[left.battle, left.unit] = 1
        measures = {
            "exited": exited,
            "dealt": dealt,
            "taken": taken,
            "kills": kills,
            "survived": ~self.units.destroyed,
            "fielded": in_army,
        }
        self.add_squads(in_army & self.finished[:, None], measures)

    def is_credited(self, harm: SimpleNamespace) -> Any:
        """Whether each event befell a unit of an army, at the hands of an enemy."""
        sides = self.units.sides
        by_enemy = (harm.by != NOBODY) & (sides[harm.battle, harm.by] != sides[harm.battle, harm.unit])
        return by_enemy & self.units.in_army[harm.battle, harm.unit]

    def add_squads(self, counted: NDArray[np.bool_], measures: dict[str, Any]) -> None:
        """Squares are of a side's total for a type, since units in one battle do not fare independently."""
        keys = np.nonzero(counted)[0], self.units.sides[counted], self.types[counted]
        shape = len(self.types), 2, len(self.names.units)
        squads, squad_of = np.unique(np.ravel_multi_index(keys, shape), return_inverse=True)
        battles, sides, types = np.unravel_index(squads, shape)
        players = sides ^ self.seats[battles]
        self.add("battles", players, types, 1, self.names.units)
        for measure, by_unit in measures.items():
            totals = np.bincount(squad_of, by_unit[counted])
            self.add(measure, players, types, totals, self.names.units)
            self.add(f"{measure} squared", players, types, totals**2, self.names.units)
