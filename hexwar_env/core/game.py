"""One battle as compiled code sees it. A ruleset extends `State`, `Piece`, `Setup` and `Work`."""

from typing import Annotated, Generic, NamedTuple, TypeAlias, TypeVar

import numpy as np

from hexwar_env.core.limits import (
    MAX_ABILITIES,
    MAX_MAP_SIDE,
    MAX_OBJECTIVES,
    MAX_RANGE,
    MAX_TERMS,
    MAX_UNITS,
)
from hexwar_env.core.records import Byte, Index, Long, Record, Short, Table
from hexwar_env.core.rows import AbilityRow, BattleRow, OptionRow, UnitRow
from hexwar_env.core.tables import MAX_HEXES, MAX_REACH, MAX_STEPS, Setup

NO_DECISION = -1
DRAW = -1
MAX_OPTIONS = MAX_ABILITIES * MAX_UNITS
MAX_RAYS = 3 * MAX_RANGE * (MAX_RANGE + 1) + 1
LANES = 64  # loops over bytes are padded to a multiple of this, so that none has a slow remainder
MAX_CELLS = 2 * (MAX_REACH + 2) * (MAX_MAP_SIDE + 2) + 2 * LANES
MAX_CONTEXT = 256  # columns of a battle and a unit together, and a 1
MAX_SUPPLIED = 4096
LOG_SIZE = 32768
LOG_DETAILS = 9
TALLIES = 64  # kinds of roll that share one are still fair, only less often matched


class Stream(Record):
    """A random generator (sfc32): four words of 32 bits."""

    a: Long
    b: Long
    c: Long
    counter: Long


class Luck(Record):
    """Copies that look ahead with one seed give each unit the same rolls, however their play differs."""

    matched: bool
    round_number: int  # the one that `rolled` counts
    seed: Long
    rolled: Annotated[Table[Short], TALLIES]
    misfortune: Annotated[Table[float], 2]  # by side: points' worth of damage taken beyond the odds


class State(Record):
    round_number: int
    phase: int
    head: int  # the kind of decision awaited, or NO_DECISION
    side: int  # who decides
    actor: int  # with which unit; NOBODY if the decision is the whole side's
    about: int  # with the head and the actor, all that an option's meaning depends on
    over: bool
    winner: int
    decisions: int  # real ones, made so far
    score: Annotated[Table[int], 2]
    health: Annotated[Table[int], 2]  # of the units that B8 counts
    dice: Stream
    whims: Annotated[Table[Stream], 2]  # each side's own randomness, apart from the dice
    luck: Luck
    marks: Annotated[Table[int], MAX_UNITS]  # where each unit is, packed by `board.pieces.mark`
    holders: Annotated[Table[int], MAX_OBJECTIVES, 2]  # points' worth of units within each radius


class Piece(Record):
    """What a unit is in either game."""

    alive: bool
    reserve: bool
    number: int  # its index
    side: int
    design: int
    hex: int
    q: int
    r: int
    points: int
    health: int
    full_health: int


class Hex(Record):
    """A hex of one battlefield."""

    terrain: Annotated[int, np.uint8]
    toll: Byte  # its cost, as the search for paths takes it
    objective_steps: Short  # on foot, to the nearest hex within an objective's radius
    next_blocker: Index  # this or the next hex that blocks sight


class Entry(Record):
    """An event as the engine logs it."""

    battle: int
    code: int
    round_number: int
    phase: int
    details: Annotated[Table[int], LOG_DETAILS]


class Roll(Record):
    """A roll that was not supplied."""

    purpose: int
    unit: int
    dice: int
    sides: int


class Work(Record):
    """Scratch space, one for each thread. Nothing in it outlasts a call."""

    battle: int
    recording: bool
    logged: int
    supplying: bool  # dice come from `supplied`
    supplied_count: int
    supplied_used: int
    wanted: Roll  # `dice` is 0 until a roll is missing
    option_count: int
    battle_row: BattleRow
    unit_row: UnitRow
    ability_row: AbilityRow
    foes: Annotated[Table[int], MAX_UNITS]
    keys: Annotated[Table[int], MAX_UNITS]
    foe_distances: Annotated[Table[int], MAX_UNITS]
    stakes: Annotated[Table[int], MAX_OBJECTIVES]
    options: Annotated[Table[Index], MAX_OPTIONS]  # the legal ones, ascending, counted within their head
    scores: Annotated[Table[float], MAX_OPTIONS]
    rows: Annotated[Table[OptionRow], MAX_OPTIONS]
    context: Annotated[Table[float], MAX_CONTEXT]
    weights: Annotated[Table[float], MAX_TERMS]
    line_shifts: Annotated[Table[int], MAX_STEPS]  # by option
    cover_levels: Annotated[Table[Index], MAX_STEPS]  # by option
    reached: Annotated[Table[Byte], MAX_STEPS]  # by step
    # The search for paths, on a band of cells.
    cell_shift: int  # a hex's cell, less the hex
    ways: Annotated[Table[int], 6]  # the shifts by which a step may go
    tolls: Annotated[Table[Byte], MAX_CELLS]
    costs: Annotated[Table[Byte], MAX_CELLS]  # of the cheapest path to each cell
    next_costs: Annotated[Table[Byte], MAX_CELLS]
    closed: Annotated[Table[Byte], MAX_CELLS]  # TOO_FAR where a path may not end, and 0 elsewhere
    horizon: Annotated[Table[Byte], MAX_RAYS + LANES]  # how far the viewer sees along each ray
    kept: Annotated[Table[Byte], MAX_HEXES]
    queue: Annotated[Table[Index], MAX_HEXES]
    supplied: Annotated[Table[Long], MAX_SUPPLIED]
    log: Annotated[Table[Entry], LOG_SIZE]


S = TypeVar("S", bound=State, covariant=True)
U = TypeVar("U", bound=Piece, covariant=True)
T = TypeVar("T", bound=Setup, covariant=True)
W = TypeVar("W", bound=Work, covariant=True)


class GameOf(NamedTuple, Generic[S, U, T, W]):
    state: S
    units: Table[U]
    hexes: Table[Hex]
    setup: T
    work: W


Game: TypeAlias = GameOf[State, Piece, Setup, Work]
