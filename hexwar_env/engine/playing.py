"""How a battle begins, and goes from one decision to the next."""

from hexwar_env.board.arrivals import starts_off_table
from hexwar_env.board.battlefield import apply_written_terrain, count_steps_to_objectives, lay_battlefield
from hexwar_env.board.house import begin_battle_of_units
from hexwar_env.board.sealed import free_sealed_units
from hexwar_env.board.units import recount_units
from hexwar_env.board.victory import check_victory
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lanes import span
from hexwar_env.core.game import COMING, DRAW, LOG_SIZE, NO_DECISION, Game
from hexwar_env.core.setups import NOBODY
from hexwar_env.engine import hooks
from hexwar_env.engine.deploying import begin_deployment, deploy_unit, list_deployments

LOG_PAUSE = LOG_SIZE // 2  # no single `proceed` or `apply` logs this many entries


@kernel
def deploy(game: Game) -> None:
    setup, state = game.setup, game.state
    state.round_number, state.phase, state.decisions = 1, 0, 0
    state.over, state.winner, state.head, state.side, state.actor = False, DRAW, NO_DECISION, 0, NOBODY
    state.score[0] = state.score[1] = state.reason = 0
    state.deploying = setup.mission
    for index in range(setup.objective_count):
        state.streaks[index] = 0
    for index in range(setup.unit_count):
        unit, start = game.units[index], setup.starts[index]
        unit.number, unit.reserve, unit.side = index, start.reserve, index >= setup.first_unit[1]
        unit.away = COMING * starts_off_table(game, unit)
        unit.alive = not (start.reserve or unit.away)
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
    check_victory(game)


@kernel
def play_on(game: Game, option: int) -> bool:
    """Apply `option`, unless it is NOBODY, and play up to the next choice, whose options are then listed.

    False if it stopped short because the log is full.
    """
    state, work = game.state, game.work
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
            work.options[0], work.option_count, state.about, work.goal.chosen = 0, 1, 0, False
            work.described = 0
            if state.deploying:
                list_deployments(game)
            else:
                hooks.list_options(game)
            work.options[span(work.option_count)] = 0
            if work.option_count > 1:
                break
            option = 0
    return work.logged <= LOG_PAUSE
