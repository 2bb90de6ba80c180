"""Writes the keys of a position that every ruleset has. A ruleset adds its own before it ends each part."""

from typing import Any

from hexwar_env.board.victory import progress_to, scorings_held
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.game import Game, Unit
from hexwar_env.core.setups import OFF_MAP
from hexwar_env.engine.position import FORMAT
from hexwar_env.engine.position_added import write_added
from hexwar_env.engine.position_words import (
    ABSENCES,
    ADDED_TO_STATE,
    ADDED_TO_UNIT,
    HEADS,
    KINDS,
    METAS,
    OBJECTIVES,
    PHASES,
    REASONS,
    SCENARIO,
    SYMBOLS,
    TYPES,
)
from hexwar_env.text.glossary import count_words, word, word_field
from hexwar_env.text.reading import UNITS
from hexwar_env.text.writer import (
    BEGIN_LIST,
    BEGIN_OBJECT,
    END_LIST,
    END_OBJECT,
    MINUS,
    QUOTE,
    Writer,
    begin,
    begin_list,
    begin_object,
    end,
    flag_field,
    key,
    number_field,
    optional_field,
    pair_field,
    put_byte,
    put_escaped,
    write_json,
    write_key,
    write_null,
    write_pair,
)


@kernel
def hex_at(game: Game, column: int, row: int) -> int:
    return row * game.setup.stride + column - (row >> 1) + game.setup.origin


@kernel
def write_map(game: Game, glossary: Any, out: Writer) -> None:
    begin_list(out, "map")
    for row in range(game.setup.rows):
        begin(out, QUOTE)
        for column in range(game.setup.columns):
            terrain = game.hexes[hex_at(game, column, row)].terrain
            if terrain == OFF_MAP:
                put_byte(out, MINUS)
            else:
                put_escaped(out, word(glossary, SYMBOLS, terrain))
        end(out, QUOTE)
    end(out, END_LIST)


@kernel
def write_mission(game: Game, glossary: Any, out: Writer) -> None:
    if game.state.over:
        word_field(out, "reason", glossary, REASONS, int(game.state.reason))
    begin_object(out, "held")
    for index in range(count_words(glossary, OBJECTIVES)):
        if len(word(glossary, OBJECTIVES, index)):
            write_key(out, word(glossary, OBJECTIVES, index))
            write_pair(out, scorings_held(game, 0, index), scorings_held(game, 1, index))
    end(out, END_OBJECT)
    begin_list(out, "progress")
    for side in range(2):
        begin(out, BEGIN_LIST)
        for number in range(game.setup.condition_count[side]):
            has, needs = progress_to(game, side, number)
            write_pair(out, has, needs)
        end(out, END_LIST)
    end(out, END_LIST)


@kernel
def write_standing(game: Game, glossary: Any, out: Writer) -> bool:
    """How the battle stands. True if there is a decision, whose object is left open."""
    state = game.state
    number_field(out, "round", state.round_number)
    word_field(out, "phase", glossary, PHASES, state.phase)
    pair_field(out, "score", state.score[0], state.score[1])
    flag_field(out, "over", state.over)
    optional_field(out, "winner", state.winner)
    if game.setup.mission:
        write_mission(game, glossary, out)
    key(out, "decision")
    if state.over:
        write_null(out)
        return False
    begin(out, BEGIN_OBJECT)
    number_field(out, "side", state.side)
    word_field(out, "unit", glossary, UNITS, state.actor)
    word_field(out, "kind", glossary, HEADS, state.head)
    return True


@kernel
def begin_position(game: Game, glossary: Any, out: Writer) -> bool:
    """Up to the decision, as `write_standing`."""
    begin(out, BEGIN_OBJECT)
    number_field(out, "format", FORMAT)
    word_field(out, "scenario", glossary, SCENARIO, 0)
    write_map(game, glossary, out)
    write_added(game, glossary, out, ADDED_TO_STATE, game.state)
    return write_standing(game, glossary, out)


@kernel
def begin_unit(game: Game, glossary: Any, out: Writer, unit: Unit) -> bool:
    """False for a unit in reserve, which is listed only while it is in play."""
    if unit.reserve and not unit.alive:
        return False
    place = game.setup.places[unit.hex]
    begin(out, BEGIN_OBJECT)
    word_field(out, "name", glossary, UNITS, unit.number)
    word_field(out, "type", glossary, TYPES, unit.number)
    word_field(out, "kind", glossary, KINDS, unit.number)
    number_field(out, "side", unit.side)
    pair_field(out, "at", place.q + (place.r >> 1), place.r)
    flag_field(out, "alive", unit.alive)
    if game.setup.mission:
        word_field(out, "away", glossary, ABSENCES, int(unit.away) - 1)
    if len(word(glossary, METAS, unit.number)):
        key(out, "meta")
        write_json(out, word(glossary, METAS, unit.number))
    number_field(out, "health", unit.health)
    number_field(out, "full_health", unit.full_health)
    write_added(game, glossary, out, ADDED_TO_UNIT, unit)
    return True
