"""Maps of the outdoors: fields, fronts, rivers, islands and caves."""

from hexwar_env.compiler.kernels import kernel
from hexwar_env.family.canvas import (
    ANY,
    OPEN,
    Canvas,
    any_hex,
    between,
    blot,
    box,
    breadth,
    chance,
    column_of,
    depth,
    distance,
    scatter,
    strip,
    trail,
)

MOST_ISLANDS = 40
FINE = 8  # a river's course is kept in eighths of a hex


@kernel
def add_cover(canvas: Canvas, percent: int) -> None:
    """And on some maps a hazard."""
    largest = 3 + canvas.columns * canvas.rows // between(canvas, 20, 60)
    scatter(canvas, canvas.cover, percent * 2 // 3, largest)
    scatter(canvas, canvas.other_cover, percent // 3, 1 + largest // 2)
    if chance(canvas, 35):
        scatter(canvas, canvas.hazard, between(canvas, 2, 6), 1 + largest // 2)


@kernel
def paint_fields(canvas: Canvas) -> None:
    span = min(canvas.columns, canvas.rows)
    if chance(canvas, 35):
        for _ in range(between(canvas, 1, 1 + span // 14)):
            lake = any_hex(canvas)
            radius = between(canvas, 1, 1 + span // 7)
            blot(canvas, column_of(canvas, lake), canvas.row_of[lake], radius, canvas.water)
    if chance(canvas, 50):
        for _ in range(between(canvas, 1, 1 + span // 5)):
            _ridge(canvas, 2 + span // 3)
    scatter(canvas, canvas.wall, between(canvas, 0, 7), between(canvas, 1 + span // 4, 3 + span))
    add_cover(canvas, between(canvas, 8, 30))


@kernel
def _ridge(canvas: Canvas, longest: int) -> None:
    """Or a wall in the fields, with one bend."""
    start, width = any_hex(canvas), 2 if longest > 7 and chance(canvas, 40) else 1
    column, row = column_of(canvas, start), canvas.row_of[start]
    east, south = between(canvas, -longest, longest) // 2, between(canvas, -longest, longest) // 2
    for _ in range(2):
        trail(canvas, column, row, column + east, row + south, width, canvas.wall, OPEN)
        column, row = column + east, row + south
        east, south = east + between(canvas, -2, 2), south + between(canvas, -2, 2)


@kernel
def paint_front(canvas: Canvas) -> None:
    """Broken lines of trenches or walls before each army, and no man's land between."""
    for side in range(2):
        terrain = canvas.wall if chance(canvas, 35) else canvas.cover
        line = depth(canvas) * between(canvas, 18, 32) // 100
        across = between(canvas, -3, 2)
        while across < breadth(canvas):
            along, stretch = line + between(canvas, 0, 1), between(canvas, 3, 7)
            along = depth(canvas) - 1 - along if side else along
            for place in range(across, across + stretch):
                strip(canvas, along, along, place, terrain)
            across += stretch + between(canvas, 2, 4)
    scatter(canvas, canvas.wall, between(canvas, 0, 4), 4)
    scatter(canvas, canvas.water, between(canvas, -3, 3), 8)
    add_cover(canvas, between(canvas, 4, 15))


@kernel
def paint_river(canvas: Canvas) -> None:
    deep = depth(canvas)
    if deep >= 30 and chance(canvas, 35):
        _river(canvas, deep // 3, between(canvas, 1, 2), deep // 9)
        _river(canvas, deep - 1 - deep // 3, between(canvas, 1, 2), deep // 9)
    else:
        middle = (deep - 1) // 2 + (0 if canvas.symmetric else between(canvas, -deep // 8, deep // 8))
        _river(canvas, middle, between(canvas, 1, 2) + deep // 18, deep // 6)
    scatter(canvas, canvas.wall, between(canvas, 0, 5), 5)
    add_cover(canvas, between(canvas, 8, 22))


@kernel
def _river(canvas: Canvas, middle: int, width: int, sway: int) -> None:
    """From the middle out to both flanks, straying at most `sway` hexes."""
    broad = breadth(canvas)
    apart = max(5, broad // between(canvas, 1, 3 + broad // 25))
    first_ford, ford_width = between(canvas, 1, apart - 2), between(canvas, 1, 2)
    slant = between(canvas, -4, 4)
    for way in (-1, 1):
        course, drift, bank = 0, way * slant, middle - (width - 1) // 2
        for across in range(broad // 2, broad if way > 0 else -1, way):
            last, bank = bank, middle - (width - 1) // 2 + (course + FINE // 2) // FINE
            shallow = (across - first_ford) % apart < ford_width
            far = max(bank + width - 1, last)
            strip(canvas, min(bank, last + width - 1), far, across, canvas.ford if shallow else canvas.water)
            homewards = 0 if 2 * abs(course) < FINE * sway else 2 if course < 0 else -2
            drift = max(-FINE, min(FINE, drift + between(canvas, -3, 3) + homewards))
            course = max(-FINE * sway, min(FINE * sway, course + drift))


@kernel
def paint_islands(canvas: Canvas) -> None:
    _archipelago(canvas, canvas.water, canvas.ford, between(canvas, 1, 2))
    scatter(canvas, canvas.wall, between(canvas, 0, 4), 3)
    add_cover(canvas, between(canvas, 10, 24))


@kernel
def paint_caves(canvas: Canvas) -> None:
    _archipelago(canvas, canvas.wall, OPEN, between(canvas, 1, 2))
    scatter(canvas, canvas.wall, 2, 2)
    scatter(canvas, canvas.water, between(canvas, -4, 5), 7)
    add_cover(canvas, between(canvas, 3, 12))


@kernel
def _archipelago(canvas: Canvas, sea: int, causeway: int, width: int) -> None:
    """Blots of open ground, largest first, each joined to the nearest one or two before it."""
    box(canvas, 0, 0, canvas.columns, canvas.rows, sea, ANY)
    centres, radii, count = canvas.queue, canvas.marks, 0
    largest = 2 + min(canvas.columns, canvas.rows) * between(canvas, 10, 20) // 100
    for throw in range(120):
        centre, radius = any_hex(canvas), max(2, largest - largest * throw // 150)
        nearest, second = _neighbours(canvas, centre, count)
        if count == MOST_ISLANDS or (count and _shore(canvas, centre, nearest) < radius + 2):
            continue
        column, row = column_of(canvas, centre), canvas.row_of[centre]
        blot(canvas, column, row, radius, OPEN)
        for link in range(min(count, 2 if chance(canvas, 70) else 1)):
            other = centres[second if link else nearest]
            trail(canvas, column, row, column_of(canvas, other), canvas.row_of[other], width, causeway, sea)
        centres[count], radii[count] = centre, radius
        count += 1


@kernel
def _shore(canvas: Canvas, hex: int, island: int) -> int:
    """How far it is to an island's edge."""
    return distance(canvas, hex, canvas.queue[island]) - canvas.marks[island]


@kernel
def _neighbours(canvas: Canvas, hex: int, islands: int) -> tuple[int, int]:
    """The nearest island and the next."""
    nearest, second = 0, 0
    least = next_least = canvas.hex_count
    for island in range(islands):
        shore = _shore(canvas, hex, island)
        if shore < least:
            nearest, least, second, next_least = island, shore, nearest, least
        elif shore < next_least:
            second, next_least = island, shore
    return nearest, second
