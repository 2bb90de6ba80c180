"""The routes to the enemy: to where they stand, and to where they could be shot from."""

from hexwar_env.board.atlas import (
    NEXT_PURSUIT,
    PURSUIT_COUNT,
    PURSUIT_FIRST,
    PURSUIT_GAIT,
    PURSUIT_STEPS,
    PURSUITS_KEPT,
    pursuit_page,
    take_place,
)
from hexwar_env.board.goals import progress
from hexwar_env.board.pieces import distance
from hexwar_env.board.routes import (
    EVERYWHERE,
    MARGIN,
    NO_ROUTE,
    add_goal,
    add_goals,
    begin_flood,
    gait_of,
    spread,
    tolls_for,
    write_routes,
)
from hexwar_env.board.sight import each_in_sight, line_from, look
from hexwar_env.core.game import IMPASSABLE, Game, Piece, Quarry
from hexwar_env.core.kernels import kernel
from hexwar_env.core.lanes import LANES, across, bits, either, greater, lesser, numbers, single, span
from hexwar_env.core.rows import PER_HEX

LESSER_WORTH = 4.0  # an enemy worth so many times less than the best counts as a DETOUR further away,
DETOUR = 3  # and again for each halving
WHOLE_MAP = NO_ROUTE - 2 * IMPASSABLE  # steps
SLACK = 5  # a route that is longer than the straight line by this, and by half, is roundabout


@kernel
def add_quarry(game: Game, foe: int, nearest: int, farthest: int) -> None:
    """An enemy to go after. It cannot be shot if `farthest` is 0."""
    quarry = game.work.quarries[game.work.quarry_count]
    quarry.unit, quarry.nearest, quarry.farthest = foe, nearest, farthest
    game.work.quarry_count += 1


@kernel
def pursuit_for(game: Game, unit: Piece, beyond: int) -> int:
    """The page of the routes to `work.quarries`, which is right for the hexes so many steps from the unit.

    Units of one gait share it while the enemy keeps still, if their quarries are as many and begin alike.
    """
    work, routes, gait = game.work, game.routes, gait_of(game, unit)
    for kept in range(PURSUITS_KEPT):
        alike = (routes[PURSUIT_FIRST + kept] == work.quarries[0].unit) & (
            routes[PURSUIT_COUNT + kept] == work.quarry_count
        )
        if alike & (routes[PURSUIT_GAIT + kept] == gait):
            toll = max(game.hexes[unit.hex].toll, 2)  # or more than its gait pays
            if (
                int(routes[pursuit_page(game, kept) + unit.hex]) + toll + beyond
                <= routes[PURSUIT_STEPS + kept]
            ):
                return pursuit_page(game, kept)
            flood_from_quarries(game, gait, EVERYWHERE, 0)
            return keep_pursuit(game, kept, gait)
    flood_from_quarries(game, gait, unit.hex, beyond)
    return keep_pursuit(game, take_place(game, NEXT_PURSUIT, PURSUITS_KEPT), gait)


@kernel
def keep_pursuit(game: Game, kept: int, gait: int) -> int:
    work, routes = game.work, game.routes
    routes[PURSUIT_GAIT + kept], routes[PURSUIT_FIRST + kept] = gait, work.quarries[0].unit
    routes[PURSUIT_COUNT + kept] = work.quarry_count
    routes[PURSUIT_STEPS + kept] = work.flood.steps if work.flood.first < work.flood.past else 2 * NO_ROUTE
    write_routes(game, routes, pursuit_page(game, kept))
    return pursuit_page(game, kept)


@kernel
def flood_from_quarries(game: Game, gait: int, start: int, beyond: int) -> None:
    work, most = game.work, 0.0
    begin_flood(game, tolls_for(game, gait))
    for rank in range(work.quarry_count):
        most = max(most, game.units[work.quarries[rank].unit].worth)
    for rank in range(work.quarry_count):
        foe = game.units[work.quarries[rank].unit]
        detour, worth = 0, LESSER_WORTH * foe.worth
        while worth <= most:
            detour, worth = detour + DETOUR, 2 * worth
        add_goal(game, foe.hex, detour)
    spread(game, start, beyond)


@kernel
def flood_from_shots(game: Game, unit: Piece) -> None:
    """Sight is slow to work out, so enemies are added nearest first, while one could still do better."""
    work = game.work
    while work.quarry_count:
        nearest, least = 0, NO_ROUTE
        for rank in range(work.quarry_count):
            quarry = work.quarries[rank]
            gap = distance(unit, game.units[quarry.unit]) - quarry.farthest
            if quarry.farthest > 0 and gap < least:
                nearest, least = rank, gap
        if least + 1 >= work.flood.costs[MARGIN + unit.hex]:
            break
        add_firing_places(game, work.quarries[nearest])
        work.quarries[nearest].farthest = 0
        spread(game, unit.hex, 0)


@kernel
def add_firing_places(game: Game, quarry: Quarry) -> None:
    setup, foe, reach = game.setup, game.units[quarry.unit], quarry.farthest
    look(game, foe, foe.q, foe.r, reach)
    for r in range(max(foe.r - reach, 0), min(foe.r + reach + 1, setup.rows)):
        first = max(foe.q - reach + max(foe.r - r, 0), -(r >> 1))
        past = min(foe.q + reach + min(foe.r - r, 0) + 1, setup.columns - (r >> 1))
        for q in range(first, past, LANES):
            line = across(setup.lines, span(line_from(game, foe, q, r)))
            in_range = (numbers(span(q)) < past) & (line.distance >= quarry.nearest)
            add_goals(game, r * setup.stride + q + setup.origin, in_range & each_in_sight(game, line))


@kernel
def describe_pursuit(game: Game, unit: Piece, move: int, gap: int, shared: bool) -> None:
    """Fill each destination's routes to `work.quarries`.

    The nearest enemy is `gap` away in a straight line. If the routes will be `shared`, all are mapped.
    """
    work, rows, there, shots = game.work, game.work.rows, game.work.destinations.hex, 0
    if work.quarry_count == 0:
        return
    page = pursuit_for(game, unit, WHOLE_MAP if shared else move * (1 + (unit.walk > unit.jump > 0)))
    route = int(game.routes[page + unit.hex])
    for first in range(0, work.option_count, LANES):
        these = span(first)
        routes, has_shot = game.routes[page + there[these]], rows.best_damage[these] > 0
        rows.enemy_progress[these] = progress(unit, route, routes)
        rows.shot_route[these] = either(
            has_shot, 0, greater(lesser(routes, route + move) - unit.reach, 1)
        ) * single(PER_HEX)
        shots |= bits(has_shot)
    if route == NO_ROUTE or (route > gap + max(gap // 2, SLACK) and not shots):
        describe_firing_places(game, unit, move)


@kernel
def describe_firing_places(game: Game, unit: Piece, move: int) -> None:
    """Where the way to the enemy is roundabout, a shot may be had from somewhere else."""
    work, routes, there = game.work, game.work.flood.routes, game.work.destinations.hex
    begin_flood(game, tolls_for(game, gait_of(game, unit)))
    flood_from_shots(game, unit)
    spread(game, unit.hex, move)
    write_routes(game, routes, 0)
    for first in range(0, work.option_count, LANES):
        route = lesser(routes[there[span(first)]], routes[unit.hex] + move)
        work.rows.shot_route[span(first)] = route * (routes[unit.hex] < NO_ROUTE) * single(PER_HEX)
