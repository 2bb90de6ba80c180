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


class Factors(Record):
    count: Index
    columns: Annotated[Table[Index], MAX_FACTORS]


class Term(Record):
    weight: Double
    options: Factors  # at least one
    units: Factors
    battle: Factors


class Taste(Record):
    """A tactic's weights for one kind of decision. With no terms, it picks at random."""

    temperature: Double
    term_count: int
    reads_unit: bool
    reads_battle: bool
    terms: Annotated[Table[Term], MAX_TERMS]


class Script(Record):
    tastes: Annotated[Table[Taste], MAX_HEADS]


@kernel
def score_options(game: Game, taste: Taste) -> None:
    work, count = game.work, game.work.option_count
    fill_option_rows(game)
    if taste.reads_battle:
        fill_battle_row(game, game.state.side)
    if game.state.actor == NOBODY:
        clear(work.unit_row.values)
    elif taste.reads_unit:
        fill_unit_row(game, game.state.actor)
    for option in range(count):
        work.scores[option] = 0
    for index in range(taste.term_count):
        term = taste.terms[index]
        weight, first, factors = term.weight, term.options.columns[0], term.options.count
        for factor in range(term.units.count):
            weight *= work.unit_row.values[term.units.columns[factor]]
        for factor in range(term.battle.count):
            weight *= work.battle_row.values[term.battle.columns[factor]]
        if weight == 0:
            continue
        if factors == 1:
            for option in range(count):
                work.scores[option] += weight * work.rows[option].values[first]
            continue
        for option in range(count):
            product = weight
            for factor in range(factors):
                product *= work.rows[option].values[term.options.columns[factor]]
            work.scores[option] += product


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
