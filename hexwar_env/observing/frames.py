"""How one side numbers a battle's hexes, units and unit types. Every table of an observation uses these."""

from typing import Annotated

from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.records import Long, Record, Short, Table
from hexwar_env.core.game import Game
from hexwar_env.core.limits import MAX_MAP_SIDE, MAX_UNITS
from hexwar_env.core.setups import NOBODY, OFF_MAP


class Frame(Record):
    """It holds for every battle of a scenario, or of a family's draw."""

    source: int  # 1 + the number of that scenario or family; 0 until it is made
    draw: Long
    side: int
    # The least and the most q and r on the map.
    west: int
    east: int
    north: int
    south: int
    type_count: int
    types: Annotated[Table[Short], MAX_UNITS]  # by row: its design
    type_rows: Annotated[Table[Short], MAX_UNITS]  # by design


@kernel
def make_frame(game: Game, frame: Frame, side: int) -> None:
    setup, frame.side = game.setup, side
    frame.west, frame.east, frame.north, frame.south = MAX_MAP_SIDE, -MAX_MAP_SIDE, MAX_MAP_SIDE, 0
    for here in range(setup.hex_count):
        place = setup.places[here]
        if place.terrain != OFF_MAP:
            frame.west, frame.east = min(frame.west, place.q), max(frame.east, place.q)
            frame.north, frame.south = min(frame.north, place.r), max(frame.south, place.r)
    frame.type_count = 0
    for design in range(setup.unit_count):
        frame.type_rows[design] = NOBODY
    for row in range(2 * setup.side_rows):
        index = unit_in_row(game, frame, row)
        if index != NOBODY and frame.type_rows[setup.starts[index].design] == NOBODY:
            design = setup.starts[index].design
            frame.types[frame.type_count], frame.type_rows[design] = design, frame.type_count
            frame.type_count += 1


@kernel
def unit_in_row(game: Game, frame: Frame, row: int) -> int:
    """Own units come first, then the enemy's, each as listed. NOBODY is in a spare row."""
    setup, enemy = game.setup, int(row >= game.setup.side_rows)
    index = setup.first_unit[frame.side ^ enemy] + row - enemy * setup.side_rows
    return index if index < setup.first_unit[(frame.side ^ enemy) + 1] else NOBODY


@kernel
def row_of_unit(game: Game, frame: Frame, index: int) -> int:
    if index == NOBODY:
        return NOBODY
    side = int(index >= game.setup.first_unit[1])
    return index - game.setup.first_unit[side] + (side ^ frame.side) * game.setup.side_rows


@kernel
def type_in_row(frame: Frame, row: int) -> int:
    """Its design. They are in the order of the first unit of each."""
    return int(frame.types[row]) if row < frame.type_count else NOBODY


@kernel
def side_of(frame: Frame, side: int) -> int:
    """0 for the side that observes, and 1 for its enemy."""
    return NOBODY if side == NOBODY else side ^ frame.side


@kernel
def turned(frame: Frame, q: int, r: int) -> tuple[int, int]:
    """B9: the second side sees the map rotated by 180°. For either, it starts at 0 and 0."""
    return (frame.east - q, frame.south - r) if frame.side else (q - frame.west, r - frame.north)


@kernel
def cell_of(game: Game, frame: Frame, where: int) -> tuple[int, int]:
    """A hex's q and r in the frame; NOBODY for both if it is not on the map."""
    if not 0 <= where < game.setup.hex_count or game.setup.places[where].terrain == OFF_MAP:
        return NOBODY, NOBODY
    return turned(frame, game.setup.places[where].q, game.setup.places[where].r)


@kernel
def face_of(frame: Frame, face: int) -> int:
    return (face + 3 * frame.side) % 6
