"""Engaged infantry (G13)."""

from hexwar_env.board.units import distance
from hexwar_env.compiler.kernels import kernel
from hexwar_env.galactic.state import Game, Setup, Unit


@kernel
def is_engaged(unit: Unit) -> bool:
    return unit.opponents > 0


@kernel
def engages(setup: Setup, unit: Unit, foe: Unit) -> bool:
    """Infantry next to enemy infantry. Vehicles are never engaged."""
    return distance(unit, foe) == 1 and not (
        setup.designs[unit.design].vehicle or setup.designs[foe.design].vehicle
    )


@kernel
def count_opponents(game: Game, unit: Unit, sign: int) -> None:
    """Engage the unit with the enemies around it, or with a sign of −1 part them."""
    first = game.setup.first_unit
    for index in range(first[1 - unit.side], first[2 - unit.side]):
        foe = game.units[index]
        if foe.alive and engages(game.setup, unit, foe):
            unit.opponents += sign
            foe.opponents += sign
