"""Galactic Warfare, as the engine asks for it."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from hexwar_env.board import house
from hexwar_env.board.chart import Parts
from hexwar_env.compiler.lanes import LANES
from hexwar_env.compiler.records import spare_bytes
from hexwar_env.core.actions import Movement, Targeting
from hexwar_env.engine.hooks import Kernels
from hexwar_env.engine.ruleset import Ruleset
from hexwar_env.engine.scales import Ceilings, Scales
from hexwar_env.galactic import (
    attack,
    bounds,
    encoding,
    engine_hooks,
    fog,
    position,
    round,
    shot,
    state,
    type_tables,
)
from hexwar_env.galactic.actions import Activation, Melee
from hexwar_env.galactic.features import describe
from hexwar_env.galactic.position_reading import read_position
from hexwar_env.galactic.position_writing import write_position
from hexwar_env.galactic.schema import Scenario, UnitType
from hexwar_env.galactic.state import Setup, State, Unit, Work


class Galactic(Ruleset):
    name = "galactic"
    example = "patrol"
    heads, phases = state.HEADS, state.PHASES
    state, unit, setup, work = State, Unit, Setup, Work
    unit_type, scenario = UnitType, Scenario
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
    )
    position, actions = position.GalacticPosition, (Activation, Movement, Targeting, Melee)
    layout = encoding.LAYOUT
    # The rules that house rules may replace.
    initiative = staticmethod(round.initiative)
    attack_modifier = staticmethod(shot.attack_modifier)
    total_needed = staticmethod(shot.total_needed)
    armour_modifier = staticmethod(shot.armour_modifier)
    attack_damage = staticmethod(shot.attack_damage)
    after_hit = staticmethod(attack.after_hit)
    after_shot = staticmethod(house.after_shot)

    def parts(self, unit: UnitType) -> Parts:
        return Parts(unit.wounds, list(unit.weapons))

    def sizes(self, unit: UnitType) -> dict[str, int]:
        return type_tables.measure(unit)

    def head_sizes(self, sizes: Mapping[str, int]) -> Sequence[int]:
        return encoding.head_sizes(sizes)

    def fill(self, setup: Any, source: Any, sizes: Mapping[str, int]) -> dict[str, int]:
        setup.spare_in_state = spare_bytes(self.state.dtype, "marks", 2 * sizes["side"] + LANES)
        return type_tables.fill_setup(setup, source.units)

    def expected_loss(self, features: Mapping[str, float], target: Any) -> float | None:
        return features["damage"] / float(target.health_worth)

    def scales(self, designs: Any, terrains: Collection[Any], worth: float) -> Scales:
        return bounds.scales(designs, terrains, worth)

    def ceilings(self, scales: Scales, side: int) -> Ceilings:
        return bounds.ceilings(scales, side)


RULESET = Galactic()
