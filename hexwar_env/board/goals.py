"""Which goal a unit has most to gain from, and how far each move takes it towards that."""

from hexwar_env.board.atlas import fetch_page, objective_page
from hexwar_env.board.errands import best_errand, escort, guard, hunt
from hexwar_env.board.floods import NO_ROUTE
from hexwar_env.board.hexes import covers
from hexwar_env.board.nearness import rounds_left
from hexwar_env.board.routes import moves_for, pace, patience, progress, tolls_for
from hexwar_env.board.stakes import bounty, prize
from hexwar_env.board.units import GONE_BITS, marked_moves, marked_objective
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lanes import LANES, append, bits, either, first_bit, greater, lesser, numbers, span
from hexwar_env.core.game import HOLDING, LEAVING, Game, Unit
from hexwar_env.core.setups import ATTACK, GO_TO, GUARD_SITE, GUARD_UNIT, HOLD_STILL, NOBODY

NEAR = 3  # moves: an enemy so near to an objective contests it, and friends further off pick in list order
SPARE, RESERVE = 0.005, 0.6  # the need for one more unit where friends lead: with no enemy, and with as many


@kernel
def choose_goal(game: Game, unit: Unit) -> None:
    """Fill `work.goal`, once a decision."""
    goal = game.work.goal
    if goal.chosen:
        return
    goal.chosen, goal.ordered, goal.page = True, False, NOBODY
    goal.route = goal.points = goal.friends = goal.foes = goal.kind = 0
    if game.setup.mission:
        choose_mission_goal(game, unit)
    else:
        aim_at(game, unit, choose_objective(game, unit))


@kernel
def choose_objective(game: Game, unit: Unit) -> int:
    if unit.objective == NOBODY:
        return NOBODY
    tolls = tolls_for(game, unit.gait)
    count_contests(game, 1 - unit.side)
    let_friends_pick(game, unit, tolls)
    return best_objective(game, unit, tolls, True)


@kernel
def aim_at(game: Game, unit: Unit, objective: int) -> None:
    work, goal = game.work, game.work.goal
    if objective != NOBODY:
        goal.page = objective_page(game, tolls_for(game, unit.gait), objective)
        goal.route = unit.objective_routes[objective]
        goal.points = points_left(game, unit, objective, goal.route)
        goal.friends, goal.foes = work.claims[objective], work.contests[objective]


@kernel
def choose_mission_goal(game: Game, unit: Unit) -> None:
    """Its order, while that can be followed; or else whatever does most for the outcome."""
    setup, goal, start = game.setup, game.work.goal, game.setup.starts[unit.number]
    if unit.reserve or not unit.alive or not pace(unit) or start.order == HOLD_STILL:
        return
    if start.order in (GUARD_UNIT, ATTACK) and game.units[start.order_target].alive:
        other = game.units[start.order_target]
        goal.ordered = hunt(game, unit, other) if start.order == ATTACK else guard(game, unit, other)
    if goal.ordered:
        set_worth(game, float(setup.stakes))
        return
    objective, value = choose_objective(game, unit), 0.0
    if objective != NOBODY:
        goal.ordered = start.order in (GO_TO, GUARD_SITE)
        value = appeal(game, unit, objective, unit.objective_routes[objective])
    errand = NOBODY if goal.ordered else best_errand(game, unit, value)
    if errand != NOBODY:
        other = game.units[errand]
        if escort(game, unit, other) if other.side == unit.side else hunt(game, unit, other):
            set_worth(game, bounty(setup, setup.starts[errand]))
            return
    aim_at_site(game, unit, objective)


@kernel
def aim_at_site(game: Game, unit: Unit, index: int) -> None:
    """An objective or an exit, in a mission."""
    setup, goal = game.setup, game.work.goal
    if index == NOBODY:
        return
    aim_at(game, unit, index)
    set_worth(game, prize(game, unit, index, rounds_there(game, unit, goal.route)))
    if setup.starts[unit.number].exits >> index & 1:
        goal.kind = LEAVING
    elif (setup.must_hold[0] | setup.must_hold[1]) >> index & 1:
        goal.kind = HOLDING
    if goal.kind or goal.ordered:
        goal.friends = min(goal.friends, goal.foes)  # it is never left to others


@kernel
def set_worth(game: Game, points: float) -> None:
    """At most half of all that could be scored, which is as much as objectives often offer."""
    game.work.goal.points = int(min(points, game.setup.stakes / game.setup.scorings / 2))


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
        if game.setup.mission:
            value = appeal(game, unit, objective, route)
        else:
            value = points_left(game, unit, objective, route) * patience(unit, route)
            value *= need(unit, work.claims[objective], work.contests[objective])
        best, most = either(value > most, objective, best), greater(most, value)
    return best


@kernel
def appeal(game: Game, unit: Unit, index: int, route: int) -> float:
    """Of an objective or exit in a mission. The enemy's own can only be denied, for which a tie will do."""
    objective, friends, foes = (
        game.setup.objectives[index],
        game.work.claims[index],
        game.work.contests[index],
    )
    wanted = need(unit, friends, foes)
    if objective.is_exit:
        wanted = 1.0
    elif objective.side == 1 - unit.side:
        wanted = SPARE if friends >= foes else 1.0
    if game.setup.must_hold[1 - unit.side] >> index & 1:  # guards spread out before the enemy comes
        wanted = max(wanted, unit.points / max(friends + unit.points, 1))
    value = prize(game, unit, index, rounds_there(game, unit, route))
    return value * patience(unit, route) * wanted * (route < NO_ROUTE)


@kernel
def rounds_there(game: Game, unit: Unit, route: int) -> int:
    """Those that are left once the unit has come so far. One that is being deployed may start nearer."""
    on_the_way = 0 if game.state.deploying else max(moves_for(unit, route) - 1, 0)
    return rounds_left(game) - on_the_way


@kernel
def points_left(game: Game, unit: Unit, objective: int, route: int) -> int:
    rounds = max(rounds_there(game, unit, route), 0)
    return game.setup.objectives[objective].points * rounds * (route < NO_ROUTE)


@kernel
def need(unit: Unit, friends: int, foes: int) -> float:
    """How much an objective wants this unit. Taking one from the enemy counts twice."""
    takes = (foes > 0) & (foes <= friends + unit.points)
    return either(friends > foes, SPARE + RESERVE * foes / max(friends, 1), 1.0 + takes)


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
