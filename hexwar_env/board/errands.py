"""Goals that move: an enemy to hunt down or cut off, and a friend to escort."""

from hexwar_env.board.atlas import objective_page, spare_page
from hexwar_env.board.floods import NO_ROUTE, add_goal, has
from hexwar_env.board.foes import nearest_foe
from hexwar_env.board.hexes import length, locate
from hexwar_env.board.pursuit import add_firing_places
from hexwar_env.board.routes import begin_routes, gait_of, pace, patience, tolls_for, write_every_route
from hexwar_env.board.stakes import bounty
from hexwar_env.board.units import distance
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lanes import SHORT_LANES, either, greater, short_span
from hexwar_env.core.game import ESCORTING, HUNTING, Game, Unit
from hexwar_env.core.setups import NOBODY

BESIDE = 2  # movement points from a hex that count as being there
LEASH = 3  # and those that a guard may be from its friend
# The share of a ward's bounty that an escort can hope to save.
IN_DANGER, ON_THE_ROAD, IN_SAFETY = 0.75, 0.5, 0.01


@kernel
def is_running(game: Game, unit: Unit) -> bool:
    return unit.objective != NOBODY and game.setup.objectives[unit.objective].is_exit


@kernel
def best_errand(game: Game, unit: Unit, to_beat: float) -> int:
    """The unit to hunt or escort, if that is worth more than `to_beat`; else NOBODY. A ward does neither."""
    setup, best, most = game.setup, NOBODY, to_beat
    for index in range(0 if setup.starts[unit.number].ward else setup.unit_count):
        other, value = game.units[index], bounty(setup, setup.starts[index])
        if other.alive and value > most and (other.side != unit.side or setup.starts[index].ward):
            value *= patience(unit, distance(unit, other))
            if other.side == unit.side:
                value *= need_for_escort(game, other)
            if value > most:
                best, most = index, value
    return best


@kernel
def need_for_escort(game: Game, ward: Unit) -> float:
    foe = game.units[nearest_foe(game, ward)]
    if foe.alive and distance(ward, foe) <= foe.reach + 2 * pace(foe):
        return IN_DANGER
    return ON_THE_ROAD if is_running(game, ward) else IN_SAFETY


@kernel
def hunt(game: Game, unit: Unit, foe: Unit) -> bool:
    """Make the goal any hex with a shot at the foe, or the place to cut it off. False if there is no way."""
    spot, quarry = meeting_place(game, unit, foe), game.work.goal.quarry
    if spot != foe.hex and make_for(game, unit, spot, BESIDE, HUNTING):
        return True
    if unit.reach < BESIDE:
        return make_for(game, unit, foe.hex, BESIDE, HUNTING)
    quarry.unit, quarry.nearest, quarry.farthest = foe.number, 1, unit.reach
    begin_routes(game, gait_of(game, unit))
    add_firing_places(game, quarry)
    return take_up_flood(game, unit, 0, HUNTING)


@kernel
def escort(game: Game, unit: Unit, ward: Unit) -> bool:
    """Make the goal the ward, or the hex that its next move will bring it to."""
    spot = int(ward.hex)
    if is_running(game, ward):
        tolls = tolls_for(game, ward.gait)
        for _ in range(pace(ward)):
            spot = next_on_route(game, ward, tolls, spot)
    return make_for(game, unit, spot, BESIDE, ESCORTING)


@kernel
def guard(game: Game, unit: Unit, friend: Unit) -> bool:
    return make_for(game, unit, friend.hex, LEASH, ESCORTING)


@kernel
def meeting_place(game: Game, unit: Unit, foe: Unit) -> int:
    """The first hex of a runner's route that the unit can have in range in time. For any other, its hex."""
    spot, steps = int(foe.hex), 0
    if is_running(game, foe):
        tolls = tolls_for(game, foe.gait)
        while True:
            (q, r), onward = locate(game.setup, spot), next_on_route(game, foe, tolls, spot)
            gap = length(q - unit.q, r - unit.r) - unit.reach
            if onward == spot or gap * pace(foe) <= pace(unit) * (pace(foe) + steps):
                break
            spot, steps = onward, steps + 1
    return spot


@kernel
def next_on_route(game: Game, runner: Unit, tolls: int, here: int) -> int:
    """Towards its exit; `here` at the end. Of equals, the first in its side's own view (B9)."""
    page, best = objective_page(game, tolls, runner.objective), here
    for face in range(6):
        there = here + game.setup.face_shifts[(face + 3 * runner.side) % 6]
        if has(game.routes, tolls, there) and game.routes[page + there] < game.routes[page + best]:
            best = there
    return best


@kernel
def make_for(game: Game, unit: Unit, spot: int, slack: int, kind: int) -> bool:
    """Any hex within `slack` movement points of the spot will do."""
    begin_routes(game, gait_of(game, unit))
    add_goal(game, spot, 0)
    return take_up_flood(game, unit, slack, kind)


@kernel
def take_up_flood(game: Game, unit: Unit, slack: int, kind: int) -> bool:
    """As the unit's goal, if it has a route there."""
    routes, goal, page = game.routes, game.work.goal, spare_page(game)
    write_every_route(game, routes, page)
    if routes[page + unit.hex] == NO_ROUTE:
        return False
    for first in range(0, game.setup.hex_count, SHORT_LANES):
        route = routes[short_span(page + first)]
        routes[short_span(page + first)] = either(route == NO_ROUTE, route, greater(route - slack, 0))
    goal.kind, goal.page, goal.route = kind, page, routes[page + unit.hex]
    return True
