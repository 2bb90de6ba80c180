"""What either game says of a position or a destination: the cover and the objectives."""

from hexwar_env.board.goals import choose_goal, describe_goal_progress
from hexwar_env.board.hexes import length, view_sign
from hexwar_env.board.routes import pace
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lane_types import Ints, Span
from hexwar_env.compiler.lanes import LANES, across, either, span
from hexwar_env.core.game import Game, Unit
from hexwar_env.core.shared_columns import PER_HEX, Stakes


@kernel
def signum(number: int) -> int:
    return 1 * (number > 0) - 1 * (number < 0)


@kernel
def weigh_objectives(game: Game, unit: Unit) -> None:
    """Put in `work.stakes` the points that the unit would swing by being at each objective."""
    setup, holders = game.setup, game.state.holders
    for index in range(setup.objective_count):
        own_share = unit.points * (setup.places[unit.hex].objectives >> index & 1)
        lead = holders[index, unit.side] - own_share - holders[index, 1 - unit.side]
        game.work.stakes[index] = (signum(lead + unit.points) - signum(lead)) * setup.objectives[index].points


@kernel
def locate_destinations(game: Game, unit: Unit, these: Span) -> tuple[Ints, Ints]:
    """Put a span of a move's options in `work.destinations`, and return their offsets."""
    there, step = game.work.destinations, across(game.setup.steps, game.work.options[these])
    dq, dr = view_sign(unit.side) * step.dq, view_sign(unit.side) * step.dr
    there.dq[these], there.dr[these], there.hex[these] = dq, dr, unit.hex + dq + dr * game.setup.stride
    return dq, dr


@kernel
def describe_destinations(game: Game, unit: Unit, nearest: Unit) -> None:
    """Fill `work.destinations`, and the shared columns of movement options."""
    setup, work, rows = game.setup, game.work, game.work.rows
    weigh_objectives(game, unit)
    per_point, on_foot = 1 / max(1, setup.objective_points), 1 - unit.reserve
    for first in range(0, work.option_count, LANES):
        these = span(first)
        dq, dr = locate_destinations(game, unit, these)
        ground = across(game.hexes, work.destinations.hex[these])
        cover: Ints = 0
        swing: Ints = 0
        for kind in range(setup.terrain_count * on_foot):
            cover = either(ground.terrain == kind, setup.terrains[kind].cover, cover)
        for index in range(setup.objective_count):
            centre, radius = setup.places[setup.objectives[index].hex], setup.objectives[index].radius
            swing += work.stakes[index] * (length(centre.q - unit.q - dq, centre.r - unit.r - dr) <= radius)
        work.destinations.cover[these], rows.cover[these] = cover, cover * setup.per_cover
        rows.objective_distance[these] = ground.objective_steps * on_foot * PER_HEX
        rows.objective_gain[these] = swing * per_point
        rows.distance[these] = length(nearest.q - unit.q - dq, nearest.r - unit.r - dr) * PER_HEX
    describe_goal_progress(game, unit)


@kernel
def describe_stakes(game: Game, row: Stakes, scorings: int, moving: bool) -> None:
    """Objectives are scored so many times a round. The row's other shared columns are known."""
    setup, state, goal = game.setup, game.state, game.work.goal
    lead = state.score[state.side] - state.score[1 - state.side]
    lead += held_lead(game) * scorings * (setup.rounds - state.round_number + 1)
    row.final_lead = lead / setup.stakes
    row.winning = (
        signum(lead)
        if lead
        else 1 * (row.own_health > row.enemy_health) - (row.own_health < row.enemy_health)
    )
    if moving:
        unit = game.units[state.actor]
        choose_goal(game, unit)
        row.goal_worth = goal.points * scorings / setup.stakes
        row.goal_moves = goal.route / max(pace(unit), 1) * 0.1
        row.goal_covered = goal.friends > goal.foes
        row.goal_open = goal.points > 0 and goal.friends <= goal.foes
        row.goal_contested = goal.foes / max(goal.friends + unit.points + goal.foes, 1)


@kernel
def held_lead(game: Game) -> int:
    """The points of the objectives that the side to decide holds now, less those of the enemy's."""
    holders, side, lead = game.state.holders, game.state.side, 0
    for index in range(game.setup.objective_count):
        lead += signum(holders[index, side] - holders[index, 1 - side]) * game.setup.objectives[index].points
    return lead
