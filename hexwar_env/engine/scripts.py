"""How a scripted tactic chooses: it scores each option by weights on products of features."""

import math
from typing import Annotated

import numpy as np

from hexwar_env.core.dice import draw, next_word
from hexwar_env.core.game import Game
from hexwar_env.core.kernels import kernel
from hexwar_env.core.limits import MAX_FACTORS, MAX_TERMS
from hexwar_env.core.records import Double, Index, Record, Table
from hexwar_env.core.tables import MAX_HEADS, NOBODY
from hexwar_env.engine.observe import clear, fill_battle_row, fill_option_rows, fill_unit_row


class Term(Record):
    """A weight times columns of the battle and the acting unit, which adds to the weight of a product."""

    weight: float
    product: Index
    context: Annotated[Table[Index], MAX_FACTORS - 1]  # into `Work.context`, whose entry 0 is 1


class Product(Record):
    """Columns of the option, multiplied."""

    count: Index
    columns: Annotated[Table[Index], MAX_FACTORS]


class Taste(Record):
    """A tactic's weights for one kind of decision. With no terms, it picks at random."""

    temperature: Double
    term_count: int
    product_count: int
    simple_count: int  # the products of one column come first
    reads_unit: bool
    reads_battle: bool
    terms: Annotated[Table[Term], MAX_TERMS]
    products: Annotated[Table[Product], MAX_TERMS]


class Script(Record):
    tastes: Annotated[Table[Taste], MAX_HEADS]


@kernel
def weigh_products(game: Game, taste: Taste) -> None:
    """The part of the scoring that all the options share."""
    work, battle, unit = game.work, game.work.battle_row.values, game.work.unit_row.values
    if taste.reads_battle:
        fill_battle_row(game, work.battle_row)
    clear(unit)
    if taste.reads_unit and game.state.actor != NOBODY:
        fill_unit_row(game, game.state.actor, work.unit_row)
    work.context[0] = 1
    for column in range(len(battle)):
        work.context[1 + column] = battle[column]
    for column in range(len(unit)):
        work.context[1 + len(battle) + column] = unit[column]
    for index in range(taste.product_count):
        work.weights[index] = 0
    for index in range(taste.term_count):
        term = taste.terms[index]
        weight = term.weight
        for factor in range(MAX_FACTORS - 1):
            weight *= work.context[term.context[factor]]
        work.weights[term.product] += weight


@kernel
def score_options(game: Game, taste: Taste) -> None:
    work = game.work
    fill_option_rows(game)
    weigh_products(game, taste)
    for option in range(work.option_count):
        values, score = work.rows[option].values, np.float32(0)
        for index in range(taste.simple_count):
            score += work.weights[index] * values[taste.products[index].columns[0]]
        for index in range(taste.simple_count, taste.product_count):
            product, part = taste.products[index], work.weights[index]
            for factor in range(MAX_FACTORS):
                if factor < 2 or factor < product.count:
                    part *= values[product.columns[factor]]
            score += part
        work.scores[option] = score


@kernel
def choose(game: Game, script: Script) -> int:
    """The best of the listed options (on a tie the first, in the side's own view), or a sampled one."""
    work, taste = game.work, script.tastes[game.state.head]
    whim = game.state.whims[game.state.side]
    if taste.term_count == 0:
        return work.options[draw(whim, work.option_count)]
    score_options(game, taste)
    best, best_score = 0, -math.inf
    for option in range(work.option_count):
        score = work.scores[option]
        if taste.temperature > 0:  # the best after Gumbel noise is a draw from the softmax
            score -= taste.temperature * math.log(-math.log((next_word(whim) + 0.5) / 2**32))
        if score > best_score:
            best, best_score = option, score
    return work.options[best]
