"""The mech game, as the engine asks for it."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, ClassVar, cast

from hexwar_env.board.chart import Parts
from hexwar_env.board.hexes import FACES, steps_within
from hexwar_env.core.actions import Action
from hexwar_env.core.limits import MAX_ABILITIES
from hexwar_env.engine.hooks import Kernels
from hexwar_env.engine.position import Listed
from hexwar_env.engine.ruleset import Ruleset
from hexwar_env.engine.scales import Ceilings, Scales
from hexwar_env.engine.stage import Question, Stage
from hexwar_env.mech import bounds, position, round, state, type_tables
from hexwar_env.mech.actions import Allocation, Facing
from hexwar_env.mech.features import describe
from hexwar_env.mech.schema import Scenario, UnitType
from hexwar_env.mech.state import ALLOCATE, FACE, Setup, State, Unit, Work


class Mech(Ruleset):
    name = "mech"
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
    unit_position, position = position.MechUnit, position.MechPosition
    layout: ClassVar[Mapping[str, str]] = {
        "allocation": "charges × (most extra crew + 1) + extra crew, for the ability asked about; 0 is none. "
        "An ability that needs neither E nor crew is full already, and counts only extra crew",
        "movement": "a destination: 0 stays, then ring after ring, each clockwise from the enemy's side",
        "facing": "faces to turn clockwise; 0 keeps the facing",
        "targeting": "1 + weapon × (rows of a side) + the enemy's row, one use at a time; 0 ends the volley",
    }

    def parts(self, unit: UnitType) -> Parts:
        health = sum(location.ap for location in unit.locations.values())
        return Parts(health, list(unit.abilities), list(unit.locations))

    def sizes(self, unit: UnitType) -> dict[str, int]:
        return type_tables.measure(unit)

    def head_sizes(self, sizes: Mapping[str, int]) -> Sequence[int]:
        allocations = (sizes["charges"] + 1) * (sizes["extra_crew"] + 1)
        return allocations, steps_within(sizes["move"]), len(FACES), 1 + sizes["weapons"] * sizes["side"]

    def fill(self, setup: Any, source: Any, sizes: Mapping[str, int]) -> dict[str, int]:
        return type_tables.fill_setup(setup, source, sizes)

    def scales(self, designs: Any, terrains: Collection[Any], worth: float) -> Scales:
        return bounds.scales(designs, terrains, worth)

    def ceilings(self, scales: Scales, side: int) -> Ceilings:
        return bounds.ceilings(scales, side)

    def action(self, stage: Stage, question: Question, option: int) -> Action:
        info = stage.units[question.actor]
        if question.head == ALLOCATE:
            held, ability = divmod(question.about, MAX_ABILITIES)
            charges, extra_crew = divmod(option, stage.sizes["extra_crew"] + 1)
            return Allocation(info.name, info.abilities[ability], held + charges, extra_crew)
        if question.head == FACE:
            return Facing(info.name, FACES[(question.about + option) % 6])
        weapons = type_tables.weapons_of(cast(Scenario, stage.scenario).units[info.type])
        return stage.targeting(question, option, list(weapons))

    def write_position(self, battle: Any, stage: Stage, written: dict[str, Any]) -> None:
        position.write_position(battle, stage, written)

    def read_position(self, battle: Any, stage: Stage, written: Any, listed: Listed) -> None:
        position.read_position(battle, stage, written, listed)


RULESET = Mech()
