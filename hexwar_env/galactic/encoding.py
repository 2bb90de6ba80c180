"""How Galactic Warfare's choices are numbered as options, and read back as actions."""

from collections.abc import Mapping, Sequence

from hexwar_env.board.hexes import steps_within
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.actions import Details, details
from hexwar_env.core.setups import NOBODY
from hexwar_env.engine.asking import move_details, offer_if, offer_target_if, weapon_and_target
from hexwar_env.galactic.state import ACTIVATE, MOVE, ORDERS, TARGET, Game, Unit

LAYOUT = {
    "activation": "1 + 2 × the model's row activates it to move first, and the next number to shoot first; "
    "0 goes on to hand to hand",
    "movement": "a destination: 0 stays, and the rest spiral outwards, each ring clockwise from the hex that "
    "points at the enemy's edge of the map",
    "targeting": "1 + weapon × (rows per side) + the enemy's row among its side's, for one shot; "
    "0 stops shooting",
    "melee": "1 + the enemy's row among its side's, for a blow or a charge; 0 declares no fight",
}


def head_sizes(sizes: Mapping[str, int]) -> Sequence[int]:
    side = sizes["side"]
    return 1 + len(ORDERS) * side, steps_within(sizes["move"]), 1 + sizes["abilities"] * side, 1 + side


@kernel
def offer_activations_if(game: Game, model: int, legal: bool) -> None:
    """After option 0, each of the side's models has two: to move first, and to shoot first."""
    row = model - game.setup.first_unit[game.state.turn]
    offer_if(game, 1 + 2 * row, legal)
    offer_if(game, 2 + 2 * row, legal)


@kernel
def model_and_order(game: Game, option: int) -> tuple[int, bool]:
    """The model that an activation names, and whether it shoots first."""
    return game.setup.first_unit[game.state.turn] + ((option - 1) >> 1), option & 1 == 0


@kernel
def offer_fight(game: Game, target: Unit, cost: int, end: int) -> None:
    """What the way to the target costs, and the hex where it ends, are kept for the option's features."""
    work = game.work
    work.charge_costs[work.option_count], work.charge_ends[work.option_count] = cost, end
    offer_target_if(game, 0, target, True)


@kernel
def action_details(game: Game, option: int) -> Details:
    state = game.state
    if state.head == MOVE:
        return move_details(game, option)
    if option == 0:
        return details(state.actor, NOBODY, NOBODY, 0)
    if state.head == ACTIVATE:
        model, shoots_first = model_and_order(game, option)
        return details(model, int(shoots_first), 0, 0)
    weapon, target = weapon_and_target(game, option)
    return (
        details(state.actor, weapon, target, 0)
        if state.head == TARGET
        else details(state.actor, target, 0, 0)
    )
