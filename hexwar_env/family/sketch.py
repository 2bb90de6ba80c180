"""A drawn battle as plain numbers, which compiled code writes and reads."""

from typing import Annotated

import numpy as np

from hexwar_env.compiler.records import Index, Long, Record, Short, Table
from hexwar_env.core.limits import MAX_CONDITIONS, MAX_MAP_SIDE, MAX_OBJECTIVES, MAX_UNITS
from hexwar_env.core.setups import Condition

Octet = Annotated[int, np.uint8]


class SketchedObjective(Record):
    column: Short
    row: Short
    radius: Short
    points: Short  # of an exit: for each unit that leaves
    owner: Octet  # 1 + its side; 0 if it has none
    is_exit: bool  # exits come last


class SketchedUnit(Record):
    type: Short  # its place in `Family.units`
    column: Short  # NOBODY if it is placed in its side's zone
    row: Short
    facing: Short  # its place in FACES; meaningless in a game without facing
    # As in `UnitStart`. All are 0 outside a mission.
    health_lost: int
    hunted: Index
    arrives: Short
    order: Short
    order_target: Short  # a unit's is its place in `Sketch.units`
    exits: Long


class SketchedSide(Record):
    """Its zone is the hexes that are both within the radius, and in the columns and rows (B15)."""

    zoned: bool
    by_player: bool
    column: Short
    row: Short
    radius: Short
    columns: Annotated[Table[Short], 2]
    rows: Annotated[Table[Short], 2]
    condition_count: int
    victory: Annotated[Table[Condition], MAX_CONDITIONS]


class Sketch(Record):
    """What lies past the counts, or past rows × columns, is left over from earlier draws."""

    rounds: int
    sight: int  # under fog; 0 without
    mission: int  # its place among the keys of `Missions`
    columns: int
    rows: int
    objective_count: int  # exits included
    sides: Annotated[Table[SketchedSide], 2]
    unit_counts: Annotated[Table[int], 2]  # by side, without missiles
    objectives: Annotated[Table[SketchedObjective], MAX_OBJECTIVES]
    units: Annotated[Table[SketchedUnit], MAX_UNITS]  # the first side's first
    # [row * columns + column]: a place in `Family.terrain`, or `core.setups.OFF_MAP`
    terrain: Annotated[Table[Octet], MAX_MAP_SIDE**2]
