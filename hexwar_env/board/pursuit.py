"""The routes to the enemy: to where they stand, and to where they could be shot from."""

from hexwar_env.board.atlas import (
    NEXT_PURSUIT,
    PURSUIT_COUNT,
    PURSUIT_FIRST,
    PURSUIT_GAIT,
    PURSUIT_LEVEL,
    PURSUITS_KEPT,
    gait_at,
    keep_gait,
    pursuit_page,
    take_place,
)
from hexwar_env.board.floods import (
    NO_ROUTE,
    add_goal,
    add_goals,
    is_finished,
    rise,
    route_from,
    toll_of,
    write_routes,
)
from hexwar_env.board.routes import begin_routes, gait_of, pace, progress
from hexwar_env.board.sight import LINES, each_in_sight, line_number, look
from hexwar_env.board.units import GONE, IN_RESERVE, distance
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lanes import LANES, across, bits, either, greater, lesser, numbers, single, span
from hexwar_env.compiler.records import Table
from hexwar_env.core.game import Game, Quarry, Unit
from hexwar_env.core.setups import NOBODY
from hexwar_env.core.shared_columns import PER_HEX

LESSER_WORTH = 4.0  # an enemy worth so many times less than the best counts as a DETOUR further away,
DETOUR = 3  # and again for each halving
SLACK = 5  # a route that is longer than the straight line by this, and by half, is roundabout


@kernel
def add_quarry(game: Game, foe: int, nearest: int, farthest: int) -> None:
    """An enemy to go after. It cannot be shot if `farthest` is 0."""
    quarry = game.work.quarries[game.work.quarry_count]
    quarry.unit, quarry.nearest, quarry.farthest = foe, nearest, farthest
    game.work.quarry_count += 1


@kernel
def list_quarries(game: Game, unit: Unit, nearest: int) -> None:
    """Every enemy but for missiles, which are gone too soon. The unit shoots from `nearest` to its reach."""
    game.work.quarry_count = 0
    for index in range(game.setup.first_unit[1 - unit.side], game.setup.first_unit[2 - unit.side]):
        if game.state.marks[index] & (GONE | IN_RESERVE) == 0:
            add_quarry(game, index, nearest, unit.reach)


@kernel
def pursue(game: Game, unit: Unit, steps: int) -> None:
    """Put in `flood.routes` those to `work.quarries`, from the hexes within so many steps of the unit."""
    flood_from_quarries(game, gait_of(game, unit))
    read_routes(game, unit, steps)


@kernel
def longest_detour(unit: Unit, move: int) -> int:
    """No column tells apart the routes that are longer than the unit's own by more than this."""
    return max(move, 2 * pace(unit))


@kernel
def read_routes(game: Game, unit: Unit, steps: int) -> None:
    """Flood on, and put in `flood.routes` those from the hexes within so many steps of the unit."""
    rise(game, unit.hex, longest_detour(unit, steps))
    half = steps * game.setup.stride
    write_routes(game, game.work.flood.routes, 0, unit.hex - half, unit.hex + half + 1)


@kernel
def pursue_together(game: Game, unit: Unit) -> int:
    """The same for a whole side that moves in one turn: a page of `game.routes`, right for the unit's move.

    Units of one gait share it while the enemy keeps still, if their quarries are as many and begin alike.
    """
    work, routes, gait, kept = game.work, game.routes, gait_of(game, unit), NOBODY
    for place in range(PURSUITS_KEPT):
        alike = (gait_at(game, PURSUIT_GAIT + place) == gait) & (
            routes[PURSUIT_COUNT + place] == work.quarry_count
        )
        kept = either(alike & (routes[PURSUIT_FIRST + place] == work.quarries[0].unit), place, kept)
    if kept == NOBODY:
        kept = take_place(game, NEXT_PURSUIT, PURSUITS_KEPT)
    elif routes[pursuit_page(game, kept) + unit.hex] + longest_detour(unit, 0) < routes[PURSUIT_LEVEL + kept]:
        return pursuit_page(game, kept)
    flood_from_quarries(game, gait)
    for index in range(game.setup.first_unit[unit.side], game.setup.first_unit[unit.side + 1]):
        if game.units[index].alive:
            rise(game, game.units[index].hex, longest_detour(game.units[index], 0))
    keep_gait(game, PURSUIT_GAIT + kept, gait)
    routes[PURSUIT_FIRST + kept] = work.quarries[0].unit
    routes[PURSUIT_COUNT + kept] = work.quarry_count
    routes[PURSUIT_LEVEL + kept] = 2 * NO_ROUTE if is_finished(work.flood) else work.flood.level
    write_routes(game, routes, pursuit_page(game, kept), 0, game.setup.hex_count)
    return pursuit_page(game, kept)


@kernel
def flood_from_quarries(game: Game, gait: int) -> None:
    work, most = game.work, 0.0
    begin_routes(game, gait)
    for rank in range(work.quarry_count):
        most = max(most, game.units[work.quarries[rank].unit].worth)
    for rank in range(work.quarry_count):
        foe = game.units[work.quarries[rank].unit]
        detour, worth = 0, LESSER_WORTH * foe.worth
        while worth <= most:
            detour, worth = detour + DETOUR, 2 * worth
        add_goal(game, foe.hex, detour)


@kernel
def flood_from_shots(game: Game, unit: Unit) -> None:
    """Sight is slow to work out, so enemies are added nearest first, while one could still do better."""
    work, own_toll = game.work, toll_of(game, unit.hex)
    while work.quarry_count:
        nearest, least = 0, NO_ROUTE
        for rank in range(work.quarry_count):
            quarry = work.quarries[rank]
            gap = distance(unit, game.units[quarry.unit]) - quarry.farthest
            if quarry.farthest > 0 and gap < least:
                nearest, least = rank, gap
        if least + 1 >= min(route_from(game, unit.hex) + own_toll, NO_ROUTE):
            break
        add_firing_places(game, work.quarries[nearest])
        work.quarries[nearest].farthest = 0
        rise(game, unit.hex, 0)


@kernel
def add_firing_places(game: Game, quarry: Quarry) -> None:
    setup, foe, reach = game.setup, game.units[quarry.unit], quarry.farthest
    look(game, foe, foe.q, foe.r, reach)
    for r in range(max(foe.r - reach, 0), min(foe.r + reach + 1, setup.rows)):
        first = max(foe.q - reach + max(foe.r - r, 0), -(r >> 1))
        past = min(foe.q + reach + min(foe.r - r, 0) + 1, setup.columns - (r >> 1))
        for q in range(first, past, LANES):
            line = across(LINES, span(line_number(foe, q, r)))
            in_range = (numbers(span(q)) < past) & (line.distance >= quarry.nearest)
            add_goals(game, r * setup.stride + q + setup.origin, in_range & each_in_sight(game, line))


@kernel
def describe_pursuit(game: Game, unit: Unit, move: int, gap: int, routes: Table[int], page: int) -> None:
    """Fill each destination's columns from its route to `work.quarries`, of which one is `gap` hexes off."""
    work, rows, there, shots = game.work, game.work.rows, game.work.destinations.hex, 0
    route = int(routes[page + unit.hex])
    for first in range(0, work.option_count, LANES):
        these = span(first)
        onward, has_shot = routes[page + there[these]], rows.best_damage[these] > 0
        rows.enemy_progress[these] = progress(unit, route, onward)
        to_range = greater(lesser(onward, route + move) - unit.reach, 1)
        rows.shot_route[these] = either(has_shot, 0, to_range) * single(PER_HEX)
        shots |= bits(has_shot)
    roundabout = route > gap + max(gap // 2, SLACK) and gap <= unit.reach + pace(unit)
    if route == NO_ROUTE or (roundabout and not shots):
        describe_firing_places(game, unit, move)


@kernel
def describe_firing_places(game: Game, unit: Unit, move: int) -> None:
    """Where the way to a near enemy is roundabout, or there is none, a shot may be had elsewhere."""
    work, routes, there = game.work, game.work.flood.routes, game.work.destinations.hex
    begin_routes(game, gait_of(game, unit))
    flood_from_shots(game, unit)
    read_routes(game, unit, move)
    for first in range(0, work.option_count, LANES):
        route = lesser(routes[there[span(first)]], routes[unit.hex] + move)
        work.rows.shot_route[span(first)] = route * (routes[unit.hex] < NO_ROUTE) * single(PER_HEX)
