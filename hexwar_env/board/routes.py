"""The cheapest routes across the whole map, by what a unit can really do.

A gait is a way of getting about: the dearest terrain that a unit can pay for, and how far it jumps.
Units are in nobody's way here, as they will have moved by the time it matters.
"""

from hexwar_env.board.atlas import (
    GAITS,
    GAITS_KEPT,
    NEXT_GAIT,
    OWN_COST_WORDS,
    PLAIN_GAIT_BITS,
    gait_at,
    keep_gait,
    objective_page,
    set_size,
    take_place,
    tolls_page,
)
from hexwar_env.board.floods import EVERYWHERE, NO_ROUTE, add_goals, begin_flood, rise, write_routes
from hexwar_env.board.house import step_cost
from hexwar_env.board.stakes import prize
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lane_types import Floats, Ints
from hexwar_env.compiler.lanes import (
    LANES,
    SHORT_LANES,
    WORD_BITS,
    across,
    either,
    flags_from,
    greater,
    lesser,
    numbers,
    set_flags,
    short_span,
    span,
)
from hexwar_env.compiler.records import Table
from hexwar_env.compiler.rules import is_replaced
from hexwar_env.core.game import Game, Unit
from hexwar_env.core.setups import NOBODY, OFF_MAP
from hexwar_env.core.shared_columns import PER_HEX

MARGIN = 5 * SHORT_LANES  # cells before and after the map, where gaps are measured: more than a row
MOST_MOVES = 63
PATIENCE = 2  # points that are so many moves away count half
JUMP_BITS, JUMP_TOLL_BITS = 5, 10  # of a gait, above the dearest toll
# Above those, for each of the first terrains: what house rules make it cost, or 0 if they leave it alone.
COST_BITS, BARRED = 4, 15
COSTED_TERRAINS = OWN_COST_WORDS * WORD_BITS // COST_BITS


@kernel
def pace(unit: Unit) -> int:
    return max(unit.walk, unit.jump)


@kernel
def moves_for(unit: Unit, route: int) -> int:
    """Whole moves, up to MOST_MOVES."""
    return min(int((route + pace(unit) - 1) / max(pace(unit), 1)), MOST_MOVES) * (route > 0)


@kernel
def gait_of(game: Game, unit: Unit) -> int:
    """Never 0. Where a unit walks further than it jumps, a hex jumped counts as two."""
    dearest, jump_toll, own_costs = 0, 1, 0
    if unit.walk > unit.jump:
        jump_toll += unit.jump > 0
        for kind in range(game.setup.terrain_count):
            cost = game.setup.terrains[kind].cost
            if is_replaced(game, step_cost) and cost > 0 and kind < COSTED_TERRAINS:
                own = int(step_cost(game, unit, game.setup.terrains[kind]))
                if own != cost:
                    cost = min(own, BARRED - 1) if own <= unit.walk else 0
                    own_costs |= (cost if cost else BARRED) << COST_BITS * kind
            dearest = max(dearest, cost * (cost <= unit.walk))
    return int(dearest | unit.jump << JUMP_BITS | jump_toll << JUMP_TOLL_BITS) | own_costs << PLAIN_GAIT_BITS


@kernel
def own_tolls(game: Game, gait: int, here: int, toll: Ints) -> Ints:
    """Of a short span of hexes, with the gait's own costs."""
    terrain = across(game.hexes, short_span(here)).terrain
    for kind in range(COSTED_TERRAINS):
        cost = gait >> PLAIN_GAIT_BITS + COST_BITS * kind & BARRED
        toll = either((terrain == kind) & (cost > 0), either(cost == BARRED, NO_ROUTE, cost), toll)
    return toll


@kernel
def jump_toll_of(gait: int) -> int:
    return (gait & (1 << PLAIN_GAIT_BITS) - 1) >> JUMP_TOLL_BITS


@kernel
def tolls_for(game: Game, gait: int) -> int:
    """The page of a gait's tolls. The first to ask has its routes to the objectives charted too."""
    for kept in range(GAITS_KEPT):
        if gait_at(game, GAITS + kept) == gait:
            return tolls_page(game, kept)
    kept = take_place(game, NEXT_GAIT, GAITS_KEPT)
    keep_gait(game, GAITS + kept, gait)
    chart_gait(game, tolls_page(game, kept), gait)
    return tolls_page(game, kept)


@kernel
def patience(unit: Unit, route: int) -> float:
    """The share of their worth that points keep, at the end of this route."""
    return PATIENCE * pace(unit) / (PATIENCE * pace(unit) + route)


@kernel
def progress(unit: Unit, here: int, there: Ints) -> Floats:
    """The column for a move from one route's start to another's."""
    most = 2 * pace(unit)
    return either(here < NO_ROUTE, greater(lesser(here - there, most), -most), 0) * PER_HEX


@kernel
def feel_objectives(game: Game, unit: Unit) -> None:
    """Note the objective that pulls the unit most, by its points and the route to it."""
    setup, unit.objective, unit.objective_route, unit.gait, most = game.setup, NOBODY, 0, 0, 0.0
    any_prize = setup.objective_points > 0 or (setup.mission and setup.objective_count > 0)
    if any_prize and unit.alive and not unit.reserve and pace(unit):
        unit.gait = gait_of(game, unit)
        tolls = tolls_for(game, unit.gait)
        for index in range(setup.objective_count):
            unit.objective_routes[index] = route = game.routes[objective_page(game, tolls, index) + unit.hex]
            points = (
                prize(game, unit, index, setup.rounds) if setup.mission else setup.objectives[index].points
            )
            pull = points * patience(unit, route) * (route < NO_ROUTE)
            if pull > most:
                unit.objective, unit.objective_route, most = index, route, pull


@kernel
def chart_gait(game: Game, tolls: int, gait: int) -> None:
    setup, routes, part = game.setup, game.routes, (1 << JUMP_BITS) - 1
    dearest, jump, jump_toll = gait & part, gait >> JUMP_BITS & part, jump_toll_of(gait)
    if jump:
        measure_gaps(game, tolls)
    clear_tolls(game, tolls, dearest_toll(gait))
    for here in range(0, setup.hex_count, SHORT_LANES):
        toll = across(game.hexes, short_span(here)).toll
        if is_replaced(game, step_cost):
            toll = own_tolls(game, gait, here, toll)
        toll = either(toll <= dearest, toll, NO_ROUTE)
        if jump:
            toll = either(gap_at(game, here) <= jump, lesser(toll, jump_toll), toll)
        set_tolls(game, tolls, dearest_toll(gait), here, toll)
    for index in range(setup.objective_count):
        objective = setup.objectives[index]
        begin_flood(game, tolls, dearest_toll(gait))
        half = objective.radius * setup.stride
        for here in range(
            max(objective.hex - half, 0), min(objective.hex + half + 1, setup.hex_count), LANES
        ):
            add_goals(game, here, across(setup.places, span(here)).objectives >> index & 1 != 0)
        write_every_route(game, routes, objective_page(game, tolls, index))


@kernel
def clear_tolls(game: Game, tolls: int, dearest: int) -> None:
    for word in range(0, (1 + dearest) * set_size(game.setup.hex_count), SHORT_LANES):
        game.routes[short_span(tolls + word)] = 0


@kernel
def set_tolls(game: Game, tolls: int, dearest: int, here: int, toll: Ints) -> None:
    """Of a short span of hexes."""
    toll = either(numbers(short_span(here)) < game.setup.hex_count, toll, NO_ROUTE)
    set_flags(game.routes, tolls * WORD_BITS + here, toll <= dearest)
    for cost in range(1, dearest + 1):
        set_flags(
            game.routes, (tolls + cost * set_size(game.setup.hex_count)) * WORD_BITS + here, toll == cost
        )


@kernel
def dearest_toll(gait: int) -> int:
    return max(gait & (1 << JUMP_BITS) - 1, jump_toll_of(gait))


@kernel
def begin_routes(game: Game, gait: int) -> None:
    begin_flood(game, tolls_for(game, gait), dearest_toll(gait))


@kernel
def write_every_route(game: Game, routes: Table[int], page: int) -> None:
    rise(game, 0, EVERYWHERE)
    write_routes(game, routes, page, 0, game.setup.hex_count)


@kernel
def measure_gaps(game: Game, tolls: int) -> None:
    """Put in `flood.routes`, after a margin, 1 more than each hex's steps from a place to land."""
    setup, costs = game.setup, game.work.flood.routes
    clear_tolls(game, tolls, 1)
    for here in range(0, setup.hex_count, SHORT_LANES):
        set_tolls(
            game, tolls, 1, here, either(across(game.hexes, short_span(here)).terrain != OFF_MAP, 1, NO_ROUTE)
        )
    begin_flood(game, tolls, 1)
    for here in range(0, setup.hex_count, LANES):
        add_goals(game, here, numbers(span(here)) >= 0)
    for cell in range(0, setup.hex_count + 2 * MARGIN, SHORT_LANES):
        costs[short_span(cell)] = NO_ROUTE
    write_every_route(game, costs, MARGIN)
    for here in range(0, setup.hex_count, SHORT_LANES):
        cells, on_map = short_span(MARGIN + here), flags_from(game.routes, tolls * WORD_BITS + here)
        costs[cells] = either(on_map, lesser(costs[cells] + 1, NO_ROUTE), NO_ROUTE)


@kernel
def gap_at(game: Game, here: int) -> Ints:
    """After `measure_gaps`: the shortest jump over each hex of a span, or 1 if a unit can land on it."""
    costs, cell = game.work.flood.routes, MARGIN + here
    own = costs[short_span(cell)]
    gap = either(own == 1, 1, lesser(own, NO_ROUTE // 2) * 2 - 1)  # there and back, with a step along
    for face in range(3):
        shift = game.setup.face_shifts[face]
        gap = lesser(gap, costs[short_span(cell - shift)] + costs[short_span(cell + shift)])
    return either(own == NO_ROUTE, NO_ROUTE, gap)
