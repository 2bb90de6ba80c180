"""Writes the keys of a position that every ruleset has. A ruleset adds its own before it ends each part."""

from typing import Any

from hexwar_env.board.memories import is_ghost
from hexwar_env.board.victory import progress_to, scorings_held
from hexwar_env.board.watch import survey
from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.game import Game, Unit
from hexwar_env.core.setups import NOBODY, OFF_MAP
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

IN_SIGHT, OUT_OF_SIGHT = b".#"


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
def is_finished(game: Game) -> bool:
    """A view is `over` while the other side decides."""
    return game.state.over and game.state.known_to == 0


@kernel
def write_view(game: Game, out: Writer) -> None:
    setup, side = game.setup, game.state.known_to - 1
    number_field(out, "view", side)
    flag_field(out, "waiting", game.state.over)
    survey(game, setup.first_unit[side], setup.first_unit[side + 1])
    begin_list(out, "in_sight")
    for row in range(setup.rows):
        begin(out, QUOTE)
        for column in range(setup.columns):
            here = hex_at(game, column, row)
            put_byte(
                out,
                IN_SIGHT if game.work.surveyed[here] or game.hexes[here].terrain == OFF_MAP else OUT_OF_SIGHT,
            )
        end(out, QUOTE)
    end(out, END_LIST)


@kernel
def write_mission(game: Game, glossary: Any, out: Writer) -> None:
    if is_finished(game):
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
    flag_field(out, "over", is_finished(game))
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
    if game.state.known_to:
        write_view(game, out)
    return write_standing(game, glossary, out)


@kernel
def count_lists(game: Game) -> int:
    """`units`, and perhaps `known`. The second is of the records that follow the units'."""
    return 2 if game.setup.fog and game.state.known_to == 0 and not game.state.over else 1


@kernel
def begin_units(out: Writer, which: int) -> None:
    if which == 0:
        begin_list(out, "units")
    else:
        begin_list(out, "known")


@kernel
def hex_field(game: Game, out: Writer, name: str, where: int) -> None:
    place = game.setup.places[where]
    pair_field(out, name, place.q + (place.r >> 1), place.r)


@kernel
def write_sighting(game: Game, out: Writer, unit: Unit) -> None:
    flag_field(out, "seen", not unit.unseen)
    flag_field(out, "attacked", unit.attacked)
    flag_field(out, "found", unit.found)
    if is_ghost(game, unit):
        optional_field(out, "last_seen", unit.seen_round if unit.seen_round else NOBODY)
        hex_field(game, out, "guess", unit.hex)


@kernel
def begin_unit(game: Game, glossary: Any, out: Writer, unit: Unit) -> bool:
    """False for a unit in reserve, which is listed only while it is in play, and for a seen one's memory."""
    if (unit.reserve and not unit.alive) or (unit.is_memory and not game.units[unit.number].unseen):
        return False
    begin(out, BEGIN_OBJECT)
    word_field(out, "name", glossary, UNITS, unit.number)
    word_field(out, "type", glossary, TYPES, unit.number)
    word_field(out, "kind", glossary, KINDS, unit.number)
    number_field(out, "side", unit.side)
    hex_field(game, out, "at", unit.seen_at if is_ghost(game, unit) and unit.seen_round else unit.hex)
    flag_field(out, "alive", unit.alive)
    if game.setup.fog:
        write_sighting(game, out, unit)
    if game.setup.mission:
        word_field(out, "away", glossary, ABSENCES, int(unit.away) - 1)
    if len(word(glossary, METAS, unit.number)):
        key(out, "meta")
        write_json(out, word(glossary, METAS, unit.number))
    number_field(out, "health", unit.health)
    number_field(out, "full_health", unit.full_health)
    write_added(game, glossary, out, ADDED_TO_UNIT, unit)
    return True
