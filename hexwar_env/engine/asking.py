"""How a ruleset stops for a decision and lists its options."""

from hexwar_env.board.paths import hex_after
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.actions import Details, details
from hexwar_env.core.game import Game, Unit


@kernel
def ask(game: Game, head: int, side: int, actor: int) -> None:
    game.state.head, game.state.side, game.state.actor = head, side, actor


@kernel
def offer(game: Game, option: int) -> None:
    """Add a legal option. The list starts with option 0, and must ascend."""
    offer_if(game, option, True)


@kernel
def offer_if(game: Game, option: int, legal: bool) -> None:
    """Quicker than `if`, where the processor cannot guess which options are legal."""
    game.work.options[game.work.option_count] = option
    game.work.option_count += legal


@kernel
def target_option(game: Game, weapon: int, target: int) -> int:
    """Targeting options run through the enemy's units for each weapon in turn, after option 0."""
    return 1 + weapon * game.setup.side_rows + target - game.setup.first_unit[1 - game.state.side]


@kernel
def offer_target_if(game: Game, weapon: int, target: Unit, legal: bool) -> None:
    offer_if(game, target_option(game, weapon, target.number), legal)


@kernel
def weapon_and_target(game: Game, option: int) -> tuple[int, int]:
    weapon = (option - 1) // game.setup.side_rows
    return weapon, option - target_option(game, weapon, 0)


@kernel
def move_details(game: Game, step: int) -> Details:
    unit = game.units[game.state.actor]
    return details(unit.number, hex_after(game, unit, step), 0, 0)
