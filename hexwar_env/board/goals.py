"""Which objective a unit has most to gain from, and how far each move takes it towards that."""

from hexwar_env.board.atlas import fetch_page, objective_page
from hexwar_env.board.floods import NO_ROUTE
from hexwar_env.board.hexes import covers
from hexwar_env.board.routes import moves_for, pace, patience, tolls_for
from hexwar_env.board.units import GONE_BITS, marked_moves, marked_objective
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lane_types import Floats, Ints
from hexwar_env.compiler.lanes import LANES, append, bits, either, first_bit, greater, lesser, numbers, span
from hexwar_env.core.game import Game, Unit
from hexwar_env.core.setups import NOBODY
from hexwar_env.core.shared_columns import PER_HEX

NEAR = 3  # moves: an enemy so near to an objective contests it, and friends further off pick in list order
SPARE, RESERVE = 0.005, 0.6  # the need for one more unit where friends lead: with no enemy, and with as many


@kernel
def choose_goal(game: Game, unit: Unit) -> None:
    """Fill `work.goal`, once a decision."""
    work, goal = game.work, game.work.goal
    if goal.chosen:
        return
    goal.chosen, goal.page = True, NOBODY
    goal.route = goal.points = goal.friends = goal.foes = 0
    if unit.objective == NOBODY:
        return
    tolls = tolls_for(game, unit.gait)
    count_contests(game, 1 - unit.side)
    let_friends_pick(game, unit, tolls)
    objective = best_objective(game, unit, tolls, True)
    if objective != NOBODY:
        goal.page = objective_page(game, tolls, objective)
        goal.route = unit.objective_routes[objective]
        goal.points = points_left(game, unit, objective, goal.route)
        goal.friends, goal.foes = work.claims[objective], work.contests[objective]


@kernel
def count_contests(game: Game, side: int) -> None:
    """An enemy that is not at an objective is taken to make for the one that pulls it most."""
    setup, work = game.setup, game.work
    for objective in range(setup.objective_count):
        work.claims[objective], work.contests[objective] = 0, game.state.holders[objective, side]
    for index in range(setup.first_unit[side], setup.first_unit[side + 1]):
        marked = game.state.marks[index]
        on_its_way = (marked_moves(marked) > 0) & (marked_moves(marked) <= NEAR)
        work.contests[max(marked_objective(marked), 0)] += game.units[index].points * on_its_way


@kernel
def let_friends_pick(game: Game, unit: Unit, tolls: int) -> None:
    """Those that are fewer moves from an objective claim one first, as judged by the unit's own routes."""
    marks, past = game.state.marks, game.setup.first_unit[unit.side + 1]
    for first in range(game.setup.first_unit[unit.side], past, LANES):
        # In play, with no objective to make for.
        still = bits((marks[span(first)] >> GONE_BITS == 0) & (numbers(span(first)) < past))
        while still:
            claim_where_it_stands(game, game.units[first + first_bit(still)])
            still &= still - 1
    for rank in range(list_earlier_friends(game, unit)):
        friend = game.units[game.work.friends[rank]]
        objective = best_objective(game, friend, tolls, friend.gait == unit.gait)
        game.work.claims[max(objective, 0)] += friend.points * (objective != NOBODY)


@kernel
def list_earlier_friends(game: Game, unit: Unit) -> int:
    """Put in `work.friends` those that pick before the unit, in their order, and count them."""
    marks, first_unit, count = game.state.marks, game.setup.first_unit, 0
    own = min(marked_moves(marks[unit.number]), NEAR)
    for moves in range(NEAR + 1):
        past = either(moves < own, first_unit[unit.side + 1], unit.number * (moves == own))
        for first in range(first_unit[unit.side], first_unit[unit.side + 1], LANES):
            marked, friends = marks[span(first)], numbers(span(first))
            in_turn = (lesser(marked_moves(marked), NEAR) == moves) & (marked_objective(marked) != NOBODY)
            count = append(game.work.friends, count, friends, in_turn & (friends < past))
    return count


@kernel
def claim_where_it_stands(game: Game, friend: Unit) -> None:
    """For one that cannot move."""
    for objective in range(game.setup.objective_count):
        game.work.claims[objective] += friend.points * covers(
            game.setup.objectives[objective], friend.q, friend.r
        )


@kernel
def best_objective(game: Game, unit: Unit, tolls: int, alike: bool) -> int:
    """By the routes of these tolls. If its own gait is `alike`, it has them at hand."""
    work, best, most = game.work, NOBODY, 0.0
    for objective in range(game.setup.objective_count):
        route = int(unit.objective_routes[objective])
        if not alike:
            route = int(game.routes[objective_page(game, tolls, objective) + unit.hex])
        value = points_left(game, unit, objective, route) * patience(unit, route)
        value *= need(unit, work.claims[objective], work.contests[objective])
        best, most = either(value > most, objective, best), greater(most, value)
    return best


@kernel
def points_left(game: Game, unit: Unit, objective: int, route: int) -> int:
    """For the rounds that are left once the unit has come so far."""
    rounds = game.setup.rounds - game.state.round_number + 1 - max(moves_for(unit, route) - 1, 0)
    return game.setup.objectives[objective].points * max(rounds, 0) * (route < NO_ROUTE)


@kernel
def need(unit: Unit, friends: int, foes: int) -> float:
    """How much an objective wants this unit. Taking one from the enemy counts twice."""
    takes = (foes > 0) & (foes <= friends + unit.points)
    return either(friends > foes, SPARE + RESERVE * foes / max(friends, 1), 1.0 + takes)


@kernel
def progress(unit: Unit, here: int, there: Ints) -> Floats:
    """The column for a move from one route's start to another's."""
    most = 2 * pace(unit)
    return either(here < NO_ROUTE, greater(lesser(here - there, most), -most), 0) * PER_HEX


@kernel
def fetch_goal(game: Game, unit: Unit, move: int) -> None:
    """Call it well before `describe_goal_progress`, since routes are seldom in the processor's cache."""
    choose_goal(game, unit)
    if game.work.goal.page != NOBODY:
        fetch_page(game, game.work.goal.page, unit.hex, move)


@kernel
def describe_goal_progress(game: Game, unit: Unit) -> None:
    work, goal = game.work, game.work.goal
    choose_goal(game, unit)
    if goal.page != NOBODY:
        for first in range(0, work.option_count, LANES):
            there = game.routes[goal.page + work.destinations.hex[span(first)]]
            work.rows.goal_progress[span(first)] = progress(unit, goal.route, there)
