"""Writes a position of Galactic Warfare."""

from typing import Any

from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.strings import letters
from hexwar_env.core.setups import NOBODY
from hexwar_env.engine.position_words import abilities_of
from hexwar_env.engine.position_writing import begin_position, begin_unit, begin_units, count_lists
from hexwar_env.galactic.state import MOVE, TARGET, Game, Unit
from hexwar_env.text.glossary import count_words, word, word_field
from hexwar_env.text.reading import UNITS
from hexwar_env.text.writer import (
    END_LIST,
    END_OBJECT,
    Writer,
    begin_object,
    end,
    flag_field,
    number_field,
    text_field,
    write_key,
    write_number,
)


@kernel
def write_activation(game: Game, glossary: Any, out: Writer) -> None:
    state, weapons = game.state, abilities_of(game.state.actor)
    text_field(out, "first", letters("shoot") if state.shoots_first else letters("move"))
    flag_field(out, "moved", state.moved)
    begin_object(out, "fired")
    for weapon in range(count_words(glossary, weapons)):
        write_key(out, word(glossary, weapons, weapon))
        write_number(out, state.fired[weapon])
    end(out, END_OBJECT)


@kernel
def write_model(game: Game, glossary: Any, out: Writer, unit: Unit) -> None:
    number_field(out, "wounds", unit.health)
    flag_field(out, "waiting", unit.waiting)
    flag_field(out, "withdrew", unit.withdrew)
    word_field(out, "fight", glossary, UNITS, NOBODY if game.state.over else unit.fight)
    flag_field(out, "engaged", unit.opponents > 0)


@kernel
def write_position(game: Game, glossary: Any, out: Writer) -> None:
    state = game.state
    if begin_position(game, glossary, out):
        if state.head in (MOVE, TARGET):
            write_activation(game, glossary, out)
        end(out, END_OBJECT)
    for which in range(count_lists(game)):
        begin_units(out, which)
        for index in range(which * game.setup.unit_count, (which + 1) * game.setup.unit_count):
            if begin_unit(game, glossary, out, game.units[index]):
                write_model(game, glossary, out, game.units[index])
                end(out, END_OBJECT)
        end(out, END_LIST)
    number_field(out, "first_side", state.first_side)
    number_field(out, "turn", state.turn)
    end(out, END_OBJECT)
