"""What either game says of a position or a destination: the cover and the objectives."""

from hexwar_env.board.hexes import length, view_sign
from hexwar_env.board.paths import hex_after
from hexwar_env.core.game import Game, Piece
from hexwar_env.core.kernels import kernel
from hexwar_env.core.limits import MAX_RANGE
from hexwar_env.core.rows import PER_HEX

FARTHEST_OBJECTIVE = 30
UNSEEN = MAX_RANGE + 1  # stands for the distance to a hex out of sight, in tables by distance


@kernel
def objective_steps(game: Game, where: int) -> int:
    steps = game.hexes[where].objective_steps
    return min(steps, FARTHEST_OBJECTIVE) if steps >= 0 else FARTHEST_OBJECTIVE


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
def describe_destinations(game: Game, unit: Piece, nearest: Piece) -> int:
    """Fill the shared columns of movement options. Returns a bit for each cover level among them."""
    setup, work, sign, levels = game.setup, game.work, view_sign(unit.side), 0
    weigh_objectives(game, unit)
    per_point, on_foot = 1 / max(1, setup.objective_points), 1 - unit.reserve
    dq, dr = nearest.q - unit.q, nearest.r - unit.r
    for option in range(work.option_count):
        step, row = setup.steps[work.options[option]], work.rows[option]
        there = hex_after(game, unit, work.options[option])
        terrain = setup.terrains[game.hexes[there].terrain]
        work.line_shifts[option] = sign * step.line_shift
        work.cover_levels[option] = terrain.cover_level * on_foot
        levels |= 1 << (terrain.cover_level * on_foot)
        covering, swing = setup.places[there].objectives, 0
        for index in range(setup.objective_count):
            swing += work.stakes[index] * (covering >> index & 1)
        row.cover = terrain.cover * on_foot * setup.per_cover
        row.objective_distance = objective_steps(game, there) * on_foot * PER_HEX
        row.objective_gain = swing * per_point
        row.distance = length(dq - sign * step.dq, dr - sign * step.dr) * PER_HEX
    return levels
