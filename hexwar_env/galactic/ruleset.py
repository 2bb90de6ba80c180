"""Galactic Warfare, as the engine asks for it."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, ClassVar

from hexwar_env.board.chart import Parts
from hexwar_env.board.hexes import steps_within
from hexwar_env.core.actions import Action
from hexwar_env.engine.hooks import Kernels
from hexwar_env.engine.position import Listed
from hexwar_env.engine.ruleset import Ruleset
from hexwar_env.engine.scales import Ceilings, Scales
from hexwar_env.engine.stage import Question, Stage
from hexwar_env.galactic import bounds, position, round, state, type_tables
from hexwar_env.galactic.actions import Activation, Melee
from hexwar_env.galactic.features import describe
from hexwar_env.galactic.schema import UnitType
from hexwar_env.galactic.state import ACTIVATE, ORDERS, TARGET, Setup, State, Unit, Work


class Galactic(Ruleset):
    name = "galactic"
    heads, phases = state.HEADS, state.PHASES
    state, unit, setup, work = State, Unit, Setup, Work
    kernels = Kernels(
        round.muster,
        round.restore,
        round.proceed,
        round.list_options,
        round.apply,
        describe.describe_options,
        describe.describe_battle,
        describe.describe_unit,
        describe.describe_ability,
    )
    unit_position, position = position.GalacticUnit, position.GalacticPosition
    layout: ClassVar[Mapping[str, str]] = {
        "activation": "1 + 2 × the model's row to move first, and the next to shoot first; "
        "0 goes on to hand to hand",
        "movement": "a destination: 0 stays, then ring after ring, each clockwise from the enemy's side",
        "targeting": "1 + weapon × (rows of a side) + the enemy's row, one shot at a time; 0 stops shooting",
        "melee": "1 + the enemy's row, for a blow or a charge; 0 declares no fight",
    }

    def parts(self, unit: UnitType) -> Parts:
        return Parts(unit.wounds, list(unit.weapons))

    def sizes(self, unit: UnitType) -> dict[str, int]:
        return type_tables.measure(unit)

    def head_sizes(self, sizes: Mapping[str, int]) -> Sequence[int]:
        side = sizes["side"]
        return 1 + len(ORDERS) * side, steps_within(sizes["move"]), 1 + sizes["abilities"] * side, 1 + side

    def fill(self, setup: Any, source: Any, sizes: Mapping[str, int]) -> dict[str, int]:
        type_tables.fill_setup(setup, source.units)
        return {}

    def scales(self, designs: Any, terrains: Collection[Any], worth: float) -> Scales:
        return bounds.scales(designs, terrains, worth)

    def ceilings(self, scales: Scales, side: int) -> Ceilings:
        return bounds.ceilings(scales)

    def action(self, stage: Stage, question: Question, option: int) -> Action:
        if question.head == ACTIVATE:
            row, order = divmod(option - 1, len(ORDERS))
            return Activation(stage.unit_name(question.side, row), ORDERS[order]) if option else Activation()
        info = stage.units[question.actor]
        if question.head == TARGET:
            return stage.targeting(question, option, info.abilities)
        return Melee(info.name, stage.unit_name(1 - question.side, option - 1) if option else None)

    def write_position(self, battle: Any, stage: Stage, written: dict[str, Any]) -> None:
        position.write_position(battle, stage, written)

    def read_position(self, battle: Any, stage: Stage, written: Any, listed: Listed) -> None:
        position.read_position(battle, stage, written, listed)


RULESET = Galactic()
