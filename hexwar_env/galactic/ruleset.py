"""Galactic Warfare, as the engine asks for it."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from hexwar_env.board.chart import Parts
from hexwar_env.core.actions import Action
from hexwar_env.engine.hooks import Kernels
from hexwar_env.engine.position import Listed
from hexwar_env.engine.ruleset import Ruleset
from hexwar_env.engine.scales import Ceilings, Scales
from hexwar_env.engine.stage import Question, Stage
from hexwar_env.galactic import bounds, encoding, engine_hooks, position, round, state, type_tables
from hexwar_env.galactic.features import describe
from hexwar_env.galactic.schema import UnitType
from hexwar_env.galactic.state import Setup, State, Unit, Work


class Galactic(Ruleset):
    name = "galactic"
    example = "patrol"
    heads, phases = state.HEADS, state.PHASES
    state, unit, setup, work = State, Unit, Setup, Work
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
    )
    unit_position, position = position.GalacticUnit, position.GalacticPosition
    layout = encoding.LAYOUT

    def parts(self, unit: UnitType) -> Parts:
        return Parts(unit.wounds, list(unit.weapons))

    def sizes(self, unit: UnitType) -> dict[str, int]:
        return type_tables.measure(unit)

    def head_sizes(self, sizes: Mapping[str, int]) -> Sequence[int]:
        return encoding.head_sizes(sizes)

    def fill(self, setup: Any, source: Any, sizes: Mapping[str, int]) -> dict[str, int]:
        type_tables.fill_setup(setup, source.units)
        return {}

    def scales(self, designs: Any, terrains: Collection[Any], worth: float) -> Scales:
        return bounds.scales(designs, terrains, worth)

    def ceilings(self, scales: Scales, side: int) -> Ceilings:
        return bounds.ceilings(scales)

    def action(self, stage: Stage, question: Question, option: int) -> Action:
        return encoding.action_of(stage, question, option)

    def write_position(self, battle: Any, stage: Stage, written: dict[str, Any]) -> None:
        position.write_position(battle, stage, written)

    def read_position(self, battle: Any, stage: Stage, written: Any, listed: Listed) -> None:
        position.read_position(battle, stage, written, listed)


RULESET = Galactic()
