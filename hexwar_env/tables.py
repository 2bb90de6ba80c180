"""The tables and the spaces of one or more scenarios, shared by all their battles."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from hexwar_env.arguments import as_list
from hexwar_env.engine.stage import Stage
from hexwar_env.errors import InputError
from hexwar_env.rulesets import ruleset
from hexwar_env.scenario import Scenario, load_scenario

ScenarioSource: TypeAlias = str | Path | Scenario


class Tables:
    """Scenarios played together are padded to common `sizes`: the largest among them, unless given."""

    def __init__(self, scenarios: Sequence[Scenario], sizes: Mapping[str, int] | None = None) -> None:
        games = sorted({scenario.ruleset for scenario in scenarios})
        if len(games) != 1:
            found = " and ".join(games) or "no"
            raise InputError(f"scenario: give one or more scenarios of one game; found {found} scenarios")
        self.scenarios, self.ruleset = tuple(scenarios), ruleset(games[0])
        armies = [self.ruleset.slots(scenario) for scenario in scenarios]
        needs = [
            self.ruleset.sizes(scenario)
            | {"side": max(sum(s.side == side for s in slots) for side in (0, 1))}
            for scenario, slots in zip(scenarios, armies, strict=True)
        ]
        ranges = [need.pop("range") for need in needs]  # it shapes no space
        self.sizes = dict(sizes or {key: max(need[key] for need in needs) for key in needs[0]})
        for scenario, need in zip(scenarios, needs, strict=True):
            if over := [f"{key} {most}" for key, most in need.items() if most > self.sizes[key]]:
                raise InputError(
                    f"{scenario.name} does not fit these spaces (it has {', '.join(over)}); "
                    "put it in the list of scenarios when you make the environment"
                )
        self.stages = [
            Stage(scenario, slots, self.ruleset.phases, self.sizes | {"range": longest})
            for scenario, slots, longest in zip(scenarios, armies, ranges, strict=True)
        ]
        starts = [0, *accumulate(self.ruleset.head_sizes(self.sizes))]
        self.heads = {
            head: slice(*starts[index : index + 2]) for index, head in enumerate(self.ruleset.heads)
        }
        self.action_count = starts[-1]
        self.features = self.ruleset.features
        rows = {"battle": (), "units": (2 * self.sizes["side"],), "abilities": (self.sizes["abilities"],)}
        rows["options"] = (self.action_count,)
        self.shapes = {key: (*count, len(self.features[key])) for key, count in rows.items()}
        # What the loop writes into: each observation's rows, then a script's scores.
        self.outputs = [
            (key, self.shapes[key], math.prod(count), self.ruleset.rows[key].dtype)
            for key, count in rows.items()
        ]
        self.unwanted = (*(np.zeros((0, 0), row) for *_, row in self.outputs), np.zeros((0, 0), np.float32))
        self.setups = self.ruleset.setup.zeros(len(scenarios))
        for setup, stage in zip(self.setups, self.stages, strict=True):
            setup.head_start[: len(starts) - 1], setup.side_rows = starts[:-1], self.sizes["side"]
            self.ruleset.fill(setup, stage)

    def __reduce__(self) -> tuple[Any, ...]:
        return _cached, (self.scenarios, tuple(self.sizes.items()))


@lru_cache(maxsize=32)
def _cached(scenarios: tuple[Scenario, ...], sizes: tuple[tuple[str, int], ...] = ()) -> Tables:
    return Tables(scenarios, dict(sizes))


def tables_for(scenarios: ScenarioSource | Sequence[ScenarioSource]) -> Tables:
    return _cached(tuple(map(load_scenario, as_list(scenarios))))
