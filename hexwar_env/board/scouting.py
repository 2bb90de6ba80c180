"""The columns of fog: what is unseen, and what a move would reveal or expose."""

from hexwar_env.board.outlook import hexes_to, lines_from
from hexwar_env.board.routes import pace
from hexwar_env.board.sight import conceals, each_in_sight, look_around, range_of_sight
from hexwar_env.board.units import GONE, IN_RESERVE, UNSEEN
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lanes import LANES, across, either, lesser, single, span
from hexwar_env.core.game import Game, Unit
from hexwar_env.core.shared_columns import Stakes

SCOUTING_COLUMNS = ("reveals", "hidden")  # of an option


@kernel
def describe_contact(game: Game, row: Stakes) -> None:
    first, side, foes, unseen = game.setup.first_unit, game.state.side, 0, 0
    for index in range(first[1 - side], first[2 - side]):
        flags = game.state.marks[index] & (GONE | IN_RESERVE | UNSEEN)
        foes, unseen = foes + (flags <= UNSEEN), unseen + (flags == UNSEEN)
    row.enemy_unseen, row.no_contact = unseen / max(foes, 1), 0 < unseen == foes


@kernel
def describe_scouting(game: Game, unit: Unit, foe_count: int, move: int) -> None:
    """After `describe_destinations`, for the first so many of `work.foes`."""
    setup, work, rows = game.setup, game.work, game.work.rows
    for first in range(0, work.option_count, LANES):
        rows.hidden[span(first)] = 1
    for rank in range(foe_count):
        foe, nearest = game.units[work.foes[rank]], work.foe_distances[rank] - move
        if nearest > setup.longest_sight + pace(foe):
            continue
        in_range, spotting = nearest <= setup.longest_sight, range_of_sight(unit, conceals(game, foe.hex))
        if in_range:
            look_around(game, foe, unit.q, unit.r, move)
        for first in range(0, work.option_count, LANES):
            these = span(first)
            hexes, terrain = (
                hexes_to(game, unit, foe, these),
                across(game.hexes, work.destinations.hex[these]).terrain,
            )
            spotted = range_of_sight(foe, across(setup.terrains, terrain).conceals)
            hidden = either(hexes - pace(foe) <= spotted, single(0.5), single(1))
            if in_range:
                clear = each_in_sight(game, lines_from(game, foe, unit, these))
                hidden = either(clear & (hexes <= spotted), single(0), hidden)
                rows.reveals[these] += single(0.25 * foe.unseen) * (clear & (hexes <= spotting))
            rows.hidden[these] = lesser(rows.hidden[these], hidden)
    if unit.attacked:
        rows.hidden[0] = 0
