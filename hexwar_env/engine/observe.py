"""Writes a battle's observation, from the view of the side that decides."""

import math
from typing import Any

from hexwar_env.board.hexes import length, view_sign
from hexwar_env.board.outlook import held_lead
from hexwar_env.board.scouting import describe_contact
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lanes import LANES, ROWS_AT_ONCE, copy_into_rows, span, wipe
from hexwar_env.compiler.records import Table
from hexwar_env.core.game import Game
from hexwar_env.core.setups import NOBODY
from hexwar_env.core.shared_columns import PER_HEX, AbilityRow, Stakes, Whereabouts
from hexwar_env.engine import hooks
from hexwar_env.engine.mission_features import describe_mission, describe_mission_options
from hexwar_env.engine.orders import leave_a_choice

EVERY_COLUMN = -1  # as a set
ROW_HEIGHT = math.sqrt(3) / 2


@kernel
def wants(game: Game, columns: int) -> bool:
    """Whether any of a `Row.set_of` columns will be read. Work that serves only the others may be skipped."""
    return game.work.wanted_columns & columns != 0


@kernel
def fill_battle_row(game: Game, row: Stakes, wanted: int) -> None:
    """Columns that are not in the set `wanted` may be wrong, but are finite."""
    setup, state, side = game.setup, game.state, game.state.side
    game.work.wanted_columns = wanted
    wipe(row.values)
    row.progress = state.round_number / setup.rounds
    row.rounds_left = (setup.rounds - state.round_number) * 0.1
    row.score_lead = (state.score[side] - state.score[1 - side]) / setup.stakes
    row.objective_lead = held_lead(game) / max(1, setup.objective_points)
    row.own_health = state.health[side] / setup.full_health[side]
    row.enemy_health = state.health[1 - side] / setup.full_health[1 - side]
    if setup.fog:
        describe_contact(game, row)
    hooks.describe_battle(game, row)
    if setup.mission:
        describe_mission(game, row)


@kernel
def fill_unit_row(game: Game, index: int, row: Whereabouts) -> None:
    setup, state, unit = game.setup, game.state, game.units[index]
    if state.actor == NOBODY:  # in half hexes, since the centre may lie between two
        dq, dr = 2 * unit.q - setup.pivot_q, 2 * unit.r - setup.pivot_r
    else:
        dq, dr = 2 * (unit.q - game.units[state.actor].q), 2 * (unit.r - game.units[state.actor].r)
    scale = view_sign(state.side) * PER_HEX / 2
    row.present, row.enemy, row.acting = 1, unit.side != state.side, index == state.actor
    row.x, row.y = (dq + dr / 2) * scale, dr * (ROW_HEIGHT * scale)
    row.distance = length(dq, dr) * (PER_HEX / 2)
    row.damage_taken = 1 - unit.health / unit.full_health
    row.points = unit.points / setup.mean_points
    row.cover = unit.cover * setup.per_cover
    row.objective_distance = unit.objective_steps * PER_HEX
    row.objective_route = unit.objective_route * PER_HEX
    if unit.unseen:
        row.unseen, row.stale = 1, (state.round_number - unit.seen_round) * 0.1
    row.stake = setup.starts[index].stake if setup.mission else 0
    hooks.describe_unit(game, index, row)


@kernel
def fill_option_rows(game: Game, wanted: int) -> None:
    """As in `fill_battle_row`, only the columns `wanted` are sure to be right."""
    if wanted & ~game.work.described == 0:
        return
    columns, game.work.described = game.work.rows.values, wanted
    for first in range(0, game.work.option_count, LANES):
        for column in range(len(columns)):
            columns[column][span(first)] = 0
    game.work.wanted_columns = wanted
    if game.setup.mission:
        describe_mission_options(game)
    if not game.state.deploying:
        hooks.describe_options(game)
    if game.setup.ordered:
        leave_a_choice(game)


@kernel
def judge_by_orders(game: Game) -> None:
    """See that `disobeys` is known. It is filled whichever columns are wanted."""
    if game.work.described == 0:
        fill_option_rows(game, 1)


@kernel
def observe(game: Game, battle: Stakes, units: Table[Whereabouts], abilities: Table[AbilityRow]) -> None:
    """B3: there are two sides. Own units come first, then the enemy's, each as listed."""
    setup, state = game.setup, game.state
    fill_battle_row(game, battle, EVERY_COLUMN)
    for enemy in range(2):
        side = state.side ^ enemy
        for rank in range(setup.side_rows):
            index, row = setup.first_unit[side] + rank, units[enemy * setup.side_rows + rank]
            wipe(row.values)
            if index < setup.first_unit[side + 1] and game.units[index].alive:
                fill_unit_row(game, index, row)
    for slot in range(len(abilities)):
        wipe(abilities[slot].values)
        if state.actor != NOBODY and hooks.describe_ability(game, slot, abilities[slot]):
            abilities[slot].present = 1


@kernel
def observe_options(game: Game, options: Any) -> None:
    work = game.work
    if not game.state.over:
        fill_option_rows(game, EVERY_COLUMN)
    wipe(options)
    if not game.state.over:
        of_head = options[game.setup.head_start[game.state.head] :]
        # Backwards, so that option 0 has its row after the 0s that follow the last.
        for first in range((work.option_count - 1) & -ROWS_AT_ONCE, -1, -ROWS_AT_ONCE):
            copy_into_rows(of_head, work.options, work.rows.values, first)


@kernel
def observe_legal_options(game: Game, rows: Any, wanted: int) -> None:
    """One row after another. A few more are overwritten."""
    fill_option_rows(game, wanted)
    for first in range(0, game.work.option_count, ROWS_AT_ONCE):
        copy_into_rows(rows, None, game.work.rows.values, first)
