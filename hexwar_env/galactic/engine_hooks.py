"""What the engine's loop calls. It turns options into the rules' terms, and keeps the features' caches."""

from hexwar_env.compiler.kernels import kernel
from hexwar_env.engine.asking import weapon_and_target
from hexwar_env.galactic.activation import activate, end_move, end_shooting, list_activations
from hexwar_env.galactic.encoding import model_and_order
from hexwar_env.galactic.engagement import engage
from hexwar_env.galactic.features.activation import refresh_prospects
from hexwar_env.galactic.melee import list_fights
from hexwar_env.galactic.movement import list_moves, make_move
from hexwar_env.galactic.round import await_round, begin_hand_to_hand
from hexwar_env.galactic.shooting import list_targets, shoot
from hexwar_env.galactic.state import ACTIVATE, MOVE, TARGET, Game, design_of


@kernel
def muster(game: Game) -> None:
    state = game.state
    state.shoots_first, state.moved, state.declaring, state.next_model = False, False, False, 0
    state.first_side = 0
    await_round(game)


@kernel
def restore(game: Game) -> None:
    for index in range(game.setup.unit_count):
        unit = game.units[index]
        unit.opponents, unit.prospect.stale = 0, True
        design = design_of(game, unit)
        unit.walk, unit.jump, unit.reach = design.move, 0, design.reach
        unit.indirect = design.indirect
    for index in range(game.setup.first_unit[1]):
        if game.units[index].alive:
            engage(game, game.units[index])


@kernel
def list_options(game: Game) -> None:
    state = game.state
    if state.head == ACTIVATE:
        list_activations(game)
        refresh_prospects(game)  # here, so that observing never changes the state
    elif state.head == MOVE:
        list_moves(game, game.units[state.actor])
    elif state.head == TARGET:
        list_targets(game, game.units[state.actor])
    else:
        list_fights(game, game.units[state.actor])


@kernel
def apply(game: Game, head: int, option: int) -> None:
    """Option 0 ends the activations, stays, stops shooting, or declares no fight."""
    if head == ACTIVATE:
        if option > 0:
            model, shoots_first = model_and_order(game, option)
            activate(game, game.units[model], shoots_first)
        else:
            begin_hand_to_hand(game)
        return
    unit = game.units[game.state.actor]
    if head == MOVE:
        if option > 0:
            make_move(game, unit, option)
        if unit.alive:
            end_move(game, unit)
    elif head == TARGET:
        if option > 0:
            weapon, target = weapon_and_target(game, option)
            shoot(game, unit, weapon, game.units[target])
        else:
            end_shooting(game, unit)
    elif option > 0:
        unit.fight = weapon_and_target(game, option)[1]
