"""Which objective a unit has most to gain from, and how far each move takes it towards that."""

from hexwar_env.board.atlas import objective_page
from hexwar_env.board.pieces import marked_moves, marked_objective
from hexwar_env.board.routes import NO_ROUTE, gait_of, moves_for, pace, tolls_for
from hexwar_env.core.game import Game, Piece
from hexwar_env.core.kernels import kernel
from hexwar_env.core.lanes import LANES, across, either, greater, lesser, numbers, span, total
from hexwar_env.core.rows import PER_HEX
from hexwar_env.core.tables import NOBODY

CONTESTING_MOVES = 2  # an enemy that arrives so many moves after the unit is still in time
SPARE = 0.005  # the need for one more unit where no enemy comes
OUTNUMBERED = 0.6  # and for one that is not enough
PATIENCE = 5  # points that are so many moves away count half


@kernel
def choose_goal(game: Game, unit: Piece) -> None:
    """Fill `work.goal`, once a decision."""
    setup, goal, best = game.setup, game.work.goal, 0.0
    if goal.chosen:
        return
    goal.chosen, goal.page = True, NOBODY
    goal.route = goal.points = goal.friends = goal.foes = 0
    if unit.objective == NOBODY:
        return
    tolls = tolls_for(game, gait_of(game, unit))
    for index in range(setup.objective_count):
        page = objective_page(game, tolls, index)
        route = int(game.routes[page + unit.hex])
        moves = moves_for(unit, route)
        rounds = setup.rounds - game.state.round_number + 1 - max(moves - 1, 0)
        points = setup.objectives[index].points * rounds * (route < NO_ROUTE)
        if points > best:
            friends, foes = count_rivals(game, unit, index, moves)
            value = points * need(unit, friends, foes) / (1 + route / (PATIENCE * pace(unit)))
            if value > best:
                best, goal.page, goal.route = value, page, route
                goal.points, goal.friends, goal.foes = points, friends, foes


@kernel
def count_rivals(game: Game, unit: Piece, objective: int, moves: int) -> tuple[int, int]:
    """The points' worth of friends that get to the objective first, and of enemies that get there in time.

    A unit that is not there yet is taken to make for the objective that pulls it most.
    """
    setup, state, friends, foes = game.setup, game.state, 0, 0
    for first in range(0, setup.unit_count, LANES):
        ranks, marks = numbers(span(first)), state.marks[span(first)]
        its, bound = marked_moves(marks), (marked_objective(marks) == objective) & (ranks < setup.unit_count)
        points = across(setup.posts, span(first)).points * bound
        own = either(ranks < setup.first_unit[1], 0, 1) == unit.side
        friends += points * (own & (its < moves + (ranks < unit.number)))
        foes += either(own, 0, points) * ((its > 0) & (its <= moves + CONTESTING_MOVES))
    return total(friends), total(foes) + state.holders[objective, 1 - unit.side]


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
    if goal.page != NOBODY:
        for first in range(0, work.option_count, LANES):
            there = game.routes[goal.page + work.destinations.hex[span(first)]]
            work.rows.goal_progress[span(first)] = progress(unit, goal.route, there)
