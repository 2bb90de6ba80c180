"""Dice leave no unit where it is cut off from the battle, if there is another place (B10)."""

from hexwar_env.board.atlas import objective_page
from hexwar_env.board.floods import NO_ROUTE, add_goal
from hexwar_env.board.pursuit import add_firing_places, add_quarry, list_quarries, pursue_together
from hexwar_env.board.routes import begin_routes, gait_of, pace, tolls_for, write_every_route
from hexwar_env.board.units import move
from hexwar_env.board.zones import draw_start, first_free_rank, keep_taken_hexes
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.game import COMING, Game, Unit
from hexwar_env.core.setups import MAX_HEXES, NOBODY


@kernel
def free_sealed_units(game: Game) -> bool:
    """B10: dice never leave a unit where it could reach neither an objective nor an enemy.

    Returns whether any had to be moved. A generated map has had ways opened instead.
    If the two sides are sealed off from each other, the one with a place nearer to its own edge moves.
    """
    setup, moved = game.setup, False
    first, second = 0, int(setup.first_unit[1])
    while not setup.generated:
        first, rank = next_sealed(game, 0, first)
        second, second_rank = next_sealed(game, 1, second)
        if min(rank, second_rank) == MAX_HEXES:
            break
        unit = game.units[first if rank <= second_rank else second]
        rule_out_starts(game, unit)
        move(game, unit, draw_start(game, unit.side))
        moved = True
    return moved


@kernel
def next_sealed(game: Game, side: int, start: int) -> tuple[int, int]:
    """The side's next unit to move, and the rank in its zone of the first place for it; else MAX_HEXES."""
    setup = game.setup
    for index in range(start, setup.first_unit[side + 1]):
        unit = game.units[index]
        if setup.starts[index].hex == NOBODY and unit.alive and pace(unit) and is_sealed(game, unit):
            rule_out_starts(game, unit)
            rank = first_free_rank(game, side)
            if rank != MAX_HEXES:
                return index, rank
    return int(setup.first_unit[side + 1]), MAX_HEXES


@kernel
def is_sealed(game: Game, unit: Unit) -> bool:
    if reaches_objective(game, unit, unit.hex):
        return False
    list_quarries(game, unit, 0)
    if game.work.quarry_count and game.routes[pursue_together(game, unit) + unit.hex] < NO_ROUTE:
        return False
    find_routes_to_battle(game, unit)
    return game.work.flood.routes[unit.hex] == NO_ROUTE


@kernel
def reaches_objective(game: Game, unit: Unit, where: int) -> bool:
    tolls, reaches = tolls_for(game, gait_of(game, unit)), False
    for index in range(game.setup.objective_count):
        reaches |= game.routes[objective_page(game, tolls, index) + where] < NO_ROUTE
    return reaches


@kernel
def find_routes_to_battle(game: Game, unit: Unit) -> None:
    """Put in `flood.routes` those to an enemy, or to a hex from which one could be shot, or will be."""
    work = game.work
    list_quarries(game, unit, 0)
    for index in range(game.setup.first_unit[1 - unit.side], game.setup.first_unit[2 - unit.side]):
        if game.units[index].away == COMING:
            add_quarry(game, index, 0, unit.reach)
    begin_routes(game, gait_of(game, unit))
    for rank in range(work.quarry_count):
        add_goal(game, game.units[work.quarries[rank].unit].hex, 0)
        add_firing_places(game, work.quarries[rank])
    write_every_route(game, work.flood.routes, 0)


@kernel
def rule_out_starts(game: Game, unit: Unit) -> None:
    """Mark in `work.kept` the hexes that are taken, or where the unit would be sealed in."""
    setup, work = game.setup, game.work
    find_routes_to_battle(game, unit)
    keep_taken_hexes(game)
    for rank in range(setup.zone_count[unit.side]):
        where = int(setup.zones[unit.side, rank])
        work.kept[where] |= work.flood.routes[where] == NO_ROUTE and not reaches_objective(game, unit, where)
