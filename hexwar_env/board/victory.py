"""Scoring and winning (B7, B8, B11, B13)."""

from hexwar_env.board.hexes import view_sign
from hexwar_env.board.house import end_round_of_units
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.events import log_battle_over, log_objective_held
from hexwar_env.core.game import DRAW, NO_DECISION, Game, Unit
from hexwar_env.core.setups import (
    DESTROY,
    EXIT,
    HOLD,
    LEFT_TABLE,
    NOBODY,
    ROUND_LIMIT,
    SCORE,
    SURVIVE,
    WIPED_OUT,
    Objective,
)


@kernel
def is_destroyed(unit: Unit) -> bool:
    return not unit.alive and unit.away == 0


@kernel
def leader(lead: int) -> int:
    """The side that is ahead, given the first side's lead."""
    return 0 if lead > 0 else 1 if lead < 0 else DRAW


@kernel
def earner(objective: Objective, lead: int) -> int:
    """B7, B11: the side with more `points` of units at an objective earns it, unless it is the other's.

    `lead` is the first side's. DRAW if nobody earns it.
    """
    holder = leader(lead)
    return DRAW if objective.is_exit or objective.side == 1 - holder else holder


@kernel
def score_objectives(game: Game) -> None:
    """B7: each objective gives its `points` to the side that earns it."""
    state = game.state
    for index in range(game.setup.objective_count):
        objective, streak = game.setup.objectives[index], 0
        side = earner(objective, state.holders[index, 0] - state.holders[index, 1])
        if side != DRAW:
            state.score[side] += objective.points
            streak = view_sign(side) * (scorings_held(game, side, index) + 1)
            log_objective_held(game, side, objective)
        state.streaks[index] = streak
    check_victory(game)


@kernel
def scorings_held(game: Game, side: int, objective: int) -> int:
    """Running, up to the last."""
    return max(view_sign(side) * int(game.state.streaks[objective]), 0)


@kernel
def progress_to(game: Game, side: int, number: int) -> tuple[int, int]:
    """B13: how much the side has of what its condition of that number asks, and how much that is."""
    setup, state, condition = game.setup, game.state, game.setup.victory[side, number]
    has, needs = 0, int(condition.amount)
    if condition.kind == DESTROY:
        for index in range(setup.first_unit[1 - side], setup.first_unit[2 - side]):
            has += is_destroyed(game.units[index]) and setup.starts[index].hunted >> number & 1 == 1
    elif condition.kind == EXIT:
        has = int(state.departed[side])
    elif condition.kind == HOLD:
        has, needs = scorings_held(game, side, condition.objective), needs * int(setup.scorings)
    elif condition.kind == SCORE:
        has = int(state.score[side])
    else:
        has, needs = int(state.round_number) - 1, int(setup.rounds)
        if state.over and state.winner == side and state.reason == SURVIVE:
            has = needs
    return has, needs


@kernel
def condition_met(game: Game, side: int, at_limit: bool) -> int:
    """The kind of the side's first that holds; NOBODY if none does."""
    for number in range(game.setup.condition_count[side]):
        kind, (has, needs) = int(game.setup.victory[side, number].kind), progress_to(game, side, number)
        if has >= needs or (kind == SURVIVE and at_limit):
            return kind
    return NOBODY


@kernel
def ahead(game: Game) -> int:
    """B8: the side with the higher score, and then that with the greater fraction of health left."""
    state, full = game.state, game.setup.full_health
    if state.score[0] != state.score[1]:
        return leader(state.score[0] - state.score[1])
    return leader(int(state.health[0]) * int(full[1]) - int(state.health[1]) * int(full[0]))


@kernel
def end_by_condition(game: Game, at_limit: bool) -> bool:
    """B13: a side wins when a condition of its holds. If both sides' do, B8's order decides."""
    first, second = condition_met(game, 0, at_limit), condition_met(game, 1, at_limit)
    if first != NOBODY or second != NOBODY:
        winner = 0 if second == NOBODY else 1 if first == NOBODY else ahead(game)
        end_battle(game, winner, second if winner == 1 else first)
    return game.state.over


@kernel
def check_victory(game: Game) -> None:
    """B8, B12: a side with nobody on the table and nobody to come has lost, unless a unit of its has left."""
    state = game.state
    if state.over or (game.setup.mission and end_by_condition(game, False)):
        return
    for side in range(2):
        if state.standing[side] == 0:
            if state.departed[side] == 0:
                end_battle(game, 1 - side, WIPED_OUT)
            else:
                end_as_at_limit(game, LEFT_TABLE)
            return


@kernel
def end_as_at_limit(game: Game, reason: int) -> None:
    if not end_by_condition(game, True):
        end_battle(game, ahead(game), reason)


@kernel
def end_round(game: Game) -> None:
    """B8: the battle stops when its `rounds` have been played. The next round begins with its arrivals."""
    state = game.state
    if not state.over:
        end_round_of_units(game)
    if state.over:
        return
    if state.round_number < game.setup.rounds:
        state.round_number += 1
        state.deploying = game.setup.mission
    else:
        end_as_at_limit(game, ROUND_LIMIT)


@kernel
def end_battle(game: Game, winner: int, reason: int) -> None:
    state = game.state
    state.over, state.winner, state.reason, state.head = True, winner, reason, NO_DECISION
    log_battle_over(game, winner)
