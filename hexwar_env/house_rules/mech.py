"""For house rules that extend the mech game."""

from hexwar_env.compiler.kernels import kernel
from hexwar_env.mech.arcs import FRONT, LEFT, REAR, RIGHT, bearing_to, side_struck
from hexwar_env.mech.condition import check_ap
from hexwar_env.mech.damage import strike
from hexwar_env.mech.locations import CORE
from hexwar_env.mech.ruleset import Mech
from hexwar_env.mech.state import MECH, MISSILE, RESTORATION, STARSHIP, SWARM, Game, Unit, design_of

__all__ = [
    "CORE",
    "FRONT",
    "LEFT",
    "MECH",
    "MISSILE",
    "REAR",
    "RIGHT",
    "STARSHIP",
    "SWARM",
    "Mech",
    "design_of",
    "hurt",
]


@kernel
def hurt(game: Game, unit: Unit, damage: int, by: Unit) -> None:
    """Past the shields, on the side that the unit turns to `by`. Nothing happens to one out of play."""
    if damage > 0 and unit.alive and not game.state.over:
        side = FRONT if by.hex == unit.hex else side_struck(unit.facing, bearing_to(unit, by))
        strike(game, unit, side, damage, by.number)
        if game.state.phase == RESTORATION:  # the round's last check is past
            check_ap(game, unit)
