"""A scenario or a family in the engine's numbers, from which the `Setup` of a battle is soon made."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexwar_env.board import layout
from hexwar_env.board.chart import fill_terrain, fill_zones
from hexwar_env.board.hexes import steps_within
from hexwar_env.compiler.cache import compile_entry
from hexwar_env.compiler.records import copy_records, offset_of
from hexwar_env.core.limits import MAX_UNITS
from hexwar_env.core.setups import NOBODY
from hexwar_env.engine.ruleset import Ruleset
from hexwar_env.engine.stage import Stage
from hexwar_env.errors import InputError
from hexwar_env.family import Family
from hexwar_env.family.settings import WIDEST_ZONE
from hexwar_env.rulesets import ruleset as find_ruleset
from hexwar_env.runtime.policy import Policy, players_of
from hexwar_env.runtime.sketching import sketch_of
from hexwar_env.scenario import Scenario
from hexwar_env.scenario.reach import Reach

_LAY_OUT: dict[Ruleset, Callable[..., int]] = {}


def needs_of(source: Scenario | Family) -> dict[str, int]:
    """The sizes of the smallest spaces that it fits."""
    ruleset = find_ruleset(source.ruleset)
    by_type = [ruleset.sizes(unit) for unit in source.units.values()]
    needs = {key: max(sizes[key] for sizes in by_type) for key in by_type[0] if key != "range"}
    if isinstance(source, Family):
        deployments = {"deployment": 1 + steps_within(WIDEST_ZONE)} if source.deploys else {}
        return needs | {"side": source.most_units} | deployments
    sides = [unit.side for unit in ruleset.list_units(source)]
    return needs | {"side": max(sides.count(0), sides.count(1))} | _deployments(source)


def _deployments(scenario: Scenario) -> dict[str, int]:
    """The size of that head, if a player deploys."""
    zones = {index: side.zone for index, side in enumerate(scenario.sides) if side.deploy == "player"}
    if not zones:
        return {}
    reach = Reach(scenario.grid, scenario.terrain)
    free = reach.free(scenario.roster)
    hexes = (
        reach.zone(side, zone, scenario.roster, reach.safe if zone else free) for side, zone in zones.items()
    )
    return {"deployment": 1 + max(int(zone.sum()) for zone in hexes)}


class Stock:
    """What all the battles of a scenario or a family share, for spaces of these `sizes`."""

    def __init__(self, source: Scenario | Family, sizes: Mapping[str, int]) -> None:
        self.source, self.sizes, self.ruleset = source, sizes, find_ruleset(source.ruleset)
        if source.foggy and not self.ruleset.plays_fog:
            raise InputError(f"{source.name}: {source.ruleset} has no rules for `fog`; leave that key out")
        self.profiles = self._profiles()
        setups = self.ruleset.setup.sparse_zeros(1)
        setup, starts = setups[0], self.ruleset.head_starts(sizes)
        setup.head_start[: len(starts) - 1], setup.side_rows = starts[:-1], sizes["side"]
        setup.deploy_head, setup.deploy_phase = len(self.ruleset.heads) - 1, len(self.ruleset.phases) - 1
        self.characters = self._characters(source) if isinstance(source, Scenario) else []
        self._players = players_of(self.characters)
        setup.characters = self._players.ctypes.data if self.characters else 0
        heads = {head: number for number, head in enumerate(self.ruleset.heads)}
        setup.move_head = heads.get("movement", NOBODY)
        setup.target_heads = 1 << heads["targeting"] if "targeting" in heads else 0
        fill_terrain(setup, source.terrain, None if isinstance(source, Family) else source.map.generate)
        filled = self.ruleset.fill(setup, source, sizes)
        self.ruleset.fill_keys(setup, source)
        self.designs = copy_records(setup.designs[: len(source.units)])
        # The rest is kept as runs of bytes, by offset: every field before the long tables, and those filled.
        runs = {0: self.ruleset.setup.short_size} | {
            offset_of(setups.dtype, name): setup[name][:count].nbytes for name, count in filled.items()
        }
        self.common = {start: setups.view(np.uint8)[start:][:size].copy() for start, size in runs.items()}
        if isinstance(source, Family):
            self.most_units, self.most_objectives = (
                min(2 * source.most_units, MAX_UNITS),
                source.most_objectives,
            )
            self.most_hexes = layout.count_hexes(source.most_columns, source.most_rows)
        else:
            self.most_units, self.most_objectives = (
                len(self.ruleset.list_units(source)),
                len(source.objectives) + len(source.exits),
            )
            self.most_hexes = layout.count_hexes(len(source.grid[0]), len(source.grid))
            self._sketches = sketch_of(source)

    def _characters(self, scenario: Scenario) -> list[Policy | None]:
        """Each unit's own tactic; an empty list if none has one."""
        written = {unit.name: unit.entry.tactic for unit in scenario.roster if unit.entry.tactic}
        if not written:
            return []
        from hexwar_env.tactics.characters import policy_of  # late, since tactics are built on the runtime

        policies = {name: policy_of(tactic, self.ruleset.name) for name, tactic in written.items()}
        return [policies.get(unit.name) for unit in self.ruleset.list_units(scenario)]

    def _profiles(self) -> NDArray[Any]:
        profiles, types = layout.Profile.zeros(len(self.source.units)), list(self.source.units)
        for profile, unit in zip(profiles, self.source.units.values(), strict=True):
            sizes = self.ruleset.sizes(unit)
            missiles = [types.index(launcher.launches) for launcher in unit.launchers.values()]
            profile.points, profile.health = unit.points, self.ruleset.parts(unit).health
            profile.range, profile.sight = sizes["range"], unit.sight or 0
            profile.missile_count, profile.missiles[: len(missiles)] = len(missiles), missiles
        return profiles

    def set_up(self, setups: NDArray[Any], numbers: list[int], seeds: list[int] | None = None) -> None:
        """Overwrite these setups with the family's draws, or one of them with the scenario."""
        chosen = np.array(numbers, np.int64)
        as_bytes = setups.view(np.uint8).reshape(len(setups), -1)
        for start, run in self.common.items():
            as_bytes[chosen, start : start + len(run)] = run
        sketches = self.source.sketch(seeds or []) if isinstance(self.source, Family) else self._sketches
        arguments = setups, chosen, sketches, self.profiles, self.designs
        if self.ruleset not in _LAY_OUT:
            _LAY_OUT[self.ruleset] = compile_entry(layout.lay_out, self.ruleset, arguments, quick=True)
        _LAY_OUT[self.ruleset](*arguments)
        if isinstance(self.source, Scenario):  # a draw places its own units
            fill_zones(setups[numbers[0]], self.ruleset.list_units(self.source))

    def stage_of(self, scenario: Scenario) -> Stage:
        units = self.ruleset.list_units(scenario)
        return Stage(scenario, units, self.ruleset.phases, self.source.terrain)

    @cached_property
    def stage(self) -> Stage:
        """A scenario's."""
        assert isinstance(self.source, Scenario)
        return self.stage_of(self.source)
