"""A family as the numbers that compiled code draws from."""

from typing import Annotated, Any

from numpy.typing import NDArray

from hexwar_env.core.records import Record, Table
from hexwar_env.family.settings import Settings
from hexwar_env.scenario.battlefield import Terrain
from hexwar_env.scenario.unit_type import UnitType


class Plan(Record):
    across: int
    objectives: int
    most_units: int
    type_count: int
    types: Annotated[Table[int], 256]


def make_plan(settings: Settings, terrain: dict[str, Terrain], units: dict[str, UnitType]) -> NDArray[Any]:
    plans = Plan.zeros(1)
    plan = plans[0]
    types = [number for number, unit in enumerate(units.values()) if not unit.is_launched]
    plan.across, plan.objectives, plan.most_units = (
        settings.size[0],
        settings.objectives[1],
        settings.most_units,
    )
    plan.type_count, plan.types[: len(types)] = len(types), types
    return plans
