"""The tables and the spaces of one or more scenarios or families, shared by all their battles."""

import math
import threading
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hexwar_env.arguments import as_list
from hexwar_env.errors import InputError
from hexwar_env.family import Family, load_scenario_or_family
from hexwar_env.rulesets import ruleset
from hexwar_env.runtime.blocks import BlockLayout
from hexwar_env.runtime.room import room_for
from hexwar_env.runtime.stock import Stock, needs_of
from hexwar_env.scenario import Scenario
from hexwar_env.scenario.loading import is_family

ScenarioOrFamily: TypeAlias = Scenario | Family
ScenarioSource: TypeAlias = str | Path | ScenarioOrFamily
Sizes: TypeAlias = tuple[tuple[str, int], ...]

MOST_KEPT = 16


class Tables:
    """Scenarios played together are padded to common `sizes`: the largest among them, unless given."""

    def __init__(
        self,
        scenarios: Sequence[ScenarioOrFamily],
        sizes: Mapping[str, int] | None = None,
        ready: Iterable[Stock] = (),
        least_room: Mapping[str, int] | None = None,
    ) -> None:
        """Stocks that are `ready`, for the same sizes, need not be made again."""
        self.least_room, self.of_thread = dict(least_room or {}), threading.local()
        stocks = {stock.source: stock for stock in ready}
        games = sorted({scenario.ruleset for scenario in (*scenarios, *stocks)})
        if len(games) != 1:
            found = " and ".join(games) or "no"
            raise InputError(f"scenario: give one or more scenarios of one game; found {found} scenarios")
        self.scenarios, self.ruleset = tuple(scenarios), ruleset(games[0])
        needs = {scenario: needs_of(scenario) for scenario in scenarios if scenario not in stocks}
        keys = dict.fromkeys(key for need in needs.values() for key in need)
        self.sizes = dict(sizes or {key: max(need.get(key, 0) for need in needs.values()) for key in keys})
        for scenario, need in needs.items():
            if over := [f"{key} {most}" for key, most in need.items() if most > self.sizes.get(key, 0)]:
                raise InputError(
                    f"{scenario.name} does not fit these spaces (it has {', '.join(over)}); "
                    "put it in the list of scenarios when you make the environment"
                )
            stocks[scenario] = Stock(scenario, self.sizes)
        self.stocks = [stocks[scenario] for scenario in scenarios]
        self.characters = list(
            dict.fromkeys(each for stock in self.stocks for each in stock.characters if each)
        )
        self.names = np.array([scenario.name for scenario in scenarios], object)
        self.is_family = np.array([isinstance(scenario, Family) for scenario in scenarios])
        self.has_families = bool(self.is_family.any())
        starts = self.ruleset.head_starts(self.sizes)
        spans = zip(self.ruleset.heads, pairwise(starts), strict=True)
        self.heads = {head: slice(first, past) for head, (first, past) in spans if past > first}
        self.action_count = starts[-1]
        self.features = self.ruleset.features
        rows = {"battle": (), "units": (2 * self.sizes["side"],), "abilities": (self.sizes["abilities"],)}
        rows["options"] = (self.action_count,)
        self.shapes = {key: (*count, len(self.features[key])) for key, count in rows.items()}
        # For each table of an observation: its key, shape, number of rows, kind of row, and an empty one.
        kinds = {key: row.dtype for key, row in self.ruleset.rows.items()}
        self.outputs = [
            (key, self.shapes[key], math.prod(count), kinds[key], np.zeros((0, 0), kinds[key]))
            for key, count in rows.items()
        ]
        self.no_option_rows = np.zeros(0, kinds["options"])
        self.layout = BlockLayout(self.ruleset, self.stocks, self.action_count)

    @cached_property
    def setups(self) -> NDArray[Any]:
        """One for each scenario. A family's stays empty, since each of its battles draws its own."""
        setups = self.ruleset.setup.sparse_zeros(len(self.stocks))
        for number in np.flatnonzero(~self.is_family).tolist():
            self.stocks[number].set_up(setups, [number])
        return setups

    @cached_property
    def room(self) -> dict[str, int]:
        """The length of each axis of the raw observation and the board."""
        needs = [*map(room_for, self.stocks), self.least_room]
        return {axis: max(need.get(axis, 0) for need in needs) for axis in needs[0]}

    def __reduce__(self) -> tuple[Any, ...]:
        return _shared, (self.scenarios, tuple(self.sizes.items()), tuple(self.least_room.items()))


def _new(scenarios: tuple[ScenarioOrFamily, ...], sizes: Sizes, least_room: Sizes) -> Tables:
    return Tables(scenarios, dict(sizes), (), dict(least_room))


_cached = lru_cache(maxsize=32)(_new)


def _shared(scenarios: tuple[ScenarioOrFamily, ...], sizes: Sizes = (), least_room: Sizes = ()) -> Tables:
    """A long list is not kept for next time, so that its memory is freed with its environment."""
    return (_cached if len(scenarios) <= MOST_KEPT else _new)(scenarios, sizes, least_room)


def scenario_or_family_from(data: Any) -> ScenarioOrFamily:
    """Whichever of the two wrote this with `to_dict`."""
    return (Family if is_family(data) else Scenario).from_dict(data)


def drawn_from(source: ScenarioOrFamily, seed: int) -> Scenario:
    """The scenario of a battle with this seed."""
    return source.draw(seed) if isinstance(source, Family) else source


def tables_for(scenarios: ScenarioSource | Sequence[ScenarioSource]) -> Tables:
    return _shared(tuple(map(load_scenario_or_family, as_list(scenarios))))
