"""The phase before a round in which units come on, and its decision (B14, B15). Every ruleset has them.

The unit that a player is placing stands on the table already, on the hex that option 0 keeps.
"""

from hexwar_env.board.arrivals import announce, bring_on, enter, has_units_due, next_for_player
from hexwar_env.board.memories import find
from hexwar_env.board.units import move
from hexwar_env.board.zones import is_free, keep_taken_hexes
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.actions import Details, details
from hexwar_env.core.dice import draw
from hexwar_env.core.events import log_blocked
from hexwar_env.core.game import Game
from hexwar_env.core.setups import NOBODY
from hexwar_env.engine import hooks
from hexwar_env.engine.asking import ask, offer_if

LAYOUT = (
    "only with `deploy: player`: 1 + a hex's place in the side's zone, from the side's own top left; 0 is "
    "the free hex nearest to the zone's middle"
)


@kernel
def begin_deployment(game: Game) -> None:
    """B14: reinforcements come on, and then the players' units. Dice say which side begins."""
    state, first_due, second_due = game.state, has_units_due(game, 0), has_units_due(game, 1)
    if not (first_due or second_due):
        state.deploying = False
        return
    state.phase = game.setup.deploy_phase
    side = draw(state.dice, 2) if first_due and second_due else int(second_due)
    bring_on(game, side)
    bring_on(game, 1 - side)
    ask_to_deploy(game, side)


@kernel
def ask_to_deploy(game: Game, side: int) -> None:
    """B15: the players place their units one at a time, the sides alternating. Then the round begins."""
    index = next_for_player(game, side)
    if index == NOBODY:
        index = next_for_player(game, 1 - side)
    if index != NOBODY and enter(game, game.units[index]):
        ask(game, game.setup.deploy_head, game.units[index].side, index)
    else:
        game.state.deploying, game.state.phase = False, 0
    hooks.restore(game)


@kernel
def deployment_hex(game: Game, option: int) -> int:
    unit = game.units[game.state.actor]
    return int(game.setup.zones[unit.side, option - 1]) if option else int(unit.hex)


@kernel
def list_deployments(game: Game) -> None:
    """B15: the free hexes of the side's zone."""
    unit = game.units[game.state.actor]
    game.state.about = unit.hex
    keep_taken_hexes(game)
    for option in range(1, 1 + game.setup.zone_size[unit.side]):
        offer_if(game, option, is_free(game, deployment_hex(game, option)))


@kernel
def deploy_unit(game: Game, option: int) -> None:
    """B16: a unit that is placed on an unseen enemy finds it, and stays where it stood."""
    unit, where, blocker = game.units[game.state.actor], deployment_hex(game, option), NOBODY
    for index in range(game.setup.first_unit[1 - unit.side], game.setup.first_unit[2 - unit.side]):
        foe = game.units[index]
        if foe.alive and not foe.reserve and foe.hex == where:
            find(game, foe)
            blocker = index
    if blocker == NOBODY:
        move(game, unit, where)
    announce(game, unit)
    if blocker != NOBODY:
        log_blocked(game, unit, blocker)
    ask_to_deploy(game, 1 - unit.side)


@kernel
def action_details(game: Game, option: int) -> Details:
    """The numbers of an option's action, whatever the decision."""
    if game.state.deploying:
        return details(game.state.actor, deployment_hex(game, option), 0, 0)
    return hooks.action_details(game, option)
