"""The ways across a drawn map that every unit can walk: opening them, and measuring them."""

from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.setups import NOBODY, OFF_MAP
from hexwar_env.family.canvas import BUCKETS, OPEN, Army, Canvas, image

FAR = 1_000_000


@kernel
def toll(canvas: Canvas, hex: int) -> int:
    return canvas.tolls[canvas.terrain[hex]]


@kernel
def measure_routes(canvas: Canvas, army: Army) -> int:
    """Fills in `army.costs`, and counts the hexes reached. A step's cost depends only on the hex entered,
    so the first way found to a hex is the best (Dial's algorithm)."""
    costs, buckets, behind = army.costs, canvas.buckets, canvas.queue
    for hex in range(canvas.hex_count):
        costs[hex] = FAR
    for bucket in range(BUCKETS):
        buckets[bucket] = NOBODY
    costs[army.home], buckets[0], behind[army.home] = 0, army.home, NOBODY
    cost, reached, done = 0, 1, 0
    while done < reached:
        hex, buckets[cost % BUCKETS] = buckets[cost % BUCKETS], NOBODY
        while hex != NOBODY:
            for face in range(6):
                other = hex + canvas.shifts[face]
                step = toll(canvas, other)
                if costs[other] == FAR and step:
                    bucket = (cost + step) % BUCKETS
                    costs[other], behind[other], buckets[bucket] = cost + step, buckets[bucket], other
                    reached += 1
            hex, done = behind[hex], done + 1
        cost += 1
    return reached


@kernel
def walkable_hexes(canvas: Canvas) -> int:
    count = 0
    for hex in range(canvas.hex_count):
        count += toll(canvas, hex) > 0
    return count


@kernel
def open_ways(canvas: Canvas, start: int) -> None:
    """Joins every pocket of walkable ground to `start`, where the least must be dug through."""
    came_from, walkable, blocked = canvas.marks, canvas.stack, canvas.queue
    for hex in range(canvas.hex_count):
        came_from[hex] = NOBODY
    came_from[start], walkable[0] = start, start
    waiting, first, last = 1, 0, 0
    while waiting or first < last:
        digging = not waiting
        if digging:
            hex, first = blocked[first], first + 1
        else:
            hex, waiting = walkable[waiting - 1], waiting - 1
        for face in range(6):
            other = hex + canvas.shifts[face]
            if came_from[other] != NOBODY or canvas.terrain[other] == OFF_MAP:
                continue
            if toll(canvas, other):
                came_from[other], walkable[waiting] = other, other
                waiting += 1
                if digging:
                    _dig_back(canvas, hex)
            else:
                came_from[other], blocked[last] = hex, other
                last += 1


@kernel
def _dig_back(canvas: Canvas, hex: int) -> None:
    came_from = canvas.marks
    while came_from[hex] != hex:
        if not toll(canvas, hex):
            wet = canvas.terrain[hex] == canvas.water and canvas.tolls[canvas.ford]
            canvas.terrain[hex] = canvas.ford if wet else OPEN
            if canvas.symmetric:
                canvas.terrain[image(canvas, hex)] = canvas.terrain[hex]
        hex = came_from[hex]
