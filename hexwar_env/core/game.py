"""One battle as compiled code sees it. A ruleset extends `State`, `Unit`, `Setup` and `Work`."""

from typing import Annotated, Generic, NamedTuple, TypeAlias, TypeVar

import numpy as np

from hexwar_env.compiler.lanes import BYTE_LANES, LANES, SHORT_LANES, WORD_BITS
from hexwar_env.compiler.records import Byte, Columns, Double, Long, Record, Short, Table
from hexwar_env.core.limits import (
    MAX_ABILITIES,
    MAX_MAP_SIDE,
    MAX_OBJECTIVES,
    MAX_TERMS,
    MAX_UNITS,
)
from hexwar_env.core.meanings import (
    BY_OBJECTIVE,
    BY_SIDE,
    DERIVED,
    HEX,
    LEAD,
    TYPE,
    Derived,
    HexNumber,
    SideNumber,
    UnitNumber,
)
from hexwar_env.core.setups import MAX_HEXES, MAX_REACH, MAX_STEPS, Setup
from hexwar_env.core.shared_columns import AbilityRow, OptionRow, Stakes, Whereabouts

NO_DECISION = -1
DRAW = -1
COMING, LEFT = 1, 2  # why a unit that is not destroyed is off the table
LEAVING, HOLDING, HUNTING, ESCORTING = range(1, 5)  # the kinds of goal that a mission gives
IMPASSABLE = 63  # a hex's toll; that of passable terrain is less, however much it costs
MAX_OPTIONS = MAX_ABILITIES * MAX_UNITS + LANES
MAX_CELLS = MAX_HEXES + 6 * MAX_MAP_SIDE + 6 * BYTE_LANES  # a whole map, and a margin at either end
SET_WORDS = (MAX_HEXES // (WORD_BITS * SHORT_LANES) + 2) * SHORT_LANES  # a bit a hex, and spares
LEVELS_KEPT = 32  # more than the dearest toll that a move can pay
ROUTE_DIGITS = 14  # binary
MAX_CONTEXT = 256  # columns of a battle and a unit together, and a 1
MAX_SUPPLIED = 4096
LOG_SIZE = 32768
LOG_DETAILS = 9
ROOM_FOR_STATE, ROOM_FOR_UNIT = 1 << 14, 1 << 11  # bytes, in a view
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
    attacks: int  # rolled since the dice were seeded
    seed: Long
    rolled: Annotated[Table[Short], TALLIES]
    misfortune: Annotated[Table[float], 2]  # by side: points' worth of damage taken beyond the odds


class State(Record):
    round_number: int
    phase: int
    head: int  # the kind of decision awaited, or NO_DECISION
    side: Derived[int]  # who decides
    actor: UnitNumber  # with which unit; NOBODY if the decision is the whole side's
    about: Derived[int]  # with the head and the actor, all that an option's meaning depends on
    over: Derived[bool]
    deploying: Derived[bool]  # the round waits for the units that are due (B14, B15)
    reason: Byte  # for which it is over
    stirred: Derived[bool]  # under fog: who is seen may have changed
    winner: SideNumber
    decisions: Derived[int]  # real ones, made so far
    choices: Annotated[Table[int], 2, DERIVED]  # under fog: the same by side
    known_to: Derived[int]  # 1 + the side whose view this is; 0 for the truth
    score: Annotated[Table[int], 2, BY_SIDE]
    health: Annotated[Table[int], 2, DERIVED]  # of the units that B8 counts
    standing: Annotated[Table[Short], 2, DERIVED]  # by side: units on the table or to come
    departed: Annotated[Table[Short], 2, BY_SIDE]  # and those that have left by exits
    dice: Derived[Stream]
    agent_streams: Annotated[Table[Stream], 2, DERIVED]  # by side: its agent's, apart from the dice
    luck: Derived[Luck]
    marks: Annotated[Table[int], MAX_UNITS + LANES, DERIVED]  # where each unit is: see `board.units.mark`
    holders: Annotated[Table[int], MAX_OBJECTIVES, 2, DERIVED]  # points' worth of units within each radius
    streaks: Annotated[Table[Short], MAX_OBJECTIVES, BY_OBJECTIVE, LEAD]  # scorings earned running


class Unit(Record):
    """What a unit is in either game."""

    alive: bool  # and on the table
    reserve: bool
    away: Byte  # COMING or LEFT; otherwise 0
    indirect: Derived[bool]  # it has such a weapon
    unseen: bool  # by its enemy, under fog
    number: Derived[int]  # its index
    side: SideNumber
    design: Annotated[int, TYPE]
    hex: HexNumber
    q: Derived[int]
    r: Derived[int]
    cover: Derived[int]  # of its hex; a missile has none (M22)
    objective_steps: Derived[int]  # of its hex
    objective: Derived[int]  # the one that pulls it most; NOBODY if it can reach none
    objective_route: Derived[int]
    gait: Derived[int]  # by which it has these routes; 0 if it makes for no objective
    objective_routes: Annotated[Table[Short], MAX_OBJECTIVES, DERIVED]
    points: int
    walk: Derived[int]  # its longest move over the ground, if it spent all that it could on moving
    jump: Derived[int]  # and through the air
    reach: Derived[int]  # its longest working range
    health_worth: Derived[float]  # of one AP or wound
    worth: Derived[float]  # in average units; above 0 even if it has no points
    health: int
    full_health: int
    # The rest are for fog. See `board.memories`.
    attacked: bool  # these two keep it seen until it moves
    found: bool  # by an enemy that ran into it
    is_memory: Derived[bool]
    sight: Byte
    seen_round: Short  # in which it was last seen; 0 if it never was
    seen_at: Annotated[Short, HEX]
    recalled: Derived[Short]  # a memory's: the round for which it is up to date
    first_pace: Derived[Short]  # at the start
    first_gait: Derived[Long]
    marked: Derived[int]  # a memory's entry for `State.marks`
    lookout: Derived[int]  # its hex and sight when it was last settled who is seen; 0 if it had none


class Hex(Record):
    """A hex of one battlefield."""

    terrain: Annotated[int, np.uint8]
    toll: Byte  # its cost, as the search for paths takes it
    objective_steps: Byte  # on foot, to the nearest hex within an objective's radius; at most 30
    blocks_sight: Byte


class Entry(Record):
    """An event as the engine logs it."""

    battle: int
    code: int
    round_number: int
    phase: int
    details: Annotated[Table[int], LOG_DETAILS]
    hidden_from: int  # a bit for each side that is not told


class Roll(Record):
    """A roll that was not supplied."""

    purpose: int
    unit: int
    dice: int
    sides: int


class Options(Columns, row=OptionRow, length=MAX_OPTIONS):
    """The features of each legal option."""


class Shadows(Record):
    """What hides hexes from the last viewer: each is so many rays from a first, beyond a distance."""

    count: int
    horizon: int  # for `each_in_sight`
    first_ray: Annotated[Table[int], MAX_HEXES]
    rays: Annotated[Table[int], MAX_HEXES]
    distance: Annotated[Table[int], MAX_HEXES]


Numbers = Annotated[Table[int], MAX_STEPS + LANES]


class Destinations(Record):
    """A move's options, as offsets from the unit."""

    dq: Numbers
    dr: Numbers
    hex: Numbers
    cover: Numbers
    conceals: Numbers


class Path(Record):
    """A move's hexes, from its end back to its start."""

    start: int  # these two are places in `hexes`
    stop: int
    blocker: int  # the unseen enemy that stops it short; NOBODY if none does
    hexes: Annotated[Table[int], MAX_REACH + 1]


class Flood(Record):
    """A search of the whole map, outwards from some goals. Its sets of hexes lie end to end in each table."""

    tolls: int  # where in `Game.routes` those of its gait start
    dearest: int
    words: int  # of a set
    level: int  # the routes that cost less are known
    last_change: int  # the last level that reached a new hex
    last_goal: int  # and the last at which a goal joins
    late_count: int
    late_goals: Annotated[Table[Short], 6 * MAX_UNITS]  # hexes that join the goals, each at its level
    late_levels: Annotated[Table[Short], 6 * MAX_UNITS]
    goals: Annotated[Table[Short], SET_WORDS]
    reached: Annotated[Table[Short], LEVELS_KEPT * SET_WORDS]  # whose routes cost at most each recent level
    entered: Annotated[Table[Short], 3 * SET_WORDS]  # the same with their own tolls: this level and the next
    digits: Annotated[Table[Short], ROUTE_DIGITS * SET_WORDS]
    routes: Annotated[Table[Short], MAX_CELLS]  # by hex, once written


class Quarry(Record):
    """An enemy that the acting unit could harm."""

    unit: int
    nearest: int  # the ranges from which it could be shot
    farthest: int


class Goal(Record):
    """The objective that the acting unit has most to gain from; in a mission, perhaps an exit or a unit."""

    chosen: bool  # for this decision
    page: int  # of `Game.routes`, with those to it; NOBODY if no objective is in reach
    route: int  # from where the unit stands
    points: int  # that it could still earn
    friends: int  # points' worth of units bound for it before this one
    foes: int  # and of enemies at it, or near
    kind: int  # LEAVING, HOLDING, HUNTING or ESCORTING; 0 for any other objective
    ordered: bool  # it is the unit's order, and there is a way to it
    quarry: Quarry  # when hunting


class Work(Record):
    """Scratch space, one for each thread. Nothing in it but `effort` outlasts a call."""

    battle: int
    recording: bool
    logged: int
    effort: int  # since the last pause
    supplying: bool  # dice come from `supplied`
    supplied_count: int
    supplied_used: int
    wanted: Roll  # `dice` is 0 until a roll is missing
    option_count: int
    wanted_columns: Long  # a bit for each, of the rows being described
    described: Long  # the set of columns that `rows` has for the options listed
    battle_row: Stakes
    unit_row: Whereabouts
    ability_row: AbilityRow
    foes: Annotated[Table[int], MAX_UNITS + LANES]
    friends: Annotated[Table[int], MAX_UNITS + LANES]
    keys: Annotated[Table[int], MAX_UNITS + LANES]
    foe_distances: Annotated[Table[int], MAX_UNITS]
    stakes: Annotated[Table[int], MAX_OBJECTIVES]
    # The legal ones, ascending, counted within their head. A span of 0s follows the last.
    options: Annotated[Table[int], MAX_OPTIONS + LANES]
    scores: Annotated[Table[float], MAX_OPTIONS]
    rows: Options
    context: Annotated[Table[float], MAX_CONTEXT]
    weights: Annotated[Table[float], MAX_TERMS]
    destinations: Destinations
    shadows: Shadows
    claims: Annotated[Table[int], MAX_OBJECTIVES]  # points' worth of friends bound for each
    contests: Annotated[Table[int], MAX_OBJECTIVES]  # and of enemies at it, or near
    flood: Flood
    goal: Goal
    blasted: Annotated[Table[int], MAX_UNITS]
    # For indirect fire, and stale without it: whether an enemy sees each unit, and each destination.
    spotted: Annotated[Table[Byte], MAX_UNITS]
    watched: Numbers
    quarry_count: int
    quarries: Annotated[Table[Quarry], MAX_UNITS]
    reached: Annotated[Table[Byte], MAX_STEPS]  # by step
    # The search for paths, on a band of cells.
    cell_shift: int  # a hex's cell, less the hex
    ways: Annotated[Table[int], 6]  # the shifts by which a step may go
    tolls: Annotated[Table[Byte], MAX_CELLS]
    costs: Annotated[Table[Byte], MAX_CELLS]  # of the cheapest path to each cell
    next_costs: Annotated[Table[Byte], MAX_CELLS]
    closed: Annotated[Table[Byte], MAX_CELLS]  # TOO_FAR where a path may not end, and 0 elsewhere
    kept: Annotated[Table[Byte], MAX_HEXES + 2 * BYTE_LANES]
    queue: Annotated[Table[int], MAX_HEXES]
    path: Path
    guesses: Stream
    odds: Annotated[Table[Double], MAX_HEXES]  # of the hexes in the queue, summed so far
    watchers: Annotated[Table[int], 2]  # the first unit, and the one past the last, for the order SURVEY
    shifted: Annotated[Table[int], 2]  # by side: see `board.watch.note_shifts`
    surveyed: Annotated[Table[Byte], MAX_HEXES + BYTE_LANES]
    last_view: Annotated[Table[Byte], ROOM_FOR_STATE + MAX_UNITS * ROOM_FOR_UNIT]
    supplied: Annotated[Table[Long], MAX_SUPPLIED]
    log: Annotated[Table[Entry], LOG_SIZE]


S = TypeVar("S", bound=State, covariant=True)
U = TypeVar("U", bound=Unit, covariant=True)
T = TypeVar("T", bound=Setup, covariant=True)
W = TypeVar("W", bound=Work, covariant=True)


class GameOf(NamedTuple, Generic[S, U, T, W]):
    state: S
    units: Table[U]  # under fog, a memory of each follows them
    hexes: Table[Hex]
    routes: Table[int]  # what `board.routes` has worked out so far about this map
    setup: T
    work: W


Game: TypeAlias = GameOf[State, Unit, Setup, Work]
