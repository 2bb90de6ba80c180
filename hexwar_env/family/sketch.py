"""A drawn battle as plain numbers, which compiled code writes and reads."""

from typing import Annotated

import numpy as np

from hexwar_env.compiler.records import Record, Short, Table
from hexwar_env.core.limits import MAX_MAP_SIDE, MAX_OBJECTIVES, MAX_UNITS

Octet = Annotated[int, np.uint8]


class SketchedObjective(Record):
    column: Short
    row: Short
    radius: Short
    points: Short


class SketchedUnit(Record):
    type: Short  # its place in `Family.units`
    column: Short
    row: Short
    facing: Short  # its place in FACES; meaningless in a game without facing


class Sketch(Record):
    """What lies past the counts, or past rows × columns, is left over from earlier draws."""

    rounds: int
    sight: int  # under fog; 0 without
    columns: int
    rows: int
    objective_count: int
    unit_counts: Annotated[Table[int], 2]  # by side, without missiles
    objectives: Annotated[Table[SketchedObjective], MAX_OBJECTIVES]
    units: Annotated[Table[SketchedUnit], MAX_UNITS]  # the first side's first
    # [row * columns + column]: a place in `Family.terrain`, or `core.setups.OFF_MAP`
    terrain: Annotated[Table[Octet], MAX_MAP_SIDE**2]
