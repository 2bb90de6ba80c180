"""The columns of fog: what is unseen, and what a move would reveal or expose."""

from hexwar_env.board.outlook import hexes_to, lines_from
from hexwar_env.board.routes import pace
from hexwar_env.board.sight import conceals, each_in_sight, look_around, range_of_sight
from hexwar_env.board.units import GONE, IN_RESERVE, UNSEEN
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lanes import LANES, across, bits, either, lesser, single, span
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
    setup, work = game.setup, game.work
    for first in range(0, work.option_count, LANES):
        work.rows.hidden[span(first)], work.destinations.conceals[span(first)] = min(foe_count, 1), 0
    for kind in range(setup.terrain_count):
        if setup.terrains[kind].conceals:
            for first in range(0, work.option_count, LANES):
                terrain = across(game.hexes, work.destinations.hex[span(first)]).terrain
                work.destinations.conceals[span(first)] += 1 * (terrain == kind)
    for rank in range(foe_count):
        foe = game.units[work.foes[rank]]
        if work.foe_distances[rank] - move <= setup.longest_sight + pace(foe):
            scout(game, unit, foe, move)
    if unit.attacked:
        work.rows.hidden[0] = 0


@kernel
def scout(game: Game, unit: Unit, foe: Unit, move: int) -> None:
    """Sight is slow to trace, so that is done only where it could change a column."""
    work, rows, looked = game.work, game.work.rows, False
    spotting = range_of_sight(unit, conceals(game, foe.hex)) if foe.unseen else -1
    for first in range(0, work.option_count, LANES):
        these = span(first)
        hexes, spotted = (
            hexes_to(game, unit, foe, these),
            range_of_sight(foe, work.destinations.conceals[these]),
        )
        hidden = lesser(rows.hidden[these], either(hexes - pace(foe) <= spotted, single(0.5), single(1)))
        if bits(((hexes <= spotted) & (hidden > 0)) | (hexes <= spotting)):
            if not looked:
                look_around(game, foe, unit.q, unit.r, move)
                looked = True
            clear = each_in_sight(game, lines_from(game, foe, unit, these))
            hidden = either(clear & (hexes <= spotted), single(0), hidden)
            rows.reveals[these] += single(0.25) * (clear & (hexes <= spotting))
        rows.hidden[these] = hidden
