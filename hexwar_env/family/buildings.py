"""Maps of straight walls: rooms, streets and mazes."""

from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.records import Table
from hexwar_env.family.canvas import ANY, OPEN, Canvas, between, box, chance, scatter
from hexwar_env.family.landscapes import add_cover


@kernel
def paint_rooms(canvas: Canvas) -> None:
    """Splits the floor with a wall, then each part again. Doors come last, so that no wall blocks one."""
    rooms, doors = canvas.queue, canvas.marks
    narrowest = between(canvas, 2, 3) + (canvas.columns + canvas.rows) // 45
    waiting, walls = _note(rooms, 0, 0, 0, canvas.columns - 1, canvas.rows - 1), 0
    while waiting:
        waiting -= 4
        left, top, right, bottom = rooms[waiting], rooms[waiting + 1], rooms[waiting + 2], rooms[waiting + 3]
        longer = max(right - left, bottom - top)
        if longer < 2 * narrowest + 1 or (walls > 8 and longer < 4 * narrowest and chance(canvas, 25)):
            _furnish(canvas, left, top, right, bottom)
        elif right - left == longer:
            cut = between(canvas, left + narrowest, right - narrowest)
            box(canvas, cut, top, cut, bottom, canvas.wall, ANY)
            walls = _note(doors, walls, cut, top, cut, bottom)
            waiting = _note(
                rooms, _note(rooms, waiting, left, top, cut - 1, bottom), cut + 1, top, right, bottom
            )
        else:
            cut = between(canvas, top + narrowest, bottom - narrowest)
            box(canvas, left, cut, right, cut, canvas.wall, ANY)
            walls = _note(doors, walls, left, cut, right, cut)
            waiting = _note(
                rooms, _note(rooms, waiting, left, top, right, cut - 1), left, cut + 1, right, bottom
            )
    for wall in range(0, walls, 4):
        _pierce(canvas, doors[wall], doors[wall + 1], doors[wall + 2], doors[wall + 3], 3 * narrowest + 1)
    add_cover(canvas, between(canvas, 0, 6))


@kernel
def _note(boxes: Table[int], used: int, left: int, top: int, right: int, bottom: int) -> int:
    boxes[used], boxes[used + 1], boxes[used + 2], boxes[used + 3] = left, top, right, bottom
    return used + 4


@kernel
def _furnish(canvas: Canvas, left: int, top: int, right: int, bottom: int) -> None:
    """Perhaps a pillar, a pool or a heap in the middle of a room."""
    if min(right - left, bottom - top) >= 2 and chance(canvas, 45):
        lot = between(canvas, 0, 5)
        terrain = canvas.wall if lot == 0 else canvas.water if lot == 1 else canvas.cover
        inset_x, inset_y = (right - left + 1) * 2 // 5, (bottom - top + 1) * 2 // 5
        box(canvas, left + inset_x, top + inset_y, right - inset_x, bottom - inset_y, terrain, ANY)


@kernel
def _pierce(canvas: Canvas, left: int, top: int, right: int, bottom: int, apart: int) -> None:
    """Doors in a straight wall, about one in every so many hexes."""
    long = right - left + bottom - top + 1
    count = 1 + long // (apart + 1)
    for door in range(count):
        wide = between(canvas, 0, 1) if long > 3 else 0
        along = between(canvas, long * door // count, long * (door + 1) // count - 1 - wide)
        if left == right:
            box(canvas, left, top + along, left, top + along + wide, OPEN, canvas.wall)
        else:
            box(canvas, left + along, top, left + along + wide, top, OPEN, canvas.wall)


@kernel
def paint_streets(canvas: Canvas) -> None:
    largest = 4 + (canvas.columns + canvas.rows) // 22
    edges, count = canvas.queue, 0
    left = between(canvas, -1, 2)
    while left < canvas.columns:
        edges[count], edges[count + 1] = left, left + between(canvas, largest // 2, largest) - 1
        left = edges[count + 1] + 1 + _street_width(canvas)
        count += 2
    top = between(canvas, -1, 1)
    while top < canvas.rows:
        bottom = top + between(canvas, largest // 2, largest) - 1
        for block in range(0, count, 2):
            _build(canvas, edges[block], top, edges[block + 1], bottom)
        top = bottom + 1 + _street_width(canvas)
    add_cover(canvas, between(canvas, 0, 6))


@kernel
def _street_width(canvas: Canvas) -> int:
    return between(canvas, 1, 2) + (1 if canvas.columns > 20 and chance(canvas, 35) else 0)


@kernel
def _build(canvas: Canvas, left: int, top: int, right: int, bottom: int) -> None:
    """A square, a park, a ruin, or a house that can be entered if it is large enough."""
    lot = between(canvas, 0, 9)
    if lot == 0:
        return
    if lot <= 2:
        box(canvas, left, top, right, bottom, canvas.cover, ANY)
        if lot == 2:
            box(canvas, left, top, left, between(canvas, top, bottom), canvas.wall, ANY)
            box(canvas, left, top, between(canvas, left, right), top, canvas.wall, ANY)
        return
    box(canvas, left, top, right, bottom, canvas.wall, ANY)
    if min(right - left, bottom - top) >= 3 and lot >= 5:
        box(canvas, left + 1, top + 1, right - 1, bottom - 1, canvas.other_cover if lot == 5 else OPEN, ANY)
        row, column = top if chance(canvas, 50) else bottom, left if chance(canvas, 50) else right
        _pierce(canvas, left + 1, row, right - 1, row, canvas.columns)
        if chance(canvas, 60):
            _pierce(canvas, column, top + 1, column, bottom - 1, canvas.rows)


@kernel
def paint_maze(canvas: Canvas) -> None:
    """A random depth-first walk over a grid of cells, and then some more openings for loops."""
    pitch = between(canvas, 2, 3) + (canvas.columns + canvas.rows) // 45
    wide, high = (canvas.columns + 1) // pitch, (canvas.rows + 1) // pitch
    box(canvas, 0, 0, canvas.columns, canvas.rows, canvas.wall, ANY)
    seen, path = canvas.marks, canvas.stack
    for cell in range(wide * high):
        seen[cell] = 0
    path[0], steps = between(canvas, 0, wide * high - 1), 1
    seen[path[0]] = 1
    while steps:
        cell, first, turn = path[steps - 1], between(canvas, 0, 3), 1 + 2 * between(canvas, 0, 1)
        steps -= 1
        for way in range(4):
            other = _next_cell(cell, (first + way * turn) % 4, wide, high)
            if not seen[other]:
                _join(canvas, cell, other, wide, high)
                seen[other], path[steps + 1] = 1, other
                steps += 2
                break
    for _ in range(1 + wide * high * between(canvas, 20, 45) // 100):
        cell = between(canvas, 0, wide * high - 1)
        _join(canvas, cell, _next_cell(cell, between(canvas, 0, 3), wide, high), wide, high)
    scatter(canvas, canvas.cover, between(canvas, 0, 7), 3)


@kernel
def _next_cell(cell: int, way: int, wide: int, high: int) -> int:
    """The same cell, where that way leads out of the maze."""
    column, row = cell % wide + (way == 0) - (way == 2), cell // wide + (way == 1) - (way == 3)
    return row * wide + column if 0 <= column < wide and 0 <= row < high else cell


@kernel
def _join(canvas: Canvas, cell: int, other: int, wide: int, high: int) -> None:
    """Clears two cells and the wall between them."""
    first, last, columns, rows = min(cell, other), max(cell, other), canvas.columns + 1, canvas.rows + 1
    left, right = first % wide * columns // wide, (last % wide + 1) * columns // wide - 2
    box(canvas, left, first // wide * rows // high, right, (last // wide + 1) * rows // high - 2, OPEN, ANY)
