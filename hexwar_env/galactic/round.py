"""The round: a turn for each side, of activations and then hand to hand (G1, G5)."""

from hexwar_env.board.victory import end_round, score_objectives
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.rules import number_rule
from hexwar_env.core.dice import purpose, roll
from hexwar_env.core.setups import NOBODY
from hexwar_env.engine.asking import ask
from hexwar_env.galactic.armour import D100
from hexwar_env.galactic.events import log_first_turn, log_turn
from hexwar_env.galactic.melee import ask_next_declaration, resolve_next_fight
from hexwar_env.galactic.prospects import outdate_prospects
from hexwar_env.galactic.state import ACTIVATE, ACTIVATION, HAND_TO_HAND, Game

FOR_FIRST_TURN = purpose("first turn")


@kernel
def roll_for_first_turn(game: Game) -> None:
    """G1: a roll before the first round settles which side leads."""
    dice = roll(game, FOR_FIRST_TURN, NOBODY, 1, D100)
    game.state.first_side = 0 if dice > D100 // 2 else 1
    log_first_turn(game, dice)


@number_rule(0, 1)
def initiative(game: Game) -> int:
    """G1: the side that has the first turn of this round is the one that had it before."""
    return game.state.first_side


@kernel
def await_round(game: Game) -> None:
    """Between two rounds no model has a turn, and units may come on."""
    game.state.round_begun, game.state.turn = False, game.state.first_side
    for index in range(game.setup.unit_count):
        unit = game.units[index]
        unit.waiting, unit.withdrew, unit.fight = False, False, NOBODY


@kernel
def begin_round(game: Game) -> None:
    game.state.round_begun = True
    if game.state.round_number == 1:
        roll_for_first_turn(game)
    game.state.first_side = initiative(game)
    begin_turn(game, game.state.first_side)


@kernel
def begin_turn(game: Game, side: int) -> None:
    game.state.turn, game.state.phase = side, ACTIVATION
    log_turn(game, side)
    for index in range(game.setup.unit_count):
        unit = game.units[index]
        unit.waiting, unit.withdrew, unit.fight = unit.alive and unit.side == side, False, NOBODY
    outdate_prospects(game, side)


@kernel
def proceed(game: Game) -> None:
    """G5: a side moves and shoots, then declares its fights and resolves them. Nothing follows them."""
    state = game.state
    if not state.round_begun:
        begin_round(game)
    elif state.phase == ACTIVATION:
        ask(game, ACTIVATE, state.turn, NOBODY)
    elif state.declaring:
        ask_next_declaration(game)
    elif not resolve_next_fight(game):
        end_turn(game)


@kernel
def begin_hand_to_hand(game: Game) -> None:
    """G2: the player can go on to hand to hand before every model has acted."""
    state, first = game.state, game.setup.first_unit
    state.phase, state.declaring, state.next_model = HAND_TO_HAND, True, first[state.turn]
    for index in range(first[state.turn], first[state.turn + 1]):
        game.units[index].waiting = False


@kernel
def end_turn(game: Game) -> None:
    """G1, B7: objectives score after every turn. The sides alternate, and a turn of each makes a round."""
    state = game.state
    score_objectives(game)
    if state.turn != state.first_side:
        end_round(game)
        if not state.over:
            await_round(game)
    elif not state.over:
        begin_turn(game, 1 - state.turn)
