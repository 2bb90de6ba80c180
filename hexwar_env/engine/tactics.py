"""How a tactic chooses: it scores each option by weights on products of features."""

import math
from typing import Annotated

from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lane_types import Floats
from hexwar_env.compiler.lanes import (
    LANES,
    ZERO,
    bits,
    either,
    first_bit,
    greater,
    highest,
    numbers,
    single,
    span,
    wipe,
)
from hexwar_env.compiler.records import Double, Index, Long, Record, Table
from hexwar_env.core.dice import draw, gumbel
from hexwar_env.core.game import Game, Stream
from hexwar_env.core.limits import MAX_FACTORS, MAX_TERMS
from hexwar_env.core.setups import MAX_HEADS, NOBODY
from hexwar_env.engine.observe import fill_battle_row, fill_option_rows, fill_unit_row, judge_by_orders


class Term(Record):
    """A weight times columns of the battle and the acting unit, which adds to the weight of a product."""

    weight: float
    context: Annotated[Table[Index], MAX_FACTORS - 1]  # into `Work.context`, whose entry 0 is 1


class Product(Record):
    """Columns of the option, multiplied."""

    column_set: Long
    past_term: Index  # its terms follow those of the product before
    count: Index
    columns: Annotated[Table[Index], MAX_FACTORS]


class Weights(Record):
    """A tactic's weights for one kind of decision. With no terms, it picks at random."""

    temperature: Double
    product_count: int
    reads_unit: bool
    battle_columns: Long  # the set that it reads
    terms: Annotated[Table[Term], MAX_TERMS]
    products: Annotated[Table[Product], MAX_TERMS]


class CompiledTactic(Record):
    weights: Annotated[Table[Weights], 2, 2, MAX_HEADS]  # by whether there is a mission, and fog


@kernel
def weights_for(game: Game, tactic: CompiledTactic) -> Weights:
    return tactic.weights[int(game.setup.mission), int(game.setup.fog), game.state.head]


@kernel
def weigh_products(game: Game, weights: Weights) -> int:
    """The part of the scoring that all the options share. Returns the set of their columns that count."""
    work, battle, unit = game.work, game.work.battle_row.values, game.work.unit_row.values
    if weights.battle_columns:
        fill_battle_row(game, work.battle_row, weights.battle_columns)
    wipe(unit)
    if weights.reads_unit and game.state.actor != NOBODY:
        fill_unit_row(game, game.state.actor, work.unit_row)
    work.context[0] = 1
    for column in range(len(battle)):
        work.context[1 + column] = battle[column]
    for column in range(len(unit)):
        work.context[1 + len(battle) + column] = unit[column]
    first = wanted = 0
    for index in range(weights.product_count):
        total, past = single(0), int(weights.products[index].past_term)
        for rank in range(first, past):
            term = weights.terms[rank]
            weight = term.weight
            for factor in range(MAX_FACTORS - 1):
                weight *= work.context[term.context[factor]]
            total += weight
        work.weights[index], first = total, past
        wanted |= weights.products[index].column_set * (total != 0)
    return wanted


@kernel
def score_options(game: Game, weights: Weights) -> None:
    work, columns = game.work, game.work.rows.values
    fill_option_rows(game, weigh_products(game, weights))
    for first in range(0, work.option_count, LANES):
        these, scores = span(first), ZERO
        for index in range(weights.product_count):
            if work.weights[index] == 0:  # as for most of allocation's, which are for one kind of ability
                continue
            product = weights.products[index]
            part = work.weights[index] * columns[product.columns[0]][these]
            for factor in range(1, product.count):
                part *= columns[product.columns[factor]][these]
            scores += part
        work.scores[these] = either(numbers(these) < work.option_count, scores, single(-math.inf))


@kernel
def score_alike(game: Game) -> None:
    for first in range(0, game.work.option_count, LANES):
        game.work.scores[span(first)] = 0


@kernel
def best_option(game: Game) -> int:
    """On a tie the first, in the side's own view."""
    work = game.work
    best: Floats = single(-math.inf)
    for first in range(0, work.option_count, LANES):
        best = greater(best, work.scores[span(first)])
    top = highest(best)
    for first in range(0, work.option_count, LANES):
        ties = bits(work.scores[span(first)] == top)
        if ties:
            return work.options[first + first_bit(ties)]
    return 0


@kernel
def sample_option(game: Game, temperature: float, stream: Stream) -> int:
    work, best, best_score = game.work, 0, -math.inf
    for option in range(work.option_count):
        score = work.scores[option] + temperature * gumbel(stream)
        if score > best_score:
            best, best_score = option, score
    return work.options[best]


@kernel
def obey(game: Game) -> bool:
    """Give −inf to the options that go against orders, so that nothing takes them. False if none does."""
    work, any_barred = game.work, False
    judge_by_orders(game)
    for place in range(work.option_count):
        if work.rows.disobeys[place]:
            work.scores[place], any_barred = -math.inf, True
    return any_barred


@kernel
def choose(game: Game, tactic: CompiledTactic) -> int:
    """One of the listed options."""
    weights, stream = weights_for(game, tactic), game.state.agent_streams[game.state.side]
    if weights.product_count == 0:
        score_alike(game)
        if game.setup.ordered and obey(game):
            return sample_option(game, 1.0, stream)
        return game.work.options[draw(stream, game.work.option_count)]
    score_options(game, weights)
    if game.setup.ordered:
        obey(game)
    return sample_option(game, weights.temperature, stream) if weights.temperature > 0 else best_option(game)
