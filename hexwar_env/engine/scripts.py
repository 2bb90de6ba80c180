"""How a scripted tactic chooses: it scores each option by weights on products of features."""

import math
from typing import Annotated

from hexwar_env.core.dice import draw, next_word
from hexwar_env.core.game import Game
from hexwar_env.core.kernels import kernel
from hexwar_env.core.limits import MAX_FACTORS, MAX_TERMS
from hexwar_env.core.records import Double, Index, Record, Table
from hexwar_env.core.tables import MAX_HEADS, NOBODY
from hexwar_env.engine.observe import clear, fill_battle_row, fill_option_rows, fill_unit_row


class Term(Record):
    """A weight times columns of the option (at least one), of the acting unit and of the battle."""

    weight: Double
    option_count: Index
    unit_count: Index
    battle_count: Index
    option_columns: Annotated[Table[Index], MAX_FACTORS]
    unit_columns: Annotated[Table[Index], MAX_FACTORS]
    battle_columns: Annotated[Table[Index], MAX_FACTORS]


class Taste(Record):
    """A tactic's weights for one kind of decision. With no terms, it picks at random."""

    temperature: Double
    term_count: int
    simple_count: int  # the terms with one column of the option come first
    reads_unit: bool
    reads_battle: bool
    terms: Annotated[Table[Term], MAX_TERMS]


class Script(Record):
    tastes: Annotated[Table[Taste], MAX_HEADS]


@kernel
def weigh_terms(game: Game, taste: Taste) -> None:
    """Multiply each weight by its columns of the unit and the battle, which all the options share."""
    work = game.work
    if taste.reads_battle:
        fill_battle_row(game, work.battle_row)
    if game.state.actor == NOBODY:
        clear(work.unit_row.values)
    elif taste.reads_unit:
        fill_unit_row(game, game.state.actor, work.unit_row)
    for index in range(taste.term_count):
        term = taste.terms[index]
        weight = term.weight
        for factor in range(MAX_FACTORS - 1):
            if factor < term.unit_count:
                weight *= work.unit_row.values[term.unit_columns[factor]]
            if factor < term.battle_count:
                weight *= work.battle_row.values[term.battle_columns[factor]]
        work.weights[index] = weight


@kernel
def score_options(game: Game, taste: Taste) -> None:
    work = game.work
    fill_option_rows(game)
    weigh_terms(game, taste)
    for option in range(work.option_count):
        values, score = work.rows[option].values, 0.0
        for index in range(taste.simple_count):
            score += work.weights[index] * values[taste.terms[index].option_columns[0]]
        for index in range(taste.simple_count, taste.term_count):
            term, product = taste.terms[index], work.weights[index]
            for factor in range(MAX_FACTORS):
                if factor < 2 or factor < term.option_count:
                    product *= values[term.option_columns[factor]]
            score += product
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
