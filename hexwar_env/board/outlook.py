"""What either game says of a position or a destination: the cover and the objectives."""

from hexwar_env.board.hexes import length, view_sign
from hexwar_env.core.game import Game, Piece
from hexwar_env.core.kernels import kernel
from hexwar_env.core.lanes import LANES, across, either, span
from hexwar_env.core.rows import PER_HEX


@kernel
def signum(number: int) -> int:
    return 1 * (number > 0) - 1 * (number < 0)


@kernel
def weigh_objectives(game: Game, unit: Piece) -> None:
    """Put in `work.stakes` the points that the unit would swing by being at each objective."""
    setup, holders = game.setup, game.state.holders
    for index in range(setup.objective_count):
        own_share = unit.points * (setup.places[unit.hex].objectives >> index & 1)
        lead = holders[index, unit.side] - own_share - holders[index, 1 - unit.side]
        game.work.stakes[index] = (signum(lead + unit.points) - signum(lead)) * setup.objectives[index].points


@kernel
def describe_destinations(game: Game, unit: Piece, nearest: Piece) -> None:
    """Fill `work.destinations`, and the shared columns of movement options."""
    setup, work, rows, sign = game.setup, game.work, game.work.rows, view_sign(unit.side)
    weigh_objectives(game, unit)
    per_point, on_foot = 1 / max(1, setup.objective_points), 1 - unit.reserve
    for first in range(0, work.option_count, LANES):
        these = span(first)
        step = across(setup.steps, work.options[these])
        dq, dr = sign * step.dq, sign * step.dr
        ground, cover, swing = across(game.hexes, unit.hex + dq + dr * setup.stride), 0, 0
        for kind in range(setup.terrain_count * on_foot):
            cover = either(ground.terrain == kind, setup.terrains[kind].cover, cover)
        for index in range(setup.objective_count):
            centre, radius = setup.places[setup.objectives[index].hex], setup.objectives[index].radius
            swing += work.stakes[index] * (length(centre.q - unit.q - dq, centre.r - unit.r - dr) <= radius)
        work.destinations.dq[these], work.destinations.dr[these] = dq, dr
        work.destinations.cover[these], rows.cover[these] = cover, cover * setup.per_cover
        rows.objective_distance[these] = ground.objective_steps * on_foot * PER_HEX
        rows.objective_gain[these] = swing * per_point
        rows.distance[these] = length(nearest.q - unit.q - dq, nearest.r - unit.r - dr) * PER_HEX
