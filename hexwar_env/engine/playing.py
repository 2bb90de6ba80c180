"""How a battle begins, and goes from one decision to the next."""

from hexwar_env.board.arrivals import starts_off_table
from hexwar_env.board.battlefield import apply_written_terrain, count_steps_to_objectives, lay_battlefield
from hexwar_env.board.house import begin_battle_of_units
from hexwar_env.board.memories import begin_memories, check_guesses, keep_watch
from hexwar_env.board.sealed import free_sealed_units
from hexwar_env.board.units import recount_units
from hexwar_env.board.victory import check_victory
from hexwar_env.board.watch import note_shifts
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lanes import span
from hexwar_env.core.game import COMING, DRAW, LOG_SIZE, NO_DECISION, Game
from hexwar_env.core.setups import NOBODY
from hexwar_env.engine import hooks
from hexwar_env.engine.deploying import begin_deployment, deploy_unit, list_deployments
from hexwar_env.engine.views import as_known, become_view, make_view

LOG_PAUSE = LOG_SIZE // 2  # no single `proceed` or `apply` logs this many entries


@kernel
def deploy(game: Game) -> None:
    setup, state = game.setup, game.state
    state.round_number, state.phase, state.decisions = 1, 0, 0
    state.over, state.winner, state.head, state.side, state.actor = False, DRAW, NO_DECISION, 0, NOBODY
    state.score[0] = state.score[1] = state.reason = 0
    state.known_to = state.choices[0] = state.choices[1] = 0
    state.deploying = setup.mission
    for index in range(setup.objective_count):
        state.streaks[index] = 0
    for index in range(setup.unit_count):
        unit, start = game.units[index], setup.starts[index]
        unit.number, unit.reserve, unit.side = index, start.reserve, index >= setup.first_unit[1]
        unit.away = COMING * starts_off_table(game, unit)
        unit.alive = not (start.reserve or unit.away)
        unit.unseen = unit.attacked = unit.found = unit.is_memory = False
        unit.design, unit.points = start.design, start.points
        unit.health, unit.full_health = start.health, start.full_health
    lay_battlefield(game)
    hooks.muster(game)


@kernel
def begin(game: Game, anew: bool) -> None:
    """From the scenario's start, or else from a position that Python wrote."""
    if anew:
        deploy(game)
    else:
        apply_written_terrain(game)
    count_steps_to_objectives(game)
    hooks.restore(game)
    recount_units(game)
    if anew and free_sealed_units(game):
        hooks.restore(game)
    if anew:
        begin_battle_of_units(game)
    if game.setup.fog:
        begin_watch(game, anew)
    check_victory(game)
    if game.setup.fog and game.state.over and not game.state.known_to:
        keep_watch(game, True)


@kernel
def begin_watch(game: Game, anew: bool) -> None:
    """A position that is a view says who is seen, and only its guesses are checked."""
    if anew:
        begin_memories(game)
    if game.state.known_to:
        take_up_view(game, game.state.known_to - 1)
        hooks.restore(game)
    else:
        keep_watch(game, True)


@kernel
def take_up_view(game: Game, side: int) -> None:
    note_shifts(game, True)
    check_guesses(game, side)
    become_view(game, side)


@kernel
def play_on(game: Game, option: int) -> bool:
    """Apply `option`, unless it is NOBODY, and play up to the next choice, whose options are then listed.

    Under fog they are listed in the side's view. False if it stopped short because the log is full.
    """
    state, work, fog = game.state, game.work, game.setup.fog
    if fog and option != NOBODY:
        state.choices[state.side] += 1
    while not state.over:
        if option != NOBODY:
            head, state.head = state.head, NO_DECISION
            if state.deploying:
                deploy_unit(game, option)
            else:
                hooks.apply(game, head, option)
            option = NOBODY
        elif work.logged > LOG_PAUSE:
            return False
        elif state.head == NO_DECISION:
            if state.deploying:
                begin_deployment(game)
            else:
                hooks.proceed(game)
        else:
            if fog:
                make_view(game, state.side)
            state.about = list_options(as_known(game))
            if work.option_count > 1:
                break
            option = 0
            continue
        if fog and (state.stirred or state.over or state.known_to):
            keep_watch(game, False)
    return work.logged <= LOG_PAUSE


@kernel
def list_options(game: Game) -> int:
    """Returns what they are about."""
    state, work = game.state, game.work
    work.options[0], work.option_count, state.about, work.goal.chosen = 0, 1, 0, False
    work.described = 0
    if state.deploying:
        list_deployments(game)
    else:
        hooks.list_options(game)
    work.options[span(work.option_count)] = 0
    return state.about
