"""The size and shape of a map."""

from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.setups import OFF_MAP
from hexwar_env.family.canvas import ANY, Canvas, between, blank, box, chance, mostly_small
from hexwar_env.family.planning import FRONT, ISLANDS, MAZE, ROOMS, Plan

NARROWEST = 8


@kernel
def lay_outline(canvas: Canvas, plan: Plan, kind: int) -> None:
    long = mostly_small(canvas, plan.across.least, plan.across.most)
    if chance(canvas, 50):
        long = min(long, between(canvas, plan.across.least, plan.across.most))
    short = max(long * between(canvas, 50, 100) // 100, NARROWEST)
    if kind == FRONT:
        long += (plan.across.most - long) // 3
        short = min(long, max(long * between(canvas, 28, 48) // 100, plan.shallowest))
    wide = chance(canvas, 78)
    blank(canvas, long if wide else short, short if wide else long)
    canvas.upright = wide == (kind == FRONT or (3 * short > 2 * long and chance(canvas, 30)))
    if chance(canvas, 50) or kind == ISLANDS:
        return
    if kind in (ROOMS, MAZE) or chance(canvas, 25):
        _bite(canvas)
    elif wide and chance(canvas, 45):
        _cut_corners(canvas, canvas.rows // 2)
    else:
        _cut_corners(canvas, short // 3)
        _fray(canvas, 1 + short // 9)


@kernel
def _cut_corners(canvas: Canvas, rows: int) -> None:
    """Along the lines of the hexes. Half the map's rows make it a hexagon."""
    for row in range(canvas.rows):
        cut = rows - min(row, canvas.rows - 1 - row)  # in half hexes
        if cut > 0:
            box(canvas, 0, row, (cut - (row & 1) + 1) // 2 - 1, row, OFF_MAP, ANY)
            box(canvas, canvas.columns - (cut + (row & 1)) // 2, row, canvas.columns, row, OFF_MAP, ANY)


@kernel
def _fray(canvas: Canvas, deepest: int) -> None:
    columns, rows = canvas.columns, canvas.rows
    for edge in range(4):
        cut = between(canvas, 0, deepest)
        for along in range(0, rows if edge < 2 else columns, 2):
            cut = max(0, min(deepest, cut + between(canvas, -1, 1)))
            if edge < 2:
                left = edge * (columns - cut)
                box(canvas, left, along, left + cut - 1, along + 1, OFF_MAP, ANY)
            else:
                top = (edge - 2) * (rows - cut)
                box(canvas, along, top, along + 1, top + cut - 1, OFF_MAP, ANY)


@kernel
def _bite(canvas: Canvas) -> None:
    """Rectangles out of the corners or the edges: an L, an S, a U or a T."""
    for _ in range(between(canvas, 1, 2)):
        wide = canvas.columns * between(canvas, 20, 38) // 100
        high = canvas.rows * between(canvas, 20, 38) // 100
        left = between(canvas, 0, 2) * (canvas.columns - wide) // 2
        top = between(canvas, 0, 1) * (canvas.rows - high)
        box(canvas, left, top, left + wide - 1, top + high - 1, OFF_MAP, ANY)
