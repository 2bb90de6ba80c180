"""Decisions that wait for their scores. A network is far quicker on many at once, and so is Python."""

from typing import Annotated

import numpy as np

from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lanes import LANES, span, wipe
from hexwar_env.compiler.memory import table_in
from hexwar_env.compiler.records import Long, Record, Table
from hexwar_env.core.game import MAX_OPTIONS, Game
from hexwar_env.core.limits import MAX_ABILITIES, MAX_UNITS
from hexwar_env.core.setups import NOBODY
from hexwar_env.engine import hooks
from hexwar_env.engine.observe import fill_battle_row, fill_unit_row, observe_legal_options
from hexwar_env.engine.players import NETWORK, Player, overlay_of
from hexwar_env.engine.tactics import obey, score_alike, score_options

MOST_WAITING = 256
MAX_COLUMNS = 128  # of any table that a network reads
ENOUGH_OPTIONS, ENOUGH_FEATURES = 4096, 1 << 15  # more would not stay in a core's cache


class Waiting(Record):
    """A decision. Its features lie end to end: the battle's row, then units', abilities' and options'."""

    ticket: int  # by which whoever asked knows it
    network: Long  # its address, until it has answered
    for_python: bool
    first_option: int
    option_count: int  # 0 where only the value is wanted
    wants_value: bool
    overlaid: bool  # `Queue.added` is to be added to its scores
    value: float
    battle: int  # these are places in `Queue.features`
    units: int
    abilities: int
    options: int


class Queue(Record):
    count: int
    option_count: int
    feature_count: int
    for_python: bool  # some wait for Python's scores
    decisions: Annotated[Table[Waiting], MOST_WAITING]
    options: Annotated[Table[int], ENOUGH_OPTIONS + MAX_OPTIONS + LANES]
    scores: Annotated[Table[float], ENOUGH_OPTIONS + MAX_OPTIONS + LANES]
    added: Annotated[Table[float], ENOUGH_OPTIONS + MAX_OPTIONS + LANES]
    features: Annotated[
        Table[float], ENOUGH_FEATURES + (MAX_OPTIONS + MAX_UNITS + MAX_ABILITIES + LANES) * MAX_COLUMNS
    ]


@kernel
def empty(queue: Queue) -> None:
    queue.count = queue.option_count = queue.feature_count = 0
    queue.for_python = False


@kernel
def is_full(queue: Queue) -> bool:
    enough = queue.option_count >= ENOUGH_OPTIONS or queue.feature_count >= ENOUGH_FEATURES
    return enough or queue.count == MOST_WAITING


@kernel
def describe_situation(game: Game, waiting: Waiting, features: Table[float], wanted: int) -> None:
    """Only the rows that are present, own units first as in an observation."""
    setup, state, work = game.setup, game.state, game.work
    fill_battle_row(game, table_in(features, waiting.battle, work.battle_row, 1)[0], wanted)
    waiting.units = place = waiting.battle + len(work.battle_row.values)
    for enemy in range(2):
        side = state.side ^ enemy
        for index in range(setup.first_unit[side], setup.first_unit[side + 1]):
            if game.units[index].alive:
                unit = table_in(features, place, work.unit_row, 1)[0]
                wipe(unit.values)
                fill_unit_row(game, index, unit)
                place += len(unit.values)
    waiting.abilities = place
    for slot in range(MAX_ABILITIES):
        ability = table_in(features, place, work.ability_row, 1)[0]
        wipe(ability.values)
        if state.actor == NOBODY or not hooks.describe_ability(game, slot, ability):
            break
        ability.present = 1
        place += len(ability.values)
    waiting.options = place


@kernel
def find_added_scores(game: Game, player: Player) -> bool:
    """Put in `work.scores` what the player's overlay and the unit's orders add. False if neither does."""
    overlaid = player.overlay != 0 and overlay_of(game, player).product_count > 0
    if overlaid:
        score_options(game, overlay_of(game, player))
    if game.setup.ordered:
        if not overlaid:
            score_alike(game)
        overlaid |= obey(game)
    return overlaid


@kernel
def wait(queue: Queue, game: Game, player: Player, ticket: int, scores: bool, value: bool) -> None:
    """Ask the player for the scores of the listed options, or the position's value, or both."""
    work, waiting = game.work, queue.decisions[queue.count]
    waiting.ticket, waiting.network, waiting.wants_value = ticket, 0, value
    waiting.first_option, waiting.option_count = queue.option_count, work.option_count if scores else 0
    for first in range(0, waiting.option_count, LANES):
        queue.options[span(waiting.first_option + first)] = work.options[span(first)]
    waiting.overlaid = scores and find_added_scores(game, player)  # now, while the options are listed
    if waiting.overlaid:
        for first in range(0, waiting.option_count, LANES):
            queue.added[span(waiting.first_option + first)] = work.scores[span(first)]
    queue.count += 1
    queue.option_count += waiting.option_count
    work.effort += 4 * LANES + 4 * waiting.option_count
    waiting.for_python = player.scorer != NETWORK
    if waiting.for_python:
        queue.for_python = True
        return
    waiting.network, waiting.battle = player.address, queue.feature_count
    describe_situation(game, waiting, queue.features, player.battle_columns)
    if scores:
        rows = table_in(queue.features, waiting.options, work.rows.one_row, work.option_count + LANES)
        observe_legal_options(game, rows, player.option_columns)
    queue.feature_count = waiting.options + waiting.option_count * len(work.rows.values)


@kernel
def take_scores(queue: Queue, waiting: Waiting, game: Game) -> None:
    """Put the decision's options and scores in `work`, as if they had just been listed and scored."""
    work = game.work
    work.option_count = waiting.option_count
    for place in range(waiting.option_count):
        work.options[place] = queue.options[waiting.first_option + place]
        work.scores[place] = queue.scores[waiting.first_option + place]
    if waiting.overlaid:
        for place in range(waiting.option_count):
            work.scores[place] += queue.added[waiting.first_option + place]
    work.scores[span(waiting.option_count)] = np.float32(-np.inf)
