"""How good a position is for the side that looks ahead, from about −1 (lost) to 1 (won)."""

import math

from hexwar_env.board.nearness import mission_lead
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lanes import wipe
from hexwar_env.core.game import DRAW, Game
from hexwar_env.core.setups import NOBODY
from hexwar_env.engine.network import tanh
from hexwar_env.engine.observe import fill_unit_row

# What a whole army is worth beside the score: in play, as damage taken, and ten steps from an objective.
ARMY, DAMAGE, REMOTENESS = 0.5, -1.2, -0.2
FARTHEST = 2.0  # beyond this, a unit is worth no less, and its loss never looks like a gain
STORED = 0.5  # and as damage that the own side's E could still buy, without which saving up looks like waste
MISSION = 1.0  # what the whole way to a condition of victory is worth
MEANS = 0.5  # of the rest counts where the score cannot decide, and points are only a means
STEEPNESS = 2.5  # from a lead to an expected outcome
MARGIN = 0.25  # of the lead counts on top, so that a battle that looks decided is still played well
NO_VALUE = math.nan  # where there is no critic


@kernel
def lead_of(game: Game, stored_column: int) -> float:
    """Of `state.side`. It comes from the columns that every ruleset has, so it fits any unit with points."""
    setup, state, row, points = game.setup, game.state, game.work.unit_row, 0.0
    for index in range(setup.unit_count):
        if game.units[index].alive:
            wipe(row.values)
            fill_unit_row(game, index, row)
            worth = ARMY + DAMAGE * row.damage_taken
            worth += REMOTENESS * (1 - state.round_number / setup.rounds) * min(row.objective_route, FARTHEST)
            points += row.points * (-worth if row.enemy else worth)
            if stored_column != NOBODY and not (row.enemy or state.over):
                points += STORED * row.values[stored_column]
        elif game.units[index].away:  # or leaving would look like a loss
            unit = game.units[index]
            worth = (ARMY + DAMAGE * (1 - unit.health / unit.full_health)) * unit.points / setup.mean_points
            points += worth if unit.side == state.side else -worth
    lead = (state.score[state.side] - state.score[1 - state.side]) / setup.stakes + points / (
        setup.fielded / 2
    )
    if setup.mission and (setup.must_survive[0] or setup.must_survive[1]):
        lead *= MEANS
    return lead + MISSION * mission_lead(game, state.side)


@kernel
def verdict_on(game: Game, stored_column: int, value: float) -> float:
    """A critic judges an open battle alone. As it grows sure, it stops telling options apart."""
    state, lead = game.state, lead_of(game, stored_column)
    if state.over:
        return (0.0 if state.winner == DRAW else 1.0 if state.winner == state.side else -1.0) + MARGIN * lead
    if value == value:
        return value + MARGIN * value * value * lead
    return tanh(STEEPNESS * lead) + MARGIN * lead
