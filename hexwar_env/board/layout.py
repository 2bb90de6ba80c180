"""Lays out a sketch in a `Setup`: map, objectives, armies and mission. Written scenarios are sketched too."""

from typing import TYPE_CHECKING, Annotated, Any

from hexwar_env.board.hexes import STEPS, covers, length, view_sign
from hexwar_env.board.stakes import weigh_stakes
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lanes import BYTE_LANES
from hexwar_env.compiler.records import Record, Short, Table
from hexwar_env.core.limits import MAX_ABILITIES, MAX_MAP_SIDE
from hexwar_env.core.setups import ATTACK, GUARD_UNIT, NOBODY, OFF_MAP, Setup

if TYPE_CHECKING:
    from hexwar_env.family.sketch import Sketch, SketchedObjective, SketchedSide


class Profile(Record):
    """What the board needs to know of a unit type."""

    points: int
    health: int
    range: int
    sight: int  # 0 if it has the scenario's
    missile_count: int
    missiles: Annotated[Table[Short], MAX_ABILITIES]  # the type that each launcher launches


@kernel
def count_hexes(columns: int, rows: int) -> int:
    """The map's, and those of the border around it."""
    return (rows + 2) * (columns + 2) - (rows >> 1)


@kernel
def hex_at(setup: Setup, column: int, row: int) -> int:
    return setup.origin + row * setup.stride + column - (row >> 1)


@kernel
def lay_map(setup: Setup, sketch: "Sketch") -> None:
    setup.rows, setup.columns, setup.hex_count = (
        sketch.rows,
        sketch.columns,
        count_hexes(sketch.columns, sketch.rows),
    )
    setup.stride, setup.origin = sketch.columns + 2, sketch.columns + 3
    for here in range(setup.hex_count):
        place = setup.places[here]
        place.q, place.r, place.terrain, place.zones, place.objectives = 0, -1, OFF_MAP, 0, 0
    west, east, north, south = 2 * MAX_MAP_SIDE, 0, MAX_MAP_SIDE, 0  # west and east in half hexes
    for row in range(sketch.rows):
        for column in range(sketch.columns):
            place = setup.places[hex_at(setup, column, row)]
            place.q, place.r = column - (row >> 1), row
            place.terrain = sketch.terrain[row * sketch.columns + column]
            if place.terrain != OFF_MAP:
                west, east = min(west, 2 * column + row % 2), max(east, 2 * column + row % 2)
                north, south = min(north, row), row
    setup.pivot_q, setup.pivot_r = (west + east - north - south) // 2, north + south
    setup.pivot = setup.pivot_r * setup.stride + setup.pivot_q + 2 * setup.origin
    for face in range(6):
        setup.face_shifts[face] = STEPS[1 + face].dq + STEPS[1 + face].dr * setup.stride


@kernel
def lay_objectives(setup: Setup, sketch: "Sketch") -> None:
    for here in range(setup.hex_count + BYTE_LANES):
        setup.contested[here] = 0
    setup.objective_count, setup.objective_points = sketch.objective_count, 0
    for index in range(sketch.objective_count):
        objective, sketched = setup.objectives[index], sketch.objectives[index]
        objective.hex = hex_at(setup, sketched.column, sketched.row)
        objective.q, objective.r = setup.places[objective.hex].q, setup.places[objective.hex].r
        objective.radius, objective.side = sketched.radius, int(sketched.owner) - 1
        objective.is_exit, objective.exit_points = sketched.is_exit, sketched.points * sketched.is_exit
        objective.points = sketched.points - objective.exit_points
        setup.objective_points += objective.points
        setup.mission |= objective.side != NOBODY
        cover_hexes(setup, index, sketched)


@kernel
def cover_hexes(setup: Setup, index: int, objective: "SketchedObjective") -> None:
    radius = objective.radius
    west, east = max(0, objective.column - radius), min(setup.columns, objective.column + radius + 1)
    for row in range(max(0, objective.row - radius), min(setup.rows, objective.row + radius + 1)):
        for here in range(hex_at(setup, west, row), hex_at(setup, east, row)):
            place = setup.places[here]
            if covers(setup.objectives[index], place.q, place.r):
                place.objectives |= 1 << index
                setup.contested[here] = 1


@kernel
def add_unit(setup: Setup, profiles: Table[Profile], unit_type: int, where: int, facing: int) -> None:
    start = setup.starts[setup.unit_count]
    start.unit_type, start.hex, start.facing = unit_type, where, facing
    start.health = start.full_health = profiles[unit_type].health
    start.points, start.reserve = 0, True
    start.arrives_at_hex = False
    start.hunted = start.arrives = start.order = start.order_target = start.exits = start.exit_points = 0
    setup.unit_count += 1


@kernel
def add_army(setup: Setup, sketch: "Sketch", profiles: Table[Profile], side: int) -> None:
    """The side's units, then a missile for each of their launchers."""
    first, count = setup.unit_count, sketch.unit_counts[side]
    for rank in range(count):
        unit = sketch.units[side * sketch.unit_counts[0] + rank]
        where = NOBODY if unit.column == NOBODY else hex_at(setup, unit.column, unit.row)
        add_unit(setup, profiles, unit.type, where, unit.facing)
    setup.first_unit[side], setup.full_health[side] = first, 0
    for index in range(first, first + count):
        start = setup.starts[index]
        profile = profiles[start.unit_type]
        start.points, start.reserve = profile.points, False
        setup.full_health[side] += start.full_health
        setup.first_missile[index] = setup.unit_count
        for launcher in range(profile.missile_count):
            add_unit(setup, profiles, profile.missiles[launcher], NOBODY, 3 * side)


@kernel
def lay_armies(setup: Setup, sketch: "Sketch", profiles: Table[Profile]) -> None:
    setup.unit_count, setup.longest_range, points = 0, 1, 0
    for side in range(2):
        add_army(setup, sketch, profiles, side)
    setup.first_unit[2], setup.fielded = setup.unit_count, sketch.unit_counts[0] + sketch.unit_counts[1]
    for index in range(setup.unit_count):
        points += setup.starts[index].points
        setup.longest_range = max(setup.longest_range, profiles[setup.starts[index].unit_type].range)
    setup.mean_points = max(1, points / setup.fielded)
    setup.stakes = max(1, points // 2 + setup.scorings * setup.rounds * setup.objective_points)


@kernel
def lay_duties(setup: Setup, sketch: "Sketch") -> None:
    """What the mission says of each unit. The first side's missiles lie between the two armies."""
    count = int(sketch.unit_counts[0])
    missiles = setup.first_unit[1] - count
    for rank in range(setup.fielded):
        unit, start = sketch.units[rank], setup.starts[rank + missiles * (rank >= count)]
        start.health -= unit.health_lost
        start.hunted, start.arrives, start.exits = unit.hunted, unit.arrives, unit.exits
        start.arrives_at_hex = unit.arrives > 1 and start.hex != NOBODY
        is_second_side = unit.order in (GUARD_UNIT, ATTACK) and unit.order_target >= count
        start.order, start.order_target = unit.order, unit.order_target + missiles * is_second_side
        setup.mission |= unit.arrives > 1 or unit.order != 0
        setup.ordered |= unit.order != 0
        best = 0
        for index in range(setup.objective_count if unit.exits else 0):
            best = max(best, int(setup.objectives[index].exit_points) * (unit.exits >> index & 1))
        start.exit_points = best
        setup.stakes += best


@kernel
def lay_zone(setup: Setup, zone: "SketchedSide", side: int) -> None:
    """Its safe hexes, in the side's own view."""
    centre, count = setup.places[hex_at(setup, zone.column, zone.row)], 0
    for rank in range(setup.hex_count):
        here = side * (setup.hex_count - 1) + view_sign(side) * rank
        place = setup.places[here]
        near = length(int(place.q - centre.q), int(place.r - centre.r)) <= zone.radius
        in_columns = zone.columns[0] <= place.q + (place.r >> 1) <= zone.columns[1]
        if (
            near
            and in_columns
            and zone.rows[0] <= place.r <= zone.rows[1]
            and setup.terrains[place.terrain].safe
        ):
            setup.zones[side, count] = here
            count += 1
    setup.zone_size[side] = setup.zone_count[side] = count


@kernel
def lay_sides(setup: Setup, sketch: "Sketch") -> None:
    for side in range(2):
        sketched = sketch.sides[side]
        setup.zoned[side], setup.by_player[side] = sketched.zoned, sketched.by_player
        setup.condition_count[side] = sketched.condition_count
        setup.mission |= sketched.zoned or sketched.by_player or sketched.condition_count > 0
        for number in range(sketched.condition_count):
            setup.victory[side, number] = sketched.victory[number]
        if sketched.zoned:
            lay_zone(setup, sketched, side)


@kernel
def lay_fog(setup: Setup, sketch: "Sketch", profiles: Table[Profile]) -> None:
    """B16: a unit type's `sight` replaces the scenario's."""
    setup.longest_sight = 0
    for index in range(setup.unit_count):
        start = setup.starts[index]
        own = profiles[start.unit_type].sight
        start.sight = own if own else sketch.sight
        setup.longest_sight = max(setup.longest_sight, start.sight)
    setup.longest_range = max(setup.longest_range, setup.longest_sight)
    west = 2 * MAX_MAP_SIDE  # in half hexes, like `middle`
    for here in range(setup.hex_count):
        if setup.places[here].terrain != OFF_MAP:
            west = min(west, 2 * setup.places[here].q + setup.places[here].r)
    for side in range(2):
        mark_zone(setup, side, setup.pivot_q + setup.pivot_r / 2, west)


@kernel
def mark_zone(setup: Setup, side: int, middle: float, west: int) -> None:
    """B16: a side is taken to start in its `zone`, or else in the quarter of the map at its edge."""
    if setup.zoned[side]:
        for rank in range(setup.zone_size[side]):
            setup.places[setup.zones[side, rank]].zones |= 1 << side
        return
    for here in range(setup.hex_count):
        place = setup.places[here]
        if 2 * view_sign(side) * (middle - 2 * place.q - place.r) >= middle - west:
            place.zones |= 1 << side


@kernel
def copy_designs(setup: Any, designs: Any) -> None:
    """Only those in play, so that they lie close together."""
    count = 0
    for index in range(setup.unit_count):
        start, first_alike = setup.starts[index], 0
        while setup.starts[first_alike].unit_type != start.unit_type:
            first_alike += 1
        if first_alike < index:
            start.design = setup.starts[first_alike].design
        else:
            start.design, setup.designs[count] = count, designs[start.unit_type]
            count += 1


def lay_out(
    setups: Table[Setup],
    numbers: Any,  # (m,) which setups; each has its terrain and the ruleset's own fields already
    sketches: Any,  # (m,)
    profiles: Table[Profile],  # by unit type
    designs: Any,  # by unit type
) -> int:
    for row in range(len(numbers)):
        setup, sketch = setups[numbers[row]], sketches[row]
        setup.rounds, setup.mission, setup.fog = sketch.rounds, False, sketch.sight > 0
        setup.ordered = False
        lay_map(setup, sketch)
        lay_objectives(setup, sketch)
        lay_armies(setup, sketch, profiles)
        lay_duties(setup, sketch)
        lay_sides(setup, sketch)
        if setup.fog:
            lay_fog(setup, sketch, profiles)
        weigh_stakes(setup)
        copy_designs(setup, designs)
    return len(numbers)
