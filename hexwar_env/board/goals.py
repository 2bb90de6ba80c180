"""Which objective a unit has most to gain from, and how far each move takes it towards that."""

from hexwar_env.board.atlas import objective_page
from hexwar_env.board.pieces import GONE, IMMOBILE, IN_RESERVE, marked_q, marked_r
from hexwar_env.board.routes import NO_ROUTE, gait_of, pace, tolls_for
from hexwar_env.core.game import Game, Piece
from hexwar_env.core.kernels import kernel
from hexwar_env.core.lanes import LANES, across, either, greater, lesser, numbers, span, total
from hexwar_env.core.rows import PER_HEX
from hexwar_env.core.tables import NOBODY

CONTESTING_MOVES = 2  # an enemy that arrives so many moves after the unit is still in time
SPARE = 0.005  # the need for one more unit where no enemy comes
OUTNUMBERED = 0.6  # and for one that is not enough
PATIENCE = 8  # points that are so many moves away count half


@kernel
def choose_goal(game: Game, unit: Piece) -> None:
    """Fill `work.goal`, once a decision."""
    setup, goal, best = game.setup, game.work.goal, 0.0
    if goal.chosen:
        return
    goal.chosen, goal.routes = True, NOBODY
    goal.route = goal.points = goal.friends = goal.foes = 0
    if setup.objective_count == 0 or unit.reserve or pace(unit) == 0:
        return
    tolls = tolls_for(game, gait_of(game, unit))
    list_rivals(game)
    for index in range(setup.objective_count):
        routes = objective_page(game, tolls, index)
        route = int(game.routes[routes + unit.hex])
        moves = route / pace(unit)
        rounds = setup.rounds - game.state.round_number + 1 - int(max(route - 1, 0) / pace(unit))
        points = setup.objectives[index].points * rounds * (route < NO_ROUTE)
        if points > best:
            friends, foes = count_rivals(game, unit, routes)
            value = points * need(unit, friends, foes) / (1 + moves / PATIENCE)
            if value > best:
                best, goal.routes, goal.route = value, routes, route
                goal.points, goal.friends, goal.foes = points, friends, foes


@kernel
def list_rivals(game: Game) -> None:
    """Each unit's hex and points, and whether it is taken to stay: it cannot move, or is at an objective."""
    setup, work = game.setup, game.work
    for first in range(0, setup.unit_count, LANES):
        these = span(first)
        marks = game.state.marks[these]
        counts = (numbers(these) < setup.unit_count) & (marks & (GONE | IN_RESERVE) == 0)
        hexes = (marked_r(marks) * setup.stride + marked_q(marks) + setup.origin) * counts
        work.rival_hexes[these], work.rival_points[these] = hexes, across(setup.posts, these).points * counts
        work.settled[these] = (marks & IMMOBILE != 0) | (setup.contested[hexes] != 0)


@kernel
def count_rivals(game: Game, unit: Piece, page: int) -> tuple[int, int]:
    """The points' worth of friends that get to an objective first, and of enemies that get there in time.

    All are judged by the unit's own routes and pace.
    """
    setup, work, route, friends, foes = game.setup, game.work, game.routes[page + unit.hex], 0, 0
    for first in range(0, setup.unit_count, LANES):
        these = span(first)
        its, points = game.routes[page + work.rival_hexes[these]], work.rival_points[these]
        own = either(numbers(these) < setup.first_unit[1], 0, 1) == unit.side
        ahead = (its < route + (numbers(these) < unit.number)) & ((its == 0) | (work.settled[these] == 0))
        friends += points * (own & ahead)
        foes += either(own, 0, points) * (its <= route + CONTESTING_MOVES * pace(unit))
    return total(friends), total(foes)


@kernel
def need(unit: Piece, friends: int, foes: int) -> float:
    """How much an objective wants this unit, from 0 to 1."""
    if friends > foes:
        return SPARE + 0.5 * foes / friends
    return 1.0 if friends + unit.points >= foes else OUTNUMBERED


@kernel
def progress(unit: Piece, here: int, there: int) -> float:
    """The column for a move between two routes' starts."""
    most = 2 * pace(unit)
    return either(here < NO_ROUTE, greater(lesser(here - there, most), -most), 0) * PER_HEX


@kernel
def describe_goal_progress(game: Game, unit: Piece) -> None:
    work, goal = game.work, game.work.goal
    choose_goal(game, unit)
    if goal.routes != NOBODY:
        for first in range(0, work.option_count, LANES):
            there = game.routes[goal.routes + work.destinations.hex[span(first)]]
            work.rows.goal_progress[span(first)] = progress(unit, goal.route, there)
