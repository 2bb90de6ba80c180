"""What either game says of a position or a destination: the cover and the objectives."""

from hexwar_env.board.goals import choose_goal
from hexwar_env.board.hexes import STEPS, covers, length, view_sign
from hexwar_env.board.routes import pace
from hexwar_env.board.sight import lines_to
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lane_types import Across, Ints, Span
from hexwar_env.compiler.lanes import LANES, across, bits, either, span
from hexwar_env.compiler.records import Table
from hexwar_env.core.game import Game, Unit
from hexwar_env.core.setups import Line, Objective
from hexwar_env.core.shared_columns import PER_HEX, Stakes

GOAL_COLUMNS = ("goal_worth", "goal_moves", "goal_covered", "goal_open", "goal_contested")  # of the battle


@kernel
def signum(number: int) -> int:
    return 1 * (number > 0) - 1 * (number < 0)


@kernel
def gain_from(objective: Objective, side: int, lead: int) -> int:
    """The points that a side gains on the enemy at each scoring, with this lead in units there."""
    holder = signum(lead)
    return objective.points * holder * (objective.side != either(holder > 0, 1 - side, side))


@kernel
def weigh_objectives(game: Game, unit: Unit) -> None:
    """Put in `work.stakes` the points that the unit would swing by being at each objective."""
    setup, holders = game.setup, game.state.holders
    for index in range(setup.objective_count):
        own_share = unit.points * covers(setup.objectives[index], unit.q, unit.r)
        lead = holders[index, unit.side] - own_share - holders[index, 1 - unit.side]
        without = gain_from(setup.objectives[index], unit.side, lead)
        game.work.stakes[index] = gain_from(setup.objectives[index], unit.side, lead + unit.points) - without


@kernel
def locate_destinations(game: Game, unit: Unit, steps: Table[int], these: Span) -> tuple[Ints, Ints]:
    """Put a span of steps in `work.destinations`, and return their offsets."""
    there, step = game.work.destinations, across(STEPS, steps[these])
    dq, dr = view_sign(unit.side) * step.dq, view_sign(unit.side) * step.dr
    there.dq[these], there.dr[these], there.hex[these] = dq, dr, unit.hex + dq + dr * game.setup.stride
    return dq, dr


@kernel
def hexes_to(game: Game, unit: Unit, foe: Unit, these: Span) -> Ints:
    """From a span of the unit's destinations."""
    there = game.work.destinations
    return length(foe.q - unit.q - there.dq[these], foe.r - unit.r - there.dr[these])


@kernel
def lines_from(game: Game, foe: Unit, unit: Unit, these: Span) -> Across[Line]:
    """To a span of the unit's destinations."""
    there = game.work.destinations
    return lines_to(foe, unit.q + there.dq[these], unit.r + there.dr[these])


@kernel
def lacks_shot(game: Game, unit: Unit, foe: Unit) -> bool:
    """Whether some destination that has no shot yet is within the unit's reach of this foe."""
    lacking = 0
    for first in range(0, game.work.option_count, LANES):
        these = span(first)
        lacking |= bits(
            (game.work.rows.best_damage[these] == 0) & (hexes_to(game, unit, foe, these) <= unit.reach)
        )
    return lacking != 0


@kernel
def describe_destinations(game: Game, unit: Unit, nearest: Unit) -> None:
    """Fill `work.destinations`, and the shared columns of movement options that need no route."""
    setup, work, rows = game.setup, game.work, game.work.rows
    weigh_objectives(game, unit)
    per_point, on_foot = 1 / max(1, setup.objective_points), 1 - unit.reserve
    for first in range(0, work.option_count, LANES):
        these = span(first)
        dq, dr = locate_destinations(game, unit, work.options, these)
        ground = across(game.hexes, work.destinations.hex[these])
        cover: Ints = 0
        swing: Ints = 0
        for kind in range(setup.terrain_count):
            cover = either(ground.terrain == kind, setup.terrains[kind].cover * on_foot, cover)
        for index in range(setup.objective_count):
            swing += work.stakes[index] * covers(setup.objectives[index], unit.q + dq, unit.r + dr)
        work.destinations.cover[these], rows.cover[these] = cover, cover * setup.per_cover
        rows.objective_distance[these] = ground.objective_steps * on_foot * PER_HEX
        rows.objective_gain[these] = swing * per_point
        rows.distance[these] = length(nearest.q - unit.q - dq, nearest.r - unit.r - dr) * PER_HEX


@kernel
def describe_stakes(game: Game, row: Stakes, scorings: int, with_goal: bool) -> None:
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
    if with_goal:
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
        lead += gain_from(game.setup.objectives[index], side, holders[index, side] - holders[index, 1 - side])
    return lead
