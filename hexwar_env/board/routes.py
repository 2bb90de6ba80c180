"""The cheapest routes across the whole map, by what a unit can really do.

A gait is a way of getting about: the dearest terrain that a unit can pay for, and how far it jumps.
Units are in nobody's way here, as they will have moved by the time it matters.
"""

from hexwar_env.board.atlas import (
    GAITS,
    GAITS_KEPT,
    NEXT_GAIT,
    objective_page,
    page_size,
    take_place,
    tolls_page,
)
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lane_types import Flags, Ints
from hexwar_env.compiler.lanes import (
    LANES,
    SHORT_LANES,
    across,
    bits,
    either,
    lesser,
    numbers,
    short_span,
    span,
)
from hexwar_env.compiler.records import Table
from hexwar_env.core.game import IMPASSABLE, Game, Unit
from hexwar_env.core.setups import NOBODY, OFF_MAP

NO_ROUTE = (1 << 14) - 1  # twice this fits in 16 bits
EVERYWHERE = 0  # no route leaves this hex of the border, so a flood that waits for it covers the map
MARGIN = 5 * SHORT_LANES  # cells before and after the map: more than a row
MOST_MOVES = 63
PATIENCE = 2  # points that are so many moves away count half
JUMP_BITS, JUMP_TOLL_BITS = 5, 10  # of a gait, above the dearest toll


@kernel
def pace(unit: Unit) -> int:
    return max(unit.walk, unit.jump)


@kernel
def moves_for(unit: Unit, route: int) -> int:
    """Whole moves, up to MOST_MOVES."""
    return min(int((route + pace(unit) - 1) / pace(unit)), MOST_MOVES) if route else 0


@kernel
def gait_of(game: Game, unit: Unit) -> int:
    """Never 0. Where a unit walks further than it jumps, a hex jumped counts as two."""
    dearest, jump_toll = 0, 1
    if unit.walk > unit.jump:
        jump_toll += unit.jump > 0
        for kind in range(game.setup.terrain_count):
            cost = game.setup.terrains[kind].cost
            dearest = max(dearest, cost * (cost <= unit.walk))
    return dearest | unit.jump << JUMP_BITS | jump_toll << JUMP_TOLL_BITS


@kernel
def tolls_for(game: Game, gait: int) -> int:
    """The page of a gait's tolls. The first to ask has its routes to the objectives charted too."""
    for kept in range(GAITS_KEPT):
        if game.routes[GAITS + kept] == gait:
            return tolls_page(game, kept)
    kept = take_place(game, NEXT_GAIT, GAITS_KEPT)
    game.routes[GAITS + kept] = gait
    chart_gait(game, tolls_page(game, kept), gait)
    return tolls_page(game, kept)


@kernel
def patience(unit: Unit, route: int) -> float:
    """The share of their worth that points keep, at the end of this route."""
    return PATIENCE * pace(unit) / (PATIENCE * pace(unit) + route)


@kernel
def feel_objectives(game: Game, unit: Unit) -> None:
    """Note the objective that pulls the unit most, by its points and the route to it."""
    setup, unit.objective, unit.objective_route, most = game.setup, NOBODY, 0, 0.0
    if setup.objective_points and unit.alive and not unit.reserve and pace(unit):
        tolls = tolls_for(game, gait_of(game, unit))
        for index in range(setup.objective_count):
            route = game.routes[objective_page(game, tolls, index) + unit.hex]
            pull = setup.objectives[index].points * patience(unit, route) * (route < NO_ROUTE)
            if pull > most:
                unit.objective, unit.objective_route, most = index, route, pull


@kernel
def chart_gait(game: Game, tolls: int, gait: int) -> None:
    setup, routes, part = game.setup, game.routes, (1 << JUMP_BITS) - 1
    dearest, jump, jump_toll = gait & part, gait >> JUMP_BITS & part, gait >> JUMP_TOLL_BITS
    if jump:
        measure_gaps(game, tolls)
    for here in range(0, setup.hex_count, SHORT_LANES):
        toll = across(game.hexes, short_span(here)).toll
        toll = either(toll <= dearest, toll, NO_ROUTE)
        if jump:
            toll = either(gap_at(game, here) <= jump, lesser(toll, jump_toll), toll)
        routes[short_span(tolls + here)] = either(numbers(short_span(here)) < setup.hex_count, toll, NO_ROUTE)
    for objective in range(setup.objective_count):
        begin_flood(game, tolls)
        for here in range(0, setup.hex_count, LANES):
            inside = across(setup.places, span(here)).objectives >> objective & 1 != 0
            add_goals(game, here, inside)
        spread(game, EVERYWHERE, 0)
        write_routes(game, routes, objective_page(game, tolls, objective))


@kernel
def measure_gaps(game: Game, tolls: int) -> None:
    """Flood from every place to land, so that each hex's cost is 1 more than its steps from one."""
    setup = game.setup
    for here in range(0, setup.hex_count, SHORT_LANES):
        these = short_span(here)
        on_map = (across(game.hexes, these).terrain != OFF_MAP) & (numbers(these) < setup.hex_count)
        game.routes[short_span(tolls + here)] = either(on_map, 1, NO_ROUTE)
    begin_flood(game, tolls)
    for here in range(0, setup.hex_count, LANES):
        add_goals(game, here, numbers(span(here)) >= 0)
    spread(game, EVERYWHERE, 0)


@kernel
def gap_at(game: Game, here: int) -> Ints:
    """After `measure_gaps`: the shortest jump over each hex of a span, or 1 if a unit can land on it."""
    costs, cell = game.work.flood.costs, MARGIN + here
    own = costs[short_span(cell)]
    gap = either(own == 1, 1, lesser(own, NO_ROUTE // 2) * 2 - 1)  # there and back, with a step along
    for face in range(3):
        shift = game.setup.steps[1 + face].hex_shift
        gap = lesser(gap, costs[short_span(cell - shift)] + costs[short_span(cell + shift)])
    return either(own == NO_ROUTE, NO_ROUTE, gap)


@kernel
def begin_flood(game: Game, tolls: int) -> None:
    flood, cells = game.work.flood, page_size(game.setup.hex_count) + 2 * MARGIN
    flood.tolls, flood.first, flood.past, flood.steps = tolls, cells, 0, 0
    for cell in range(0, cells, SHORT_LANES):
        flood.costs[short_span(cell)] = flood.next_costs[short_span(cell)] = NO_ROUTE


@kernel
def add_goal(game: Game, where: int, detour: int) -> None:
    """A hex that routes may end on, even if the gait cannot enter it, for `detour` more."""
    flood, toll = game.work.flood, int(game.routes[game.work.flood.tolls + where])
    cost = min(detour + (toll if toll < NO_ROUTE else 1), flood.costs[MARGIN + where])
    flood.costs[MARGIN + where] = flood.next_costs[MARGIN + where] = cost
    flood.first, flood.past = min(flood.first, MARGIN + where), max(flood.past, MARGIN + where + 1)
    flood.steps = 0


@kernel
def add_goals(game: Game, first: int, chosen: Flags) -> None:
    """The chosen hexes of a span, but for those on which the gait cannot stop."""
    flood, cell = game.work.flood, MARGIN + first
    chosen &= across(game.hexes, span(first)).toll != IMPASSABLE
    chosen &= numbers(span(first)) < game.setup.hex_count
    if bits(chosen):
        costs = either(chosen, game.routes[span(flood.tolls + first)], flood.costs[span(cell)])
        flood.costs[span(cell)] = flood.next_costs[span(cell)] = costs
        flood.first, flood.past, flood.steps = min(flood.first, cell), max(flood.past, cell + LANES), 0


@kernel
def spread(game: Game, start: int, beyond: int) -> None:
    """Flood until the routes are known from `start`, and from the hexes so many steps beyond it."""
    flood = game.work.flood
    while flood.first < flood.past and flood.steps < flood.costs[MARGIN + start] + beyond:
        extend_routes(game, flood.costs, flood.next_costs)
        extend_routes(game, flood.next_costs, flood.costs)
        flood.steps += 2


@kernel
def extend_routes(game: Game, costs: Table[int], extended: Table[int]) -> None:
    """Let every route take one more step."""
    flood, stride = game.work.flood, game.setup.stride
    first = max(flood.first - stride, MARGIN) & -SHORT_LANES
    past = min(flood.past + stride, MARGIN + game.setup.hex_count)
    tolls, changed_first, changed_past = flood.tolls - MARGIN, past + stride, 0
    for cell in range(first, past, SHORT_LANES):
        own = costs[short_span(cell)]
        best = cheapest_neighbour(costs, cell, stride) + game.routes[short_span(tolls + cell)]
        extended[short_span(cell)] = lesser(own, best)
        changed = bits(best < own) != 0
        changed_first = min(changed_first, either(changed, cell, changed_first))
        changed_past = either(changed, cell + SHORT_LANES, changed_past)
    flood.first, flood.past = changed_first, changed_past


@kernel
def cheapest_neighbour(costs: Table[int], cell: int, stride: int) -> Ints:
    above = lesser(costs[short_span(cell - stride)], costs[short_span(cell - stride + 1)])
    below = lesser(costs[short_span(cell + stride)], costs[short_span(cell + stride - 1)])
    return lesser(lesser(above, below), lesser(costs[short_span(cell - 1)], costs[short_span(cell + 1)]))


@kernel
def routes_from(game: Game, here: int) -> Ints:
    """Of a span of hexes, by the last flood. A unit may leave a hex that it could not enter."""
    flood = game.work.flood
    own, toll = flood.costs[short_span(MARGIN + here)], game.routes[short_span(flood.tolls + here)]
    paid = either((own < NO_ROUTE) & (toll < NO_ROUTE), own - toll, NO_ROUTE)
    return lesser(paid, cheapest_neighbour(flood.costs, MARGIN + here, game.setup.stride))


@kernel
def write_routes(game: Game, routes: Table[int], page: int) -> None:
    """Those of the last flood, from every hex."""
    for here in range(0, game.setup.hex_count, SHORT_LANES):
        routes[short_span(page + here)] = routes_from(game, here)


@kernel
def read_routes(game: Game, start: int, steps: int) -> None:
    """Flood on, and put in `flood.routes` those from the hexes within so many steps of `start`."""
    spread(game, start, steps)
    half = steps * game.setup.stride
    for here in range(max(start - half, 0), min(start + half + 1, game.setup.hex_count), SHORT_LANES):
        game.work.flood.routes[short_span(here)] = routes_from(game, here)
