"""Slow, exact hex geometry, worked out from the rule book and sharing nothing with the engine."""

import heapq
import math
from fractions import Fraction
from functools import cache

FACES = ("E", "SE", "SW", "W", "NW", "NE")
# Stretched so that all is whole: a hex's corners are (0, ±2) and (±1, ±1) from its centre.
NEIGHBOURS = ((2, 0), (1, 3), (-1, 3), (-2, 0), (-1, -3), (1, -3))
EDGES = ((2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1))  # inside is a·x + b·y < 2


def centre(at):
    return 2 * at[0] + at[1] % 2, 3 * at[1]


def offset(start, end):
    return centre(end)[0] - centre(start)[0], centre(end)[1] - centre(start)[1]


def shifted(at, by):
    return (centre(at)[0] + by[0]) // 2, at[1] + by[1] // 3


def step(at, face):
    return shifted(at, NEIGHBOURS[FACES.index(face)])


def distance(start, end):
    across, rows = abs(offset(start, end)[0]), abs(start[1] - end[1])
    return rows + max(across - rows, 0) // 2


def bearing(start, facing, end):
    """Degrees clockwise from the facing, from -180 to 180. The same hex is dead ahead."""
    x, y = offset(start, end)
    degrees = math.degrees(math.atan2(y, x * math.sqrt(3))) - 60 * FACES.index(facing)
    return round((degrees + 180) % 360 - 180, 6) if x or y else 0


@cache
def _obstacles(x, y):
    """Groups of hexes, by offset, that block the line to (x, y) if all of a group do."""
    groups = []
    for hex_y in range(min(0, y) - 3, max(0, y) + 4, 3):
        for hex_x in range(min(0, x) - 2, max(0, x) + 3):
            far = abs(x * hex_y - y * hex_x) > 2 * abs(x) + abs(y)
            if far or (hex_x - hex_y) % 2 or (hex_x, hex_y) in ((0, 0), (x, y)):
                continue
            enters, leaves, group = Fraction(0), Fraction(1), [(hex_x, hex_y)]
            for (a, b), (beyond_x, beyond_y) in zip(EDGES, NEIGHBOURS, strict=True):
                rate, room = a * x + b * y, 2 + a * hex_x + b * hex_y
                if rate > 0:
                    leaves = min(leaves, Fraction(room, rate))
                elif rate < 0:
                    enters = max(enters, Fraction(room, rate))
                elif room < 0:
                    leaves = Fraction(-1)
                elif room == 0:
                    group.append((hex_x + beyond_x, hex_y + beyond_y))
            if enters < leaves:
                groups.append(group)
    return groups


def sees(start, end, blockers):
    groups = _obstacles(*offset(start, end))
    return not any(all(shifted(start, by) in blockers for by in group) for group in groups)


def cheapest(starts, tolls, faces=FACES):
    """The least that it costs to reach each hex. `tolls` has the hexes that can be entered."""
    spent, queue = {}, [(0, start) for start in sorted(starts)]
    while queue:
        cost, here = heapq.heappop(queue)
        if here not in spent:
            spent[here] = cost
            for there in (step(here, face) for face in faces):
                if there in tolls:
                    heapq.heappush(queue, (cost + tolls[there], there))
    return spent


def symbols(rows):
    """The hexes of a map, each with its symbol."""
    return {(c, r): symbol for r, row in enumerate(rows) for c, symbol in enumerate(row) if symbol != "-"}


def drawn(marks, width=9, height=5):
    return ["".join(marks.get((column, row), ".") for column in range(width)) for row in range(height)]


def scattered(rng, choices, width, height):
    return ["".join(rng.choices(choices, k=width)) for _ in range(height)]
