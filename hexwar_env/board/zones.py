"""Finding a hex for a unit that comes onto the table (B10, B14, B15). `work.kept` marks those ruled out."""

from hexwar_env.board.hexes import length, view_sign
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lanes import BYTE_LANES, byte_span
from hexwar_env.core.dice import draw
from hexwar_env.core.game import Game
from hexwar_env.core.setups import MAX_HEXES, NOBODY


@kernel
def clear_kept(game: Game) -> None:
    for here in range(0, game.setup.hex_count + BYTE_LANES, BYTE_LANES):
        game.work.kept[byte_span(here)] = 0


@kernel
def keep_taken_hexes(game: Game) -> None:
    """And no others. In a side's view, an unseen enemy takes none."""
    clear_kept(game)
    for index in range(game.setup.unit_count):
        unit = game.units[index]
        if unit.alive and not unit.reserve and not (unit.unseen and game.state.known_to):
            game.work.kept[unit.hex] = True


@kernel
def is_free(game: Game, here: int) -> bool:
    """B10: a unit is deployed on an empty hex that is passable, and has no `effect`."""
    return game.setup.terrains[game.hexes[here].terrain].safe and game.work.kept[here] == 0


@kernel
def first_free_rank(game: Game, side: int) -> int:
    """Among the side's `zones`; MAX_HEXES if none is free."""
    for rank in range(game.setup.zone_count[side]):
        if is_free(game, game.setup.zones[side, rank]):
            return rank
    return MAX_HEXES


@kernel
def nearest_free(game: Game, side: int, wanted: int) -> int:
    """Of equals, the first in the side's own view (B9). NOBODY if the map is full."""
    places, count = game.setup.places, game.setup.hex_count
    nearest, least = NOBODY, MAX_HEXES
    for rank in range(count):
        here = side * (count - 1) + view_sign(side) * rank
        hexes = length(int(places[here].q - places[wanted].q), int(places[here].r - places[wanted].r))
        if hexes < least and is_free(game, here):
            nearest, least = here, hexes
    return nearest


@kernel
def middle_of_zone(game: Game, side: int, free: bool) -> int:
    """The hex of the zone that is nearest to its centre. NOBODY if it must be `free`, and none is."""
    setup, count, q, r = game.setup, int(game.setup.zone_size[side]), 0, 0
    for rank in range(count):
        place = setup.places[setup.zones[side, rank]]
        q, r = q + int(place.q), r + int(place.r)
    middle, least = NOBODY, MAX_HEXES * count
    for rank in range(count):
        here = int(setup.zones[side, rank])
        apart = length(count * int(setup.places[here].q) - q, count * int(setup.places[here].r) - r)
        if apart < least and (not free or is_free(game, here)):
            middle, least = here, apart
    return middle


@kernel
def draw_start(game: Game, side: int) -> int:
    """A free hex of the side's zone; on a crowded map, the nearest free one beyond it, or NOBODY."""
    setup, free, count = game.setup, game.work.queue, 0
    for rank in range(setup.zone_count[side]):
        if rank >= setup.zone_size[side] and count > 0:
            break
        free[count] = setup.zones[side, rank]
        count += is_free(game, free[count])
    if count == 0:
        return nearest_free(game, side, middle_of_zone(game, side, False))
    return int(free[draw(game.state.dice, count)])


@kernel
def expected_hex(game: Game, index: int) -> int:
    """Where a unit that is yet to come is noted, until it does."""
    at = int(game.setup.starts[index].hex)
    return middle_of_zone(game, game.units[index].side, False) if at == NOBODY else at
