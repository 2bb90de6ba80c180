"""Army lists, and the buying of new ones at random."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np

from hexwar_env.errors import InputError
from hexwar_env.scenario.unit_type import UnitType

TASTE = 0.4  # Dirichlet's concentration. Below 1, most lists spend most of their points on a few types


class Army(NamedTuple):
    """An army list."""

    counts: tuple[tuple[str, int], ...]  # each type and how many, the dearest first
    points: int

    @property
    def units(self) -> dict[str, int]:
        return dict(self.counts)

    @property
    def names(self) -> list[str]:
        """A type for each unit."""
        return [name for name, count in self.counts for _ in range(count)]

    def __str__(self) -> str:
        return ", ".join(f"{count} {name}" for name, count in self.counts)

    def to_dict(self) -> dict[str, Any]:
        """`units` is as a side of a scenario takes it."""
        return {"units": [{"type": name, "count": n} for name, n in self.counts], "points": self.points}


class Shop:
    """Every list that it sells is full: no further unit fits both the budget and `most_units`."""

    def __init__(self, types: Mapping[str, UnitType], budget: int, most_units: int, seed: int) -> None:
        self.budget, self.most_units, self.random = budget, most_units, np.random.default_rng(seed)
        self.prices = {name: unit.points for name, unit in sorted(types.items(), key=lambda x: -x[1].points)}
        self.sizes = {name: 1 + len(unit.launchers) for name, unit in types.items()}
        self.on_offer = self._fitting([])
        if not self.on_offer:
            name = min(self.prices, key=self.prices.__getitem__)
            raise InputError(
                f"{budget:,} points and room for {most_units} units buy nothing; the cheapest type, "
                f"{name}, costs {self.prices[name]:,} and counts as {self.sizes[name]}"
            )

    def any_army(self) -> Army:
        tastes = self.random.dirichlet(np.full(len(self.on_offer), TASTE))
        return self._filled([], dict(zip(self.on_offer, tastes.tolist(), strict=True)))

    def built_on(self, name: str) -> Army:
        """As many of one type as fit."""
        return self._filled([], {name: 1})

    def changed(self, army: Army) -> Army:
        """Some units are sold, often all of one type, and the points go to one or two types."""
        names = self.random.permutation(army.names).tolist()
        if self.random.random() < 0.5:
            names.sort(key=names[0].__ne__)
        sold = round(len(names) ** self.random.random())
        wanted = self.random.choice(self.on_offer, self.random.integers(1, 3)).tolist()
        kept = names[sold:]
        while kept and wanted[0] not in self._fitting(kept):
            kept = kept[1:]
        return self._filled([*kept, wanted[0]], dict.fromkeys(wanted, 1.0))

    def crossed(self, one: Army, other: Army) -> Army:
        """A list that spends its points about as the two do together."""
        counts = Counter(one.names + other.names)
        return self._filled([], {name: count * self.prices[name] for name, count in counts.items()})

    def _fitting(self, names: Iterable[str]) -> list[str]:
        """The types of which one more can join these units."""
        points, room = self.budget, self.most_units
        for name in names:
            points, room = points - self.prices[name], room - self.sizes[name]
        return [name for name, price in self.prices.items() if price <= points and self.sizes[name] <= room]

    def _filled(self, names: list[str], tastes: Mapping[str, float]) -> Army:
        """`tastes` are the shares of the points to spend on each type. What is left over buys any."""
        while fitting := self._fitting(names):
            odds = np.array([(tastes.get(name, 0) + 1e-9) / self.prices[name] for name in fitting]).cumsum()
            names.append(fitting[np.searchsorted(odds, odds[-1] * self.random.random())])
        counts = tuple((name, names.count(name)) for name in self.prices if name in names)
        return Army(counts, sum(self.prices[name] for name in names))
