"""The mech game, as the engine asks for it."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from hexwar_env.board import house
from hexwar_env.board.chart import Parts
from hexwar_env.compiler.records import spare_bytes
from hexwar_env.core.actions import Movement, Targeting
from hexwar_env.core.limits import MAX_CHARGES
from hexwar_env.engine.hooks import Kernels
from hexwar_env.engine.ruleset import Ruleset
from hexwar_env.engine.scales import Ceilings, Scales
from hexwar_env.mech import (
    attack,
    bounds,
    encoding,
    engine_hooks,
    fog,
    locations,
    position,
    round,
    shot,
    state,
    type_tables,
)
from hexwar_env.mech.actions import Allocation, Facing
from hexwar_env.mech.columns import PER_POINT
from hexwar_env.mech.features import describe
from hexwar_env.mech.initiative import initiative
from hexwar_env.mech.position_reading import read_position
from hexwar_env.mech.position_writing import write_position
from hexwar_env.mech.schema import Scenario, Terrain, UnitType
from hexwar_env.mech.state import Setup, State, Unit, Work


class Mech(Ruleset):
    name = "mech"
    example = "skirmish"
    heads, phases = state.HEADS, state.PHASES
    state, unit, setup, work = State, Unit, Setup, Work
    unit_type, terrain, scenario = UnitType, Terrain, Scenario
    kernels = Kernels(
        engine_hooks.muster,
        engine_hooks.restore,
        round.proceed,
        engine_hooks.list_options,
        engine_hooks.apply,
        describe.describe_options,
        describe.describe_battle,
        describe.describe_unit,
        describe.describe_ability,
        encoding.action_details,
        read_position,
        write_position,
        fog.recall,
        fog.veil,
        fog.guess,
    )
    position, actions = position.MechPosition, (Allocation, Movement, Facing, Targeting)
    layout = encoding.LAYOUT
    # The rules that house rules may replace.
    initiative = staticmethod(initiative)
    attack_modifier = staticmethod(shot.attack_modifier)
    total_needed = staticmethod(shot.total_needed)
    critical_roll = staticmethod(shot.critical_roll)
    attack_damage = staticmethod(shot.attack_damage)
    location_weight = staticmethod(locations.location_weight)
    after_hit = staticmethod(attack.after_hit)
    after_shot = staticmethod(house.after_shot)

    def parts(self, unit: UnitType) -> Parts:
        health = sum(location.ap for location in unit.locations.values())
        return Parts(health, list(unit.abilities), list(unit.locations))

    def sizes(self, unit: UnitType) -> dict[str, int]:
        return type_tables.measure(unit)

    def head_sizes(self, sizes: Mapping[str, int]) -> Sequence[int]:
        return encoding.head_sizes(sizes)

    def fill(self, setup: Any, source: Any, sizes: Mapping[str, int]) -> dict[str, int]:
        filled = type_tables.fill_setup(setup, source, sizes)
        setup.spare_in_state = spare_bytes(self.state.dtype, "volley", sizes["weapons"] * MAX_CHARGES)
        setup.spare_in_unit = spare_bytes(self.unit.dtype, "uses", sizes["abilities"])
        if isinstance(source, Scenario):
            filled["wear"] = type_tables.fill_wear(setup, source, self.list_units(source))
        return filled

    def expected_loss(self, features: Mapping[str, float], target: Any) -> float | None:
        """A fatal hit may deal more damage than there are AP to lose."""
        return None if features["kill_chance"] else (features["damage"] - features["absorbed"]) / PER_POINT

    def scales(self, designs: Any, terrains: Collection[Any], worth: float) -> Scales:
        return bounds.scales(designs, terrains, worth)

    def ceilings(self, scales: Scales, side: int) -> Ceilings:
        return bounds.ceilings(scales, side)


RULESET = Mech()
