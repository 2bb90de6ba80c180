"""Where the armies start."""

from hexwar_env.board.hexes import spiral, steps_within
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.setups import NOBODY
from hexwar_env.family.canvas import (
    Army,
    Canvas,
    between,
    breadth,
    chance,
    column_of,
    depth,
    distance,
    hex_at,
    image,
    inside,
)
from hexwar_env.family.planning import Plan
from hexwar_env.family.ways import toll

FIRM = 2  # the highest cost of ground that units and objectives are put on
STEPS = spiral()[: steps_within(6)].copy()


@kernel
def _hex_of(canvas: Canvas, along: int, across: int) -> int:
    return hex_at(canvas, across, along) if canvas.upright else hex_at(canvas, along, across)


@kernel
def choose_homes(canvas: Canvas, plan: Plan, in_corners: bool) -> bool:
    """Each is the first open ground on the way in from its edge or corner. Whether both are near it."""
    deep, broad, flipped = depth(canvas) - 1, breadth(canvas) - 1, chance(canvas, 30)
    corner = between(canvas, 0, 1) * broad
    inset = max(between(canvas, 0, deep // 12), (deep - plan.furthest_start + 1) // 2)
    for side in range(2):
        army, far_edge = canvas.armies[side], side != flipped
        across = (
            abs(side * broad - corner) if in_corners else broad // 2 + between(canvas, -broad, broad) // 8
        )
        army.home = NOBODY
        for along in range(inset, inset + 1 + (deep - 2 * inset) // 6):
            inwards = across + (broad - 2 * across) * along // deep
            hex = _hex_of(canvas, deep - along if far_edge else along, inwards)
            if plan.costs[canvas.terrain[hex]] == 1:
                army.home = hex
                break
        if army.home == NOBODY:
            return False
    if canvas.symmetric:
        canvas.armies[1].home = image(canvas, canvas.armies[0].home)
    return True


@kernel
def is_free(canvas: Canvas, hex: int) -> bool:
    """Whether it is firm ground on which no unit has been placed."""
    return 0 < toll(canvas, hex) <= FIRM and not canvas.marks[hex]


@kernel
def deploy(canvas: Canvas, spread: int) -> bool:
    """Lines each army up over `spread` hexes to either side of its home. Whether there was room."""
    first, second = canvas.armies[0], canvas.armies[1]
    for hex in range(canvas.hex_count):
        canvas.marks[hex] = 0
    for place in range(max(first.count, second.count)):
        for side in range(2):
            army, foe = canvas.armies[side], canvas.armies[1 - side]
            if place >= army.count:
                continue
            placed = min(place + side, foe.count)
            hex = NOBODY
            if side and canvas.symmetric and first.count == second.count:
                hex = image(canvas, first.hexes[place])
            if hex == NOBODY or not _may_start(canvas, foe, placed, hex):
                hex = _find_start(canvas, army, foe, placed, _aside(place, army.count, spread))
            if hex == NOBODY:
                hex = _find_start(canvas, army, foe, placed, 0)
            if hex == NOBODY:
                return False
            army.hexes[place], canvas.marks[hex] = hex, 1
    return True


@kernel
def _aside(place: int, count: int, spread: int) -> int:
    """The first unit stands in the middle, and the others further and further out, on either hand."""
    return (place + 1) // 2 * spread // max(count // 2, 1) * (1 if place & 1 else -1)


@kernel
def _find_start(canvas: Canvas, army: Army, foe: Army, placed: int, aside: int) -> int:
    """The nearest hex to the wished one that will do, and is no long way round from home."""
    column, row = column_of(canvas, army.home), canvas.row_of[army.home]
    ahead = between(canvas, -1, 1) if aside else 0
    column = max(0, min(canvas.columns - 1, column + (aside if canvas.upright else ahead)))
    row = max(0, min(canvas.rows - 1, row + (ahead if canvas.upright else aside)))
    for step in range(len(STEPS)):
        to_row = row + STEPS[step, 1]
        to_column = column + STEPS[step, 0] + (to_row >> 1) - (row >> 1)
        if inside(canvas, to_column, to_row):
            hex = hex_at(canvas, to_column, to_row)
            if army.costs[hex] <= abs(aside) * 5 // 4 + 7 and _may_start(canvas, foe, placed, hex):
                return hex
    return NOBODY


@kernel
def _may_start(canvas: Canvas, foe: Army, placed: int, hex: int) -> bool:
    """`placed` of the foe's units have their hexes."""
    if not is_free(canvas, hex) or distance(canvas, hex, foe.home) < canvas.gap:
        return False
    for place in range(placed):  # noqa: SIM110 (Numba compiles no generator)
        if distance(canvas, hex, foe.hexes[place]) < canvas.gap:
            return False
    return True
