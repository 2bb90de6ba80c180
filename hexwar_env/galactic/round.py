"""The round: a turn for each side, of activations and then hand to hand (G1, G5)."""

from hexwar_env.board.units import end_round, score_objectives
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.dice import purpose, roll
from hexwar_env.core.log import log
from hexwar_env.core.setups import NOBODY
from hexwar_env.engine.asking import ask
from hexwar_env.galactic.activation import activate, list_activations
from hexwar_env.galactic.attack import D100
from hexwar_env.galactic.engagement import count_opponents
from hexwar_env.galactic.events import FIRST_TURN, TURN
from hexwar_env.galactic.features.activation import refresh_prospects
from hexwar_env.galactic.melee import declare_fight, list_fights, may_fight, resolve_fight
from hexwar_env.galactic.movement import list_moves, make_move
from hexwar_env.galactic.shooting import list_targets, shoot
from hexwar_env.galactic.state import ACTIVATE, ACTIVATION, FIGHT, HAND_TO_HAND, MOVE, TARGET, Game

FOR_FIRST_TURN = purpose("first turn")


@kernel
def muster(game: Game) -> None:
    state = game.state
    state.shoots_first, state.moved, state.declaring, state.next_model = False, False, False, 0
    dice = roll(game, FOR_FIRST_TURN, NOBODY, 1, D100)
    state.first_side = 0 if dice > D100 // 2 else 1
    log(game, FIRST_TURN, state.first_side, state.first_side, dice, 0)
    begin_turn(game, state.first_side)


@kernel
def restore(game: Game) -> None:
    for index in range(game.setup.unit_count):
        unit = game.units[index]
        unit.opponents, unit.prospect.stale = 0, True
        design = game.setup.designs[unit.design]
        unit.walk, unit.jump, unit.reach = design.move, 0, design.reach
    for index in range(game.setup.first_unit[1]):
        if game.units[index].alive:
            count_opponents(game, game.units[index], 1)


@kernel
def begin_turn(game: Game, side: int) -> None:
    game.state.turn, game.state.phase = side, ACTIVATION
    log(game, TURN, side, side, 0, 0)
    for index in range(game.setup.unit_count):
        unit = game.units[index]
        unit.waiting, unit.withdrew, unit.fight = unit.alive and unit.side == side, False, NOBODY
        unit.prospect.stale = True


@kernel
def begin_hand_to_hand(game: Game) -> None:
    state, first = game.state, game.setup.first_unit
    state.phase, state.declaring, state.next_model = HAND_TO_HAND, True, first[state.turn]
    for index in range(first[state.turn], first[state.turn + 1]):
        game.units[index].waiting = False


@kernel
def end_turn(game: Game) -> None:
    """Objectives score after each side's turn (B7)."""
    state = game.state
    score_objectives(game)
    if state.turn != state.first_side:
        end_round(game)
    if not state.over:
        begin_turn(game, 1 - state.turn)


@kernel
def proceed(game: Game) -> None:
    """Ask for the next activation or declaration, resolve the next fight, or end the turn."""
    state, first = game.state, game.setup.first_unit
    if state.phase == ACTIVATION:
        ask(game, ACTIVATE, state.turn, NOBODY)
        return
    while state.next_model < first[state.turn + 1]:
        model = state.next_model
        state.next_model += 1
        if state.declaring and may_fight(game.setup, game.units[model]):
            ask(game, FIGHT, state.turn, model)
            return
        if not state.declaring and game.units[model].fight != NOBODY:
            resolve_fight(game, model)
            return
    if state.declaring:
        state.declaring, state.next_model = False, first[state.turn]
    else:
        end_turn(game)


@kernel
def list_options(game: Game) -> None:
    if game.state.head == ACTIVATE:
        list_activations(game)
        refresh_prospects(game)  # here, so that observing never changes the state
    elif game.state.head == MOVE:
        list_moves(game)
    elif game.state.head == TARGET:
        list_targets(game)
    else:
        list_fights(game)


@kernel
def apply(game: Game, head: int, option: int) -> None:
    if head == ACTIVATE and option == 0:
        begin_hand_to_hand(game)
    elif head == ACTIVATE:
        activate(game, option)
    elif head == MOVE:
        make_move(game, option)
    elif head == TARGET:
        shoot(game, option)
    else:
        declare_fight(game, option)
