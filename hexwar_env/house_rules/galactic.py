"""For house rules that extend Galactic Warfare."""

from hexwar_env.compiler.kernels import kernel
from hexwar_env.galactic.attack import wound
from hexwar_env.galactic.ruleset import Galactic
from hexwar_env.galactic.state import Game, Unit, design_of

__all__ = ["Galactic", "design_of", "hurt"]


@kernel
def hurt(game: Game, unit: Unit, damage: int, by: Unit) -> None:
    """With no save. Nothing happens to a model that is out of play."""
    if damage > 0 and unit.alive and not game.state.over:
        wound(game, unit, damage, by)
