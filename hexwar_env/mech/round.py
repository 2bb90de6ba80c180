"""The round: seven phases, and whose turn it is in each (M8)."""

from hexwar_env.board.units import end_round, score_objectives
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.setups import NOBODY
from hexwar_env.engine.asking import ask
from hexwar_env.mech.abilities import check_ap, longest_move, make_new, total_abilities, total_armour
from hexwar_env.mech.allocation import allocate, ask_next_ability, begin_allocation, list_allocations
from hexwar_env.mech.features.outlook import refresh_outlook
from hexwar_env.mech.initiative import roll_initiative
from hexwar_env.mech.movement import list_moves, make_move
from hexwar_env.mech.restoration import restore_unit
from hexwar_env.mech.shooting import declare, list_targets
from hexwar_env.mech.shortest import list_turns, reset_recoil, turn
from hexwar_env.mech.state import (
    ALLOCATE,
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
    WEAPON,
    Game,
)


@kernel
def muster(game: Game) -> None:
    game.state.phase, game.state.turn, game.state.ability, game.state.shot_count = INITIATIVE, 0, 0, 0
    for index in range(game.setup.unit_count):
        unit = game.units[index]
        make_new(unit, game.setup.designs[unit.design])
        unit.facing, unit.ranked = game.setup.starts[index].facing, NOBODY


@kernel
def restore(game: Game) -> None:
    game.state.outlook.unit = NOBODY
    game.state.per_ap[0] = game.state.per_ap[1] = 0
    for index in range(game.setup.unit_count):
        unit = game.units[index]
        game.state.per_ap[unit.side] += (not unit.reserve) / game.setup.full_health[unit.side]
        total_armour(unit, game.setup.designs[unit.design])
        total_abilities(game, unit)


@kernel
def proceed(game: Game) -> None:
    """Give the next unit its turn, or go on to the next phase."""
    state, places = game.state, game.setup.unit_count
    if state.phase == INITIATIVE:
        roll_initiative(game)
        begin_phase(game, ALLOCATION)
    elif state.phase == RESTORATION:
        score_objectives(game)
        end_round(game)
        if not state.over:
            state.phase = INITIATIVE
    elif state.turn < places:
        best_first = state.phase == FIRST_SHOOTING or state.phase == SECOND_SHOOTING
        actor = game.units[places - 1 - state.turn if best_first else state.turn].ranked
        state.turn += 1
        if actor != NOBODY:
            begin_turn(game, actor)
    else:
        for index in range(places if state.phase == SHORTEST else 0):
            check_ap(game, index)
        begin_phase(game, state.phase + 1)


@kernel
def begin_phase(game: Game, phase: int) -> None:
    game.state.phase, game.state.turn = phase, 0
    for index in range(game.setup.unit_count):
        unit = game.units[index]
        if not unit.alive:
            continue
        if phase == ALLOCATION:
            begin_allocation(game, unit)
        elif phase == SHORTEST:
            reset_recoil(unit, game.setup.designs[unit.design])
        elif phase == RESTORATION:
            restore_unit(game, index)


@kernel
def begin_turn(game: Game, actor: int) -> None:
    unit, phase = game.units[actor], game.state.phase
    if phase == ALLOCATION:
        game.state.outlook.unit = NOBODY
        ask_next_ability(game, actor, 0)
    elif phase == MOVEMENT:
        if longest_move(unit) > 0:
            ask(game, MOVE, unit.side, actor)
    elif phase == SHORTEST:
        ask(game, FACE, unit.side, actor)
    elif unit.ready[WEAPON] > 0:
        ask(game, TARGET, unit.side, actor)


@kernel
def list_options(game: Game) -> None:
    if game.state.head == ALLOCATE:
        refresh_outlook(game)  # here, so that observing never changes the state
        list_allocations(game)
    elif game.state.head == MOVE:
        list_moves(game)
    elif game.state.head == FACE:
        list_turns(game)
    else:
        list_targets(game)


@kernel
def apply(game: Game, head: int, option: int) -> None:
    if head == ALLOCATE:
        allocate(game, option)
    elif head == MOVE:
        make_move(game, option)
    elif head == FACE:
        turn(game, option)
    else:
        declare(game, option)
