"""Hexes by number, and moving units between them."""

from hexwar_env.board import paths
from hexwar_env.board.hexes import length, locate
from hexwar_env.board.sight import in_sight, line_to, look
from hexwar_env.board.travel import follow_path, paths_matter, tell_path
from hexwar_env.board.units import distance, move, take_exit
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.events import log_moved, log_step
from hexwar_env.core.setups import NOBODY
from hexwar_env.kit.records import Game, Unit


@kernel
def is_open(game: Game, where: int) -> bool:
    """Whether the hex is on the map and passable. A unit may be standing there."""
    setup = game.setup
    return bool(0 <= where < setup.hex_count and setup.terrains[game.hexes[where].terrain].cost > 0)


@kernel
def unit_at(game: Game, where: int) -> int:
    """The number of the unit that stands there, or NOBODY."""
    for index in range(game.setup.unit_count):
        if game.units[index].alive and game.units[index].hex == where:
            return index
    return NOBODY


@kernel
def neighbour(game: Game, where: int, face: int) -> int:
    """Through one of the six faces of a hex of the map. It may be off the map."""
    return paths.neighbour(game, where, 0, face % 6)


@kernel
def beyond(start: int, through: int) -> int:
    """The next hex on a straight line from a hex through its neighbour."""
    return 2 * through - start


@kernel
def hexes_apart(game: Game, one: int, other: int) -> int:
    (q, r), (other_q, other_r) = locate(game.setup, one), locate(game.setup, other)
    return length(other_q - q, other_r - r)


@kernel
def sees(game: Game, unit: Unit, other: Unit) -> bool:
    """Whether the other is within the unit's `range`, and in its sight (B6)."""
    if distance(unit, other) > unit.reach:
        return False
    look(game, unit, other.q, other.r, 0)
    return in_sight(game, line_to(unit, other))


@kernel
def require_free(game: Game, where: int) -> None:
    if not is_open(game, where) or unit_at(game, where) != NOBODY:
        raise ValueError("a rule put a unit on a hex that is off the map, impassable or taken")


@kernel
def walk(game: Game, unit: Unit, where: int) -> None:
    """To a hex that `offer_moves` offered. The event has a cheapest path. On its exit, the unit leaves."""
    if where == unit.hex or not unit.alive:
        return
    require_free(game, where)
    if paths_matter(game):
        paths.flood(game, unit.number, unit.walk)
        far = hexes_apart(game, unit.hex, where) > unit.walk
        if far or paths.cost_to_end(game, where) > unit.walk:
            raise ValueError("a rule had a unit walk to a hex that it cannot reach; use `place`")
        follow_path(game, unit, where, False, 0, 0)
        tell_path(game, unit)
    move(game, unit, where)
    take_exit(game, unit)


@kernel
def place(game: Game, unit: Unit, where: int) -> None:
    """Straight onto any free hex, as by a push or a leap."""
    if where != unit.hex and unit.alive:
        require_free(game, where)
        log_step(game, unit, where, True)
        log_step(game, unit, unit.hex, True)
        log_moved(game, unit)
        move(game, unit, where)
