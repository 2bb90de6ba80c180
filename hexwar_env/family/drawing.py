"""Drawing a battle for each seed."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexwar_env.core.cache import compile_entry
from hexwar_env.core.dice import draw, seed_stream
from hexwar_env.core.game import Stream
from hexwar_env.core.tables import OFF_MAP
from hexwar_env.family.planning import Plan
from hexwar_env.family.sketch import Sketch


def _draw_all(plans: Any, streams: Any, seeds: Any, sketches: Any) -> int:
    plan, dice = plans[0], streams[0]
    for index in range(len(seeds)):
        sketch = sketches[index]
        seed_stream(dice, seeds[index], 5)
        sketch.rounds, sketch.columns, sketch.rows = 12, plan.across, plan.across - draw(dice, 3)
        for place in range(sketch.columns * sketch.rows):
            sketch.terrain[place] = draw(dice, 8) == 0
        sketch.terrain[0] = OFF_MAP
        sketch.objective_count = draw(dice, min(plan.objectives, 6) + 1)
        for number in range(sketch.objective_count):
            objective = sketch.objectives[number]
            objective.column, objective.row = plan.across // 2, number
            objective.radius, objective.points = draw(dice, 2), 1 + draw(dice, 9)
        count = 0
        for side in range(2):
            sketch.unit_counts[side] = 1 + draw(dice, max(1, min(5, plan.most_units // 3)))
            for number in range(sketch.unit_counts[side]):
                unit = sketch.units[count]
                unit.type, unit.facing = plan.types[draw(dice, plan.type_count)], 3 * side
                unit.column, unit.row = side * (plan.across - 1), 1 + number
                count += 1
    return 0


@cache
def _compiled() -> Callable[..., int]:
    example = Plan.zeros(1), Stream.zeros(1), np.zeros(1, np.int64), Sketch.zeros(1)
    return compile_entry(_draw_all, "family", example)


def draw_sketches(plan: NDArray[Any], seeds: NDArray[np.int64], sketches: NDArray[Any]) -> None:
    _compiled()(plan, Stream.zeros(1), seeds, sketches)
