"""Engaged infantry (G13)."""

from hexwar_env.board.units import distance
from hexwar_env.compiler.kernels import kernel
from hexwar_env.galactic.events import log_withdrew
from hexwar_env.galactic.prospects import outdate_prospects
from hexwar_env.galactic.state import Game, Setup, Unit


@kernel
def is_beside(unit: Unit, other: Unit) -> bool:
    return distance(unit, other) == 1


@kernel
def engages(setup: Setup, unit: Unit, foe: Unit) -> bool:
    """G13: opposing infantry models on neighbouring hexes are engaged. A vehicle cannot be."""
    return is_beside(unit, foe) and not (
        setup.designs[unit.design].vehicle or setup.designs[foe.design].vehicle
    )


@kernel
def is_engaged(unit: Unit) -> bool:
    return unit.opponents > 0


@kernel
def may_shoot(unit: Unit) -> bool:
    """G13: an engaged model does not shoot, nor does one that has walked away in this turn."""
    return not (is_engaged(unit) or unit.withdrew)


@kernel
def withdraw(game: Game, unit: Unit) -> None:
    """G13: an engaged model may walk away, at the price of its shooting and its charge for the turn."""
    unit.withdrew = True
    log_withdrew(game, unit)
    disengage(game, unit)
    outdate_prospects(game, unit.side)  # its opponents may now shoot, and be shot at


@kernel
def engage(game: Game, unit: Unit) -> None:
    """With the enemies around it."""
    count_opponents(game, unit, 1)


@kernel
def disengage(game: Game, unit: Unit) -> None:
    count_opponents(game, unit, -1)


@kernel
def count_opponents(game: Game, unit: Unit, change: int) -> None:
    first = game.setup.first_unit
    for index in range(first[1 - unit.side], first[2 - unit.side]):
        foe = game.units[index]
        if foe.alive and engages(game.setup, unit, foe):
            unit.opponents += change
            foe.opponents += change
