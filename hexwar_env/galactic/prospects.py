"""Tells the features when what they have worked out about a waiting model, its `Prospect`, is out of date."""

from hexwar_env.board.units import distance
from hexwar_env.compiler.kernels import kernel
from hexwar_env.galactic.state import Game, Unit


@kernel
def outdate_prospects(game: Game, side: int) -> None:
    for index in range(game.setup.first_unit[side], game.setup.first_unit[side + 1]):
        game.units[index].prospect.stale = True


@kernel
def outdate_prospects_near(game: Game, foe: Unit) -> None:
    """Of the models that count this foe among their nearest."""
    first = game.setup.first_unit
    for index in range(first[1 - foe.side], first[2 - foe.side]):
        unit = game.units[index]
        unit.prospect.stale |= distance(unit, foe) <= unit.prospect.farthest
