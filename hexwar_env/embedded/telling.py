"""Actions and events as JSON, by their shapes; and an action in JSON as one of the legal options."""

from typing import Any

from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.memory import address_of, table_at
from hexwar_env.compiler.strings import give_up, letters
from hexwar_env.core.events import STEP
from hexwar_env.core.game import Game
from hexwar_env.embedded.contents import PLAIN, Shape
from hexwar_env.embedded.interface import ILLEGAL
from hexwar_env.embedded.workspace import LONGEST_ACTION, SHAPE, Workspace, glossary_of, reject, stocked_of
from hexwar_env.engine.deploying import action_details
from hexwar_env.engine.position_words import PHASES
from hexwar_env.text.document import (
    ABSENT,
    LIST,
    OBJECT,
    STRING,
    WHOLE,
    Document,
    first_child,
    key_of,
    member,
    next_child,
    put_path,
    text_of,
)
from hexwar_env.text.glossary import count_words, same_bytes, word, word_field
from hexwar_env.text.reading import UNITS, Reading, require, require_kind, require_once
from hexwar_env.text.writer import (
    BEGIN_LIST,
    BEGIN_OBJECT,
    END_LIST,
    END_OBJECT,
    Writer,
    begin,
    begin_list,
    end,
    key,
    number_field,
    put_bytes,
    put_text,
    start_writing,
    write_json,
    write_key,
    write_number,
    write_string,
    written,
)

KIND, FIRST_FIELD = 1, 2  # among a shape's words


@kernel
def shape_at(space: Workspace, number: int) -> Shape:
    shape: Shape = table_at(stocked_of(space).shapes, SHAPE, stocked_of(space).shape_count)[number]
    return shape


@kernel
def write_value(out: Writer, glossary: Any, values: int, number: int) -> None:
    if values != PLAIN and 0 <= number + 1 < count_words(glossary, values):
        write_json(out, word(glossary, values, number + 1))
    else:
        write_number(out, number)


@kernel
def begin_shape(out: Writer, glossary: Any, shape: Shape) -> int:
    """Returns how many fields it has."""
    begin(out, BEGIN_OBJECT)
    write_key(out, word(glossary, shape.words, 0))
    write_string(out, word(glossary, shape.words, KIND))
    return count_words(glossary, shape.words) - FIRST_FIELD


@kernel
def write_field(out: Writer, glossary: Any, shape: Shape, field: int, unit: int, number: int) -> None:
    write_key(out, word(glossary, shape.words, FIRST_FIELD + field))
    is_unit = 0 <= unit < count_words(glossary, UNITS)
    write_value(
        out, glossary, shape.tables[field] + (unit if shape.by_unit[field] and is_unit else 0), number
    )


@kernel
def write_action(game: Game, space: Workspace, out: Writer, option: int) -> None:
    glossary, shape, details = (
        glossary_of(space),
        shape_at(space, game.state.head),
        action_details(game, option),
    )
    for field in range(begin_shape(out, glossary, shape)):
        write_field(out, glossary, shape, field, details[0], details[field])
    end(out, END_OBJECT)


@kernel
def write_path(game: Game, space: Workspace, number: int, steps: int, sides: int) -> None:
    """Of an entry of the log, without the hexes that are hidden from the sides, a bit for each."""
    begin(space.out, BEGIN_LIST)
    for back in range(steps):
        step = game.work.log[number - 1 - back]
        if not step.hidden_from & sides:
            write_value(space.out, glossary_of(space), stocked_of(space).hexes, step.details[0])
    end(space.out, END_LIST)


@kernel
def write_told(game: Game, space: Workspace, number: int, steps: int) -> None:
    """B16: if a side misses any of an event, what each is told: all, nothing, or a part of its path."""
    log, missing = game.work.log, 0
    for back in range(steps + 1):
        missing |= log[number - back].hidden_from
    if missing:
        begin_list(space.out, "told")
        for side in range(2):
            if log[number].hidden_from >> side & 1:
                write_json(space.out, letters("false"))
            elif missing >> side & 1:
                write_path(game, space, number, steps, 1 << side)
            else:
                write_json(space.out, letters("true"))
        end(space.out, END_LIST)


@kernel
def write_events(game: Game, space: Workspace) -> None:
    """Those in the log. The hexes of a path come before its event, from the last to the first."""
    out, glossary, log, steps = space.out, glossary_of(space), game.work.log, 0
    for number in range(game.work.logged):
        entry, kind = log[number], 0
        if entry.code == STEP:
            steps += 1
            continue
        while shape_at(space, kind).code != entry.code:
            kind += 1
        shape = shape_at(space, kind)
        fields = begin_shape(out, glossary, shape)
        number_field(out, "round", entry.round_number)
        word_field(out, "phase", glossary, PHASES, entry.phase)
        for field in range(fields):
            write_field(out, glossary, shape, field, entry.details[0], entry.details[field])
        if steps:
            key(out, "path")
            write_path(game, space, number, steps, 0)
        write_told(game, space, number, steps)
        end(out, END_OBJECT)
        steps = 0


@kernel
def rewrite_simple(out: Writer, document: Document, node: int) -> None:
    kind = document.nodes[node].kind
    if kind == STRING:
        write_string(out, text_of(document, node))
    elif kind == WHOLE:
        write_number(out, document.nodes[node].number)
    else:
        write_json(out, text_of(document, node))


@kernel
def rewrite(out: Writer, document: Document, node: int) -> None:
    """A value or a flat list, spelled as HexWar would."""
    if document.nodes[node].kind != LIST:
        rewrite_simple(out, document, node)
        return
    begin(out, BEGIN_LIST)
    item = first_child(document, node)
    while item != ABSENT:
        rewrite_simple(out, document, item)
        item = next_child(document, item)
    end(out, END_LIST)


@kernel
def is_key(glossary: Any, shape: Shape, name: Any) -> bool:
    for place in range(count_words(glossary, shape.words)):
        if place != KIND and same_bytes(word(glossary, shape.words, place), name):
            return True
    return False


@kernel
def write_wanted(game: Game, space: Workspace, action: int) -> None:
    """The host's action as `write_action` would spell it, with any defaults filled in."""
    document, glossary, out, shape = (
        space.document,
        glossary_of(space),
        space.wanted,
        shape_at(space, game.state.head),
    )
    reading, kind = Reading(document, glossary), member(document, action, letters("kind"))
    require_kind(reading, action, OBJECT)
    if kind == ABSENT or not same_bytes(text_of(document, kind), word(glossary, shape.words, KIND)):
        put_text(document.fault, "the decision is of the kind '")
        put_bytes(document.fault, word(glossary, shape.words, KIND))
        reject(space, ILLEGAL, "action.kind", "'")
    child = first_child(document, action)
    while child != ABSENT:
        require(reading, is_key(glossary, shape, key_of(document, child)), child, "", "unknown key")
        require_once(reading, action, child)
        child = next_child(document, child)
    start_writing(out, address_of(space.wanted_letters), LONGEST_ACTION)
    for field in range(begin_shape(out, glossary, shape)):
        key = word(glossary, shape.words, FIRST_FIELD + field)
        write_key(out, key)
        if member(document, action, key) == ABSENT:
            write_json(out, word(glossary, shape.defaults, field))
        else:
            rewrite(out, document, member(document, action, key))
    end(out, END_OBJECT)


@kernel
def find_option(game: Game, space: Workspace, action: int) -> int:
    """Among those that are listed."""
    write_wanted(game, space, action)
    for place in range(game.work.option_count):
        start_writing(space.offered, address_of(space.offered_letters), LONGEST_ACTION)
        write_action(game, space, space.offered, game.work.options[place])
        if space.offered.length == space.wanted.length and same_bytes(
            written(space.offered), written(space.wanted)
        ):
            return game.work.options[place]
    space.document.code = ILLEGAL
    put_path(space.document, action)
    put_text(space.document.fault, "is not legal now; pick one of the legal actions, such as ")
    put_bytes(space.document.fault, written(space.offered))
    give_up()
