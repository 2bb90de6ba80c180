"""The columns that only missions fill. They are the same in every ruleset."""

from hexwar_env.board.floods import add_goal
from hexwar_env.board.foes import FAR
from hexwar_env.board.goals import choose_goal
from hexwar_env.board.hexes import length, locate
from hexwar_env.board.nearness import first_to_victory, nearness, rounds_left
from hexwar_env.board.paths import hex_after
from hexwar_env.board.routes import begin_routes, gait_of, moves_for, write_every_route
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.game import COMING, ESCORTING, HOLDING, HUNTING, LEAVING, Game, Unit
from hexwar_env.core.limits import MAX_MOVE
from hexwar_env.core.setups import NOBODY
from hexwar_env.core.shared_columns import PER_HEX, Stakes
from hexwar_env.engine.deploying import deployment_hex
from hexwar_env.engine.orders import mark_moves, mark_other_targets, route_after

MOST_PROGRESS = 2 * MAX_MOVE  # as for a move


@kernel
def describe_mission(game: Game, row: Stakes) -> None:
    setup, state, side, goal = game.setup, game.state, game.state.side, game.work.goal
    row.deployment = state.deploying and not state.over
    row.victory_near, row.defeat_near = nearness(game, side), nearness(game, 1 - side)
    row.must_survive, row.must_attack = setup.must_survive[side], setup.must_survive[1 - side]
    winner = first_to_victory(game)
    if winner != NOBODY:
        row.winning = 1 if winner == side else -1
    if state.actor != NOBODY:
        unit = game.units[state.actor]
        choose_goal(game, unit)
        row.goal_exit, row.goal_hold = goal.kind == LEAVING, goal.kind == HOLDING
        row.goal_hunt, row.goal_escort = goal.kind == HUNTING, goal.kind == ESCORTING
        if goal.kind or goal.ordered:
            row.goal_urgency = min(moves_for(unit, goal.route) / rounds_left(game), 1.0)


@kernel
def describe_mission_options(game: Game) -> None:
    """Before the ruleset describes them."""
    setup, state = game.setup, game.state
    if state.actor == NOBODY:
        return
    unit = game.units[state.actor]
    choose_goal(game, unit)
    if state.deploying:
        describe_deployments(game, unit)
    elif state.head == setup.move_head:
        describe_arrivals(game, unit)
        mark_moves(game, unit)
    elif setup.target_heads >> state.head & 1:
        mark_other_targets(game, unit)


@kernel
def describe_arrivals(game: Game, unit: Unit) -> None:
    work, exits = game.work, game.setup.starts[unit.number].exits
    for place in range(work.option_count):
        there = game.setup.places[hex_after(game, unit, work.options[place])]
        work.rows.leaves[place] = place > 0 and exits & there.objectives != 0
        work.rows.at_goal[place] = work.goal.page != NOBODY and route_after(game, unit, place) == 0


@kernel
def describe_deployments(game: Game, unit: Unit) -> None:
    setup, work, rows, goal = game.setup, game.work, game.work.rows, game.work.goal
    find_routes_to_enemy(game, unit)
    for place in range(work.option_count):
        there = deployment_hex(game, work.options[place])
        ground = game.hexes[there]
        rows.cover[place] = setup.terrains[ground.terrain].cover * setup.per_cover
        rows.objective_distance[place] = ground.objective_steps * PER_HEX
        rows.distance[place] = hexes_to_enemy(game, unit.side, there) * PER_HEX
        rows.enemy_progress[place] = head_start(work.flood.routes[unit.hex], work.flood.routes[there])
        if goal.page != NOBODY:
            rows.goal_progress[place] = head_start(goal.route, game.routes[goal.page + there])
            rows.at_goal[place] = game.routes[goal.page + there] == 0


@kernel
def head_start(usual: int, route: int) -> float:
    return max(min(usual - route, MOST_PROGRESS), -MOST_PROGRESS) * PER_HEX


@kernel
def is_expected(foe: Unit) -> bool:
    """On the table, or yet to come. Such a one stands where it is expected."""
    return not foe.reserve and (foe.alive or foe.away == COMING)


@kernel
def find_routes_to_enemy(game: Game, unit: Unit) -> None:
    """Put them in `flood.routes`."""
    begin_routes(game, gait_of(game, unit))
    for index in range(game.setup.first_unit[1 - unit.side], game.setup.first_unit[2 - unit.side]):
        if is_expected(game.units[index]):
            add_goal(game, game.units[index].hex, 0)
    write_every_route(game, game.work.flood.routes, 0)


@kernel
def hexes_to_enemy(game: Game, side: int, where: int) -> int:
    (q, r), least = locate(game.setup, where), FAR
    for index in range(game.setup.first_unit[1 - side], game.setup.first_unit[2 - side]):
        foe = game.units[index]
        if is_expected(foe):
            least = min(least, length(foe.q - q, foe.r - r))
    return least if least < FAR else 0


@kernel
def clear_where_leaving(game: Game, columns: int) -> None:
    """For a ruleset's set of columns about fire, since a unit that has left neither gives nor takes any."""
    work, values = game.work, game.work.rows.values
    for place in range(work.option_count):
        for column in range(len(values) if work.rows.leaves[place] else 0):
            if columns >> column & 1:
                values[column][place] = 0
