"""The routes to the enemy: to where they stand, and to where they could be shot from."""

from hexwar_env.board.goals import progress
from hexwar_env.board.pieces import distance
from hexwar_env.board.routes import (
    MARGIN,
    NO_ROUTE,
    add_goal,
    add_goals,
    begin_flood,
    read_routes,
    spread,
    tolls_for,
)
from hexwar_env.board.sight import each_in_sight, line_from, look
from hexwar_env.core.game import Game, Piece, Quarry
from hexwar_env.core.kernels import kernel
from hexwar_env.core.lanes import LANES, across, bits, either, first_bit, numbers, span
from hexwar_env.core.rows import PER_HEX

DETOUR = 2  # movement points that a unit would go further, for an enemy of twice the worth


@kernel
def add_quarry(game: Game, foe: int, nearest: int, farthest: int) -> None:
    """An enemy to go after. It cannot be shot if `farthest` is 0."""
    quarry = game.work.quarries[game.work.quarry_count]
    quarry.unit, quarry.nearest, quarry.farthest = foe, nearest, farthest
    game.work.quarry_count += 1


@kernel
def flood_from_quarries(game: Game, unit: Piece) -> None:
    work, most = game.work, 0.0
    begin_flood(game, tolls_for(game, unit))
    for rank in range(work.quarry_count):
        most = max(most, game.units[work.quarries[rank].unit].worth)
    for rank in range(work.quarry_count):
        foe = game.units[work.quarries[rank].unit]
        detour, worth = 0, 2.0 * foe.worth
        while worth <= most:
            detour, worth = detour + DETOUR, 2 * worth
        add_goal(game, foe.hex, detour)


@kernel
def flood_from_shots(game: Game, unit: Piece) -> None:
    """Sight is slow to work out, so enemies are added nearest first, while one could still be a shorter way."""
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
def describe_pursuit(game: Game, unit: Piece, move: int) -> None:
    """Fill the routes to `work.quarries` of each destination, whose `best_damage` is known."""
    work, rows, routes, there = game.work, game.work.rows, game.work.flood.routes, game.work.destinations.hex
    flood_from_quarries(game, unit)
    read_routes(game, unit.hex, move)
    for first in range(0, work.option_count, LANES):
        rows.enemy_progress[span(first)] = progress(unit, routes[unit.hex], routes[there[span(first)]])

    begin_flood(game, work.flood.tolls)
    for first in range(0, work.option_count, LANES):
        shots = bits(rows.best_damage[span(first)] > 0)
        while shots:
            add_goal(game, there[first + first_bit(shots)], 0)
            shots &= shots - 1
    if work.flood.past == 0:
        flood_from_shots(game, unit)
    read_routes(game, unit.hex, move)
    if routes[unit.hex] < NO_ROUTE:
        for first in range(0, work.option_count, LANES):
            route = routes[there[span(first)]]
            rows.shot_route[span(first)] = either(route < NO_ROUTE, route, routes[unit.hex] + move) * PER_HEX
