"""Units that come onto the table after the battle is set up: reinforcements, and the players' (B14, B15)."""

from hexwar_env.board.memories import keep_watch
from hexwar_env.board.routes import pace
from hexwar_env.board.sealed import rule_out_starts
from hexwar_env.board.units import count_holder, mark, put
from hexwar_env.board.zones import (
    draw_start,
    first_free_rank,
    keep_taken_hexes,
    middle_of_zone,
    nearest_free,
)
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.events import log_arrived
from hexwar_env.core.game import COMING, Game, Unit
from hexwar_env.core.setups import MAX_HEXES, NOBODY


@kernel
def is_placed_by_player(game: Game, unit: Unit) -> bool:
    """B15: with `deploy: player`, the player places the units that have no `at`."""
    start = game.setup.starts[unit.number]
    return game.setup.by_player[unit.side] != 0 and start.hex == NOBODY and not start.reserve


@kernel
def starts_off_table(game: Game, unit: Unit) -> bool:
    return game.setup.starts[unit.number].arrives > 1 or is_placed_by_player(game, unit)


@kernel
def is_due(game: Game, unit: Unit) -> bool:
    """B14: a unit is off the table until the round in which it `arrives` begins."""
    return unit.away == COMING and game.setup.starts[unit.number].arrives <= game.state.round_number


@kernel
def has_units_due(game: Game, side: int) -> bool:
    due = False
    for index in range(game.setup.first_unit[side], game.setup.first_unit[side + 1]):
        due |= is_due(game, game.units[index])
    return due


@kernel
def next_for_player(game: Game, side: int) -> int:
    """The first that the side's player is to place now; NOBODY if there is none."""
    for index in range(game.setup.first_unit[side], game.setup.first_unit[side + 1]):
        if is_due(game, game.units[index]) and is_placed_by_player(game, game.units[index]):
            return index
    return NOBODY


@kernel
def entry_hex(game: Game, unit: Unit) -> int:
    """B14: a unit enters at its `at`, or the nearest free hex; or else in its zone. NOBODY if none is free.

    For a player's unit, it is the hex that is offered first.
    """
    at = int(game.setup.starts[unit.number].hex)
    keep_taken_hexes(game)
    if at != NOBODY:
        return nearest_free(game, unit.side, at) if game.work.kept[at] else at
    if is_placed_by_player(game, unit):
        middle = middle_of_zone(game, unit.side, True)
        return nearest_free(game, unit.side, unit.hex) if middle == NOBODY else middle
    if pace(unit):
        rule_out_starts(game, unit)
        if first_free_rank(game, unit.side) == MAX_HEXES:
            keep_taken_hexes(game)
    return draw_start(game, unit.side)


@kernel
def enter(game: Game, unit: Unit) -> bool:
    """False if the table has no room for it; it then waits for the next round."""
    where = entry_hex(game, unit)
    if where != NOBODY:
        unit.alive, unit.away = True, 0
        put(game, unit, where)
        count_holder(game, unit, 1)
        mark(game, unit)
    return where != NOBODY


@kernel
def announce(game: Game, unit: Unit) -> None:
    """Its arrival, of which the enemy is told only if it sees it."""
    if game.setup.fog:
        keep_watch(game, False)
    log_arrived(game, unit)


@kernel
def bring_on(game: Game, side: int) -> None:
    """The side's reinforcements that are due, in the order listed."""
    for index in range(game.setup.first_unit[side], game.setup.first_unit[side + 1]):
        unit = game.units[index]
        if is_due(game, unit) and not is_placed_by_player(game, unit) and enter(game, unit):
            announce(game, unit)
