"""Where the objectives lie, and what they are worth."""

from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.setups import NOBODY
from hexwar_env.family.canvas import (
    Canvas,
    any_hex,
    between,
    chance,
    column_of,
    distance,
    hex_at,
    image,
    mostly_small,
)
from hexwar_env.family.deploying import is_free
from hexwar_env.family.planning import Plan
from hexwar_env.family.sketch import Sketch
from hexwar_env.family.ways import FAR

NONE_AT_ALL = 25  # percent of battles, where the family allows it
SITES = 20  # looked at for each objective


@kernel
def how_many(canvas: Canvas, plan: Plan) -> int:
    least, most = plan.objectives.least, plan.objectives.most
    if most == 0 or (least == 0 and chance(canvas, NONE_AT_ALL)):
        return 0
    choose_few = chance(canvas, 60)
    return mostly_small(canvas, max(least, 1), most) if choose_few else between(canvas, max(least, 1), most)


@kernel
def place_objectives(canvas: Canvas, plan: Plan, sketch: Sketch) -> bool:
    """An odd one lies midway. The rest come in pairs: midway too, or one nearer each side."""
    count, route = sketch.objective_count, canvas.armies[0].costs[canvas.armies[1].home]
    least, most = plan.objective_points.least, plan.objective_points.most
    room = canvas.columns * canvas.rows // max(count, 1)
    widest = 1 if room < 100 else 2 if room < 400 else 3
    lean, hex = 0, NOBODY
    for number in range(count):
        objective, second_of_pair = sketch.objectives[number], (count - number) & 1 and number > 0
        if second_of_pair:
            lean = -lean
        elif number > 0 or count & 1 == 0:
            lean = route * between(canvas, 20, 55) // 100 if chance(canvas, 60) else 0
        elif not canvas.symmetric and chance(canvas, 25):
            lean = route * between(canvas, -25, 25) // 100
        if second_of_pair and canvas.symmetric and is_free(canvas, image(canvas, hex)):
            hex, twin = image(canvas, hex), sketch.objectives[number - 1]
            objective.radius, objective.points = twin.radius, twin.points
        else:
            objective.radius = 0 if chance(canvas, 45 if room < 40 else 20) else between(canvas, 1, widest)
            objective.points = between(
                canvas, least, most if chance(canvas, 55) else least + (most - least) // 4
            )
            hex = _best_site(canvas, sketch, number, lean)
            if hex == NOBODY:
                return False
        objective.column, objective.row, canvas.marks[hex] = column_of(canvas, hex), canvas.row_of[hex], 1
    return True


@kernel
def _best_site(canvas: Canvas, sketch: Sketch, number: int, lean: int) -> int:
    """A hex about `lean` nearer the second side than the first, apart from the others and not remote."""
    first, second = canvas.armies[0], canvas.armies[1]
    route, radius = first.costs[second.home], sketch.objectives[number].radius
    centre = hex_at(canvas, (canvas.columns - 1 - (canvas.rows >> 1 & 1)) // 2, canvas.rows >> 1)
    alone = number == 0 and sketch.objective_count & 1 == 1
    if (
        alone
        and canvas.symmetric
        and is_free(canvas, centre)
        and first.costs[centre] == second.costs[centre] <= route
    ):
        return centre
    best, least_fault = NOBODY, FAR
    for _ in range(SITES):
        hex = next_free(canvas, any_hex(canvas))
        if hex == NOBODY:
            break
        near, far = first.costs[hex], second.costs[hex]
        fault = 2 * abs(near - far - lean) + max(0, near + far - route * (5 if alone else 6) // 4)
        if fault >= least_fault:
            continue
        fault += 8 * max(0, radius + 3 - _nearest_unit(canvas, hex)) + 2 * hemmed_in(canvas, hex)
        room = 2 * radius + 2 + route // 5
        if canvas.symmetric and not alone:
            fault += 3 * max(0, room - distance(canvas, hex, image(canvas, hex)))
        for other in range(number):
            placed = hex_at(canvas, sketch.objectives[other].column, sketch.objectives[other].row)
            fault += 3 * max(
                0, room - radius + sketch.objectives[other].radius - distance(canvas, hex, placed)
            )
        if fault < least_fault:
            best, least_fault = hex, fault
    return best


@kernel
def _nearest_unit(canvas: Canvas, hex: int) -> int:
    nearest = FAR
    for side in range(2):
        army = canvas.armies[side]
        for place in range(army.count):
            nearest = min(nearest, distance(canvas, hex, army.hexes[place]))
    return nearest


@kernel
def hemmed_in(canvas: Canvas, hex: int) -> int:
    """How many of its neighbours are out of reach."""
    count = 0
    for face in range(6):
        count += canvas.armies[0].costs[hex + canvas.shifts[face]] == FAR
    return count


@kernel
def next_free(canvas: Canvas, hex: int) -> int:
    """The first hex from this one on that is free and within reach."""
    for _ in range(canvas.hex_count):
        if canvas.armies[0].costs[hex] < FAR and is_free(canvas, hex):
            return hex
        hex = hex + 1 if hex + 1 < canvas.hex_count else 0
    return NOBODY
