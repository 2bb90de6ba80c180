"""The map while it is being drawn, and the brushes that paint it.

Only whole numbers are used, so that a seed draws the same on every machine.
"""

from typing import Annotated

from hexwar_env.board.hexes import length
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.records import Byte, Record, Short, Table
from hexwar_env.core.dice import draw
from hexwar_env.core.game import Stream
from hexwar_env.core.limits import MAX_TERRAINS, MAX_UNITS
from hexwar_env.core.setups import MAX_HEXES, OFF_MAP

OPEN = 0
ANY = -1  # as the terrain to paint over
BUCKETS = 32  # more than any cost that a route pays for a step


class Army(Record):
    count: int
    points: int
    home: int  # the hex that it starts around
    types: Annotated[Table[int], MAX_UNITS // 2]
    hexes: Annotated[Table[int], MAX_UNITS // 2]
    costs: Annotated[Table[int], MAX_HEXES]  # of the route from home to each hex


class Canvas(Record):
    """Scratch space. A border of OFF_MAP surrounds the map, so that every hex has six neighbours."""

    dice: Stream
    columns: int
    rows: int
    hex_count: int  # the border included
    shifts: Annotated[Table[int], 6]  # from a hex to its neighbour through each face
    symmetric: bool
    upright: bool  # the armies start north and south
    # The terrain that plays each part on this map.
    cover: int
    other_cover: int
    wall: int
    water: int
    ford: int
    hazard: int
    # What the armies need of the map.
    pace: int  # of the slowest unit
    gap: int
    tolls: Annotated[Table[int], MAX_TERRAINS + 1]  # by terrain: its cost, or 0 if some unit must keep out
    attacker: int  # the side, in a mission that has one
    armies: Annotated[Table[Army], 2]
    terrain: Annotated[Table[Byte], MAX_HEXES]
    row_of: Annotated[Table[Short], MAX_HEXES]
    marks: Annotated[Table[int], MAX_HEXES]
    queue: Annotated[Table[int], MAX_HEXES]
    stack: Annotated[Table[int], MAX_HEXES]
    buckets: Annotated[Table[int], BUCKETS]


@kernel
def between(canvas: Canvas, least: int, most: int) -> int:
    return least + draw(canvas.dice, max(most - least, 0) + 1)


@kernel
def mostly_small(canvas: Canvas, least: int, most: int) -> int:
    return min(between(canvas, least, most), between(canvas, least, most))


@kernel
def chance(canvas: Canvas, percent: int) -> bool:
    return draw(canvas.dice, 100) < percent


@kernel
def hex_at(canvas: Canvas, column: int, row: int) -> int:
    return (row + 1) * (canvas.columns + 2) + 1 + column - (row >> 1)


@kernel
def column_of(canvas: Canvas, hex: int) -> int:
    return hex - hex_at(canvas, 0, canvas.row_of[hex])


@kernel
def inside(canvas: Canvas, column: int, row: int) -> bool:
    return 0 <= column < canvas.columns and 0 <= row < canvas.rows


@kernel
def distance(canvas: Canvas, hex: int, other: int) -> int:
    dr = canvas.row_of[other] - canvas.row_of[hex]
    return length(other - hex - dr * (canvas.columns + 2), dr)


@kernel
def image(canvas: Canvas, hex: int) -> int:
    """Where a half turn of the map takes a hex. With an odd number of rows, that may be on the border."""
    return hex_at(canvas, 0, 0) + hex_at(canvas, canvas.columns - 1, canvas.rows - 1) - hex


@kernel
def face_towards(column: int, row: int, to_column: int, to_row: int) -> int:
    east, south = 2 * (to_column - column) + (to_row & 1) - (row & 1), to_row - row  # east is in half hexes
    if abs(east) > 3 * abs(south):
        return 0 if east > 0 else 3
    if south > 0:
        return 1 if east >= 0 else 2
    return 4 if east <= 0 else 5


@kernel
def blank(canvas: Canvas, columns: int, rows: int) -> None:
    """A rectangle of open ground."""
    canvas.columns, canvas.rows, canvas.hex_count = columns, rows, (columns + 2) * (rows + 2) + 2
    canvas.shifts[0], canvas.shifts[1], canvas.shifts[2] = 1, columns + 2, columns + 1
    for face in range(3):
        canvas.shifts[face + 3] = -canvas.shifts[face]
    for hex in range(canvas.hex_count):
        canvas.terrain[hex] = OFF_MAP
    for row in range(rows):
        for hex in range(hex_at(canvas, 0, row), hex_at(canvas, columns, row)):
            canvas.terrain[hex], canvas.row_of[hex] = OPEN, row


@kernel
def box(canvas: Canvas, left: int, top: int, right: int, bottom: int, terrain: int, over: int) -> None:
    """Paints as much of a rectangle as lies on the map, its edges included."""
    for row in range(max(top, 0), min(bottom + 1, canvas.rows)):
        for hex in range(
            hex_at(canvas, max(left, 0), row), hex_at(canvas, min(right + 1, canvas.columns), row)
        ):
            if canvas.terrain[hex] == over or (over == ANY and canvas.terrain[hex] != OFF_MAP):
                canvas.terrain[hex] = terrain


@kernel
def depth(canvas: Canvas) -> int:
    """Hexes from one army's edge of the map to the other's."""
    return canvas.rows if canvas.upright else canvas.columns


@kernel
def breadth(canvas: Canvas) -> int:
    return canvas.columns if canvas.upright else canvas.rows


@kernel
def strip(canvas: Canvas, near: int, far: int, across: int, terrain: int) -> None:
    """Paints a line of hexes that runs from one army towards the other."""
    if canvas.upright:
        box(canvas, across, near, across, far, terrain, ANY)
    else:
        box(canvas, near, across, far, across, terrain, ANY)


@kernel
def trail(
    canvas: Canvas, column: int, row: int, to_column: int, to_row: int, width: int, terrain: int, over: int
) -> None:
    while column != to_column or row != to_row:
        box(canvas, column, row, column + width - 1, row + width - 1, terrain, over)
        face = face_towards(column, row, to_column, to_row)
        if face % 3 == 0:
            column += 1 if face == 0 else -1
        else:
            column += (row & 1) - (1 if face == 2 or face == 4 else 0)
            row += 1 if face < 3 else -1


@kernel
def blot(canvas: Canvas, column: int, row: int, radius: int, terrain: int) -> None:
    """A disc with an uneven edge."""
    west, east = between(canvas, -1, 1), between(canvas, -1, 1)
    for down in range(-radius, radius + 1):
        reach = radius
        while 4 * reach * reach + 3 * down * down > 4 * radius * radius + radius:
            reach -= 1
        west = max(-1, min(radius // 2, west + between(canvas, -1, 1)))
        east = max(-1, min(radius // 2, east + between(canvas, -1, 1)))
        box(
            canvas,
            column - max(reach - west, 0),
            row + down,
            column + max(reach - east, 0),
            row + down,
            terrain,
            ANY,
        )


@kernel
def patch(canvas: Canvas, hex: int, hexes: int, terrain: int) -> None:
    """Grows a clump of about so many hexes over open ground."""
    if canvas.terrain[hex] != OPEN:
        return
    canvas.terrain[hex], canvas.stack[0], grown = terrain, hex, 1
    for _ in range(4 * hexes):
        if grown == hexes:
            break
        lot = draw(canvas.dice, 6 * grown)
        further = canvas.stack[lot // 6] + canvas.shifts[lot % 6]
        if canvas.terrain[further] == OPEN:
            canvas.terrain[further], canvas.stack[grown] = terrain, further
            grown += 1


@kernel
def any_hex(canvas: Canvas) -> int:
    return hex_at(canvas, draw(canvas.dice, canvas.columns), draw(canvas.dice, canvas.rows))


@kernel
def scatter(canvas: Canvas, terrain: int, percent: int, largest: int) -> None:
    """Patches of up to `largest` hexes, over about so much of the open ground."""
    left = canvas.columns * canvas.rows * percent // 100
    while left > 0:
        hexes = between(canvas, 1, largest)
        patch(canvas, any_hex(canvas), hexes, terrain)
        left -= hexes


@kernel
def make_symmetric(canvas: Canvas) -> None:
    """Turns one flank's half round onto the other, so that what runs between the armies stays whole."""
    for row in range(canvas.rows):
        for column in range(canvas.columns):
            hex = hex_at(canvas, column, row)
            other = image(canvas, hex)
            if canvas.rows & row & 1 and column == canvas.columns - 1:
                canvas.terrain[hex] = OFF_MAP  # its image is
            elif (canvas.upright * column, hex) < (canvas.upright * column_of(canvas, other), other):
                canvas.terrain[other] = canvas.terrain[hex]
