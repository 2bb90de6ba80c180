"""What a scenario fixes for all its battles. A ruleset's own `Setup` adds `designs`, its unit types."""

from typing import Annotated

from hexwar_env.compiler.records import CACHE_LINE, Byte, Index, Long, Record, Short, Table
from hexwar_env.core.limits import (
    MAX_CONDITIONS,
    MAX_MAP_SIDE,
    MAX_MOVE,
    MAX_OBJECTIVES,
    MAX_TERRAINS,
    MAX_UNITS,
)
from hexwar_env.core.meanings import (
    BY_CONDITION,
    BY_OBJECTIVE,
    BY_SIDE,
    BY_TERRAIN,
    BY_UNIT,
    DERIVED,
    SIDE,
    Derived,
    HexNumber,
)

NOBODY = -1
OFF_MAP = MAX_TERRAINS  # the terrain of the border that surrounds every map
MAX_HEADS = 8
MAX_HEXES = (MAX_MAP_SIDE + 3) ** 2
MAX_REACH = MAX_MOVE + 5  # paths may run a little past a move, as in a charge
MAX_STEPS = 3 * MAX_REACH * (MAX_REACH + 1) + 1

CONDITIONS = ("destroy", "exit", "hold", "score", "survive")  # of victory (B13)
REASONS = (*CONDITIONS, "wiped_out", "left_table", "round_limit")  # for which a battle ends
DESTROY, EXIT, HOLD, SCORE, SURVIVE, WIPED_OUT, LEFT_TABLE, ROUND_LIMIT = range(len(REASONS))
NO_ORDER, GO_TO, GUARD_SITE, GUARD_UNIT, ATTACK, HOLD_STILL = range(6)


class Terrain(Record):
    cost: int  # to enter; 0 where impassable
    cover: int
    blocks_sight: bool
    safe: bool  # passable and without an effect, so a unit may start here (B10)
    conceals: Byte
    odds_below: Derived[Long]  # a generated hex has the first terrain with this above a draw of 2**30


class Place(Record):
    """A hex of the scenario's map. `q` and `r` are axial coordinates."""

    q: Short
    r: Short
    terrain: Short
    zones: Short  # under fog: a bit for each side that is taken to start here
    objectives: int  # a bit for each objective whose radius covers the hex


class Objective(Record):
    """Or an exit, which has routes as an objective does. Exits come last, and are never scored."""

    hex: HexNumber
    q: Derived[int]
    r: Derived[int]
    radius: int
    points: int  # 0 for an exit
    side: Annotated[Byte, SIDE]  # that alone earns it, or leaves by it; NOBODY if either earns it
    is_exit: bool
    exit_points: Short


class Condition(Record):
    """One way to win (B13)."""

    kind: int
    amount: int  # units, rounds or points
    objective: int  # to hold


class Step(Record):
    """An offset from a unit, in its own side's view. Steps spiral outwards from 0, which is to stay."""

    dq: Short
    dr: Short


class Line(Record):
    """An offset from a viewer. A ray is one of the directions in which a hex within range can lie."""

    distance: Byte
    bearing: Byte
    ray: Index
    shade_from: Index  # the rays that cross this hex's inside
    shade_count: Index
    on_edge: Short  # 1 if the next ray after them runs along its edge with another hex
    other_q: Byte  # the offset of that hex
    other_r: Byte


class UnitStart(Record):
    """How one unit starts."""

    unit_type: Derived[int]  # among those of its scenario or family
    design: Derived[int]
    hex: Derived[int]  # NOBODY: placed in its side's zone
    facing: Derived[int]
    points: Derived[int]
    full_health: Derived[int]
    health: Derived[int]
    reserve: Derived[bool]  # enters play later, like a missile: never deployed, and outside B7 and B8
    hunted: Annotated[Index, BY_CONDITION]  # a bit for each enemy condition that needs it destroyed
    sight: Derived[Short]
    arrives: Short  # the round
    arrives_at_hex: bool  # it is a reinforcement with an `at`, which is no secret
    order: Derived[Short]
    order_target: Derived[Short]  # an objective, an exit or a unit
    exits: Annotated[Long, BY_OBJECTIVE]  # a bit for each that it may leave by, among the objectives
    exit_points: Derived[Short]  # of the best of those
    stake: Derived[float]  # the share of a victory that turns on it
    ward: Derived[bool]  # some friend has a smaller stake


class Setup(Record):
    rounds: int
    unit_count: Derived[int]
    fielded: Derived[int]  # the units that are not in reserve
    first_unit: Annotated[Table[int], 3, DERIVED]  # a side's units run from its entry to the next
    full_health: Annotated[Table[int], 2, DERIVED]
    scorings: Derived[int]  # how often in a round the objectives score (B7)
    stakes: Derived[int]  # what one side could hope to score; scales scores in observations and rewards
    mean_points: Derived[float]
    per_cover: Derived[float]  # scales cover in observations
    weapon_effects: Derived[bool]  # some weapon has one (M24, G14)
    fog: bool
    longest_sight: Derived[int]
    # Bytes at a record's end that are never used, so a view leaves them out.
    spare_in_state: Derived[int]
    spare_in_unit: Derived[int]
    # The mission.
    mission: Derived[bool]  # any of B11 to B15 is in use, or orders
    zoned: Annotated[Table[Byte], 2, BY_SIDE]  # by side: its zone is given (B15)
    by_player: Annotated[Table[Byte], 2, BY_SIDE]  # by side: who deploys
    condition_count: Annotated[Table[int], 2, BY_SIDE]
    victory: Annotated[Table[Condition], 2, MAX_CONDITIONS, BY_SIDE, BY_CONDITION]
    must_exit: Annotated[Table[Byte], 2, DERIVED]  # by side: these three sum up its conditions
    must_survive: Annotated[Table[Byte], 2, DERIVED]
    must_hold: Annotated[Table[Long], 2, DERIVED]  # a bit for each objective
    ordered: Derived[bool]  # some unit has orders
    move_head: Derived[int]  # NOBODY if the game has none
    target_heads: Derived[int]  # a bit for each head whose options are targets
    deploy_head: Derived[int]  # these two follow the ruleset's own
    deploy_phase: Derived[int]
    characters: Derived[Long]  # the address of a `Player` for each unit; 0 unless some have a `tactic`
    # The layout of the spaces, which scenarios played together share.
    head_start: Annotated[Table[int], MAX_HEADS, DERIVED]
    side_rows: Derived[int]
    # The map.
    stride: Derived[int]  # hex = r * stride + q + origin
    origin: Derived[int]
    face_shifts: Annotated[Table[int], 6, DERIVED]  # from a hex to its neighbour through each face
    rows: Derived[int]
    columns: Derived[int]
    hex_count: Derived[int]
    pivot: Derived[int]  # a hex and its half-turn image add up to this
    pivot_q: Derived[int]
    pivot_r: Derived[int]
    generated: Derived[bool]
    open_terrain: Derived[int]
    terrain_count: int
    objective_count: int  # exits included
    objective_points: Derived[int]
    longest_range: Derived[int]
    terrains: Annotated[Table[Terrain], MAX_TERRAINS + 1, BY_TERRAIN]
    objectives: Annotated[Table[Objective], MAX_OBJECTIVES, BY_OBJECTIVE]
    zone_size: Annotated[Table[int], 2, DERIVED]
    zones: Annotated[Table[Index], 2, MAX_HEXES, DERIVED]  # each side's safe hexes, those of its zone first
    zone_count: Annotated[Table[int], 2, DERIVED]  # of those; `zone_size` at most, if the zone is given
    first_missile: Annotated[Table[int], MAX_UNITS, DERIVED]  # by unit
    starts: Annotated[Table[UnitStart], MAX_UNITS, BY_UNIT]
    places: Annotated[Table[Place], MAX_HEXES, DERIVED]
    contested: Annotated[Table[Byte], MAX_HEXES + CACHE_LINE, DERIVED]  # 1 within the radius of any objective
