"""Which enemies a shooter sees. Sight is slow to trace, so it is traced once, and only if a weapon bears."""

from hexwar_env.board.foes import list_foes_within
from hexwar_env.board.sight import in_sight, look_at_foes
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.setups import Line
from hexwar_env.mech.state import Game, Unit


@kernel
def list_foes_in_reach(game: Game, shooter: Unit) -> int:
    """Put the enemies within its longest range in `work.foes`, and count them."""
    game.work.untraced_foes = count = list_foes_within(game, shooter, shooter.reach)
    return count


@kernel
def sees(game: Game, shooter: Unit, line: Line) -> bool:
    """Along the line to one of the enemies that `list_foes_in_reach` found."""
    if game.work.untraced_foes > 0:
        look_at_foes(game, shooter, game.work.untraced_foes)
        game.work.untraced_foes = 0
    return in_sight(game, line)
