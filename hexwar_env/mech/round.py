"""The round: seven phases, and whose turn it is in each (M8)."""

from hexwar_env.board.victory import end_round, score_objectives
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.setups import NOBODY
from hexwar_env.engine.asking import ask
from hexwar_env.mech.abilities import longest_move
from hexwar_env.mech.allocation import ask_next_ability, charge_automatic_abilities
from hexwar_env.mech.condition import check_ap, make_first_check
from hexwar_env.mech.initiative import roll_initiative
from hexwar_env.mech.restoration import restore_unit
from hexwar_env.mech.shooting import fire_next_shot, has_charges_to_declare
from hexwar_env.mech.shortest import clear_recoil
from hexwar_env.mech.state import (
    ALLOCATION,
    FACE,
    FIRST_SHOOTING,
    INITIATIVE,
    MOVE,
    MOVEMENT,
    RESTORATION,
    SECOND_SHOOTING,
    SHORTEST,
    TARGET,
    Game,
    Unit,
)


@kernel
def proceed(game: Game) -> None:
    """M8: a round has seven phases. In the five that have turns, both sides' units go in a single order."""
    state = game.state
    if state.shot_count > 0:
        fire_next_shot(game, game.units[state.actor])
    elif state.phase == INITIATIVE:
        roll_initiative(game)
        begin_phase(game, ALLOCATION)
    elif state.phase == RESTORATION:
        score_objectives(game)
        end_round(game)
        if not state.over:
            state.phase = INITIATIVE
    elif state.turn < game.setup.unit_count:
        actor = state.order[place_in_order(game, state.turn)]
        state.turn += 1
        if actor != NOBODY:
            begin_turn(game, game.units[actor])
    else:
        end_phase(game)
        begin_phase(game, state.phase + 1)


@kernel
def highest_starts(phase: int) -> bool:
    """M8: the highest initiative starts the two shooting phases, and the lowest starts the others."""
    return phase in (FIRST_SHOOTING, SECOND_SHOOTING)


@kernel
def place_in_order(game: Game, turn: int) -> int:
    """Of the unit that has this turn of the phase. Given a place, it returns the turn."""
    return game.setup.unit_count - 1 - turn if highest_starts(game.state.phase) else turn


@kernel
def begin_phase(game: Game, phase: int) -> None:
    """M8: what happens to every unit before any has its turn."""
    game.state.phase, game.state.turn = phase, 0
    for index in range(game.setup.unit_count):
        unit = game.units[index]
        if not unit.alive:
            continue
        if phase == ALLOCATION:
            make_first_check(game, unit)
            charge_automatic_abilities(game, unit)
        elif phase == SHORTEST:
            clear_recoil(game, unit)
        elif phase == RESTORATION:
            restore_unit(game, unit)


@kernel
def begin_turn(game: Game, unit: Unit) -> None:
    """M8: a unit allocates, moves, turns or attacks, as the phase says."""
    phase = game.state.phase
    if phase == ALLOCATION:
        ask_next_ability(game, unit, 0)
    elif phase == MOVEMENT:
        if longest_move(unit) > 0:
            ask(game, MOVE, unit.side, unit.number)
    elif phase == SHORTEST:
        ask(game, FACE, unit.side, unit.number)
    elif has_charges_to_declare(game, unit):
        ask(game, TARGET, unit.side, unit.number)


@kernel
def end_phase(game: Game) -> None:
    """M8: the Shortest Phase ends with an AP check."""
    if game.state.phase == SHORTEST:
        for index in range(game.setup.unit_count):
            check_ap(game, game.units[index])
