"""Writes and reads added fields. The glossary lists their names, and after that their slots."""

from typing import Any

from hexwar_env.compiler.kernels import inlined_kernel, kernel
from hexwar_env.compiler.memory import address_of, table_at, table_in
from hexwar_env.compiler.strings import letters
from hexwar_env.core.game import Game
from hexwar_env.core.setups import NOBODY, OFF_MAP
from hexwar_env.engine.position_fields import FLAG, HEX, SINGLE, UNIT, Slot
from hexwar_env.text.document import (
    ABSENT,
    FALSE,
    LIST,
    NULL,
    STRING,
    TRUE,
    first_child,
    key_of,
    next_child,
    text_of,
)
from hexwar_env.text.glossary import UNKNOWN, count_words, find_word, word
from hexwar_env.text.parsing import LARGEST
from hexwar_env.text.reading import (
    UNITS,
    Reading,
    count_of,
    index_of,
    pair,
    refuse,
    require,
    require_kind,
    within,
)
from hexwar_env.text.writer import (
    BEGIN_LIST,
    BYTES,
    END_LIST,
    Writer,
    begin,
    end,
    write_json,
    write_key,
    write_null,
    write_number,
    write_string,
)

SLOT = Slot.dtype


@kernel
def slot_of(glossary: Any, names: int, field: int) -> Slot:
    slot: Slot = table_in(word(glossary, names + 1, field), 0, SLOT, 1)[0]
    return slot


@inlined_kernel
def bytes_of(address: int, slot: Slot, item: int) -> Any:
    return table_at(address + int(slot.offset + item * slot.width), BYTES, slot.width)


@kernel
def fetch(address: int, slot: Slot, item: int) -> int:
    """Every processor that HexWar runs on keeps the lowest byte first."""
    held = bytes_of(address, slot, item)
    value = -1 if slot.signed and held[slot.width - 1] >> 7 else 0
    for place in range(slot.width - 1, -1, -1):
        value = value << 8 | int(held[place])
    return value


@kernel
def write_added_value(game: Game, glossary: Any, out: Writer, form: int, value: int) -> None:
    if form == FLAG:
        write_json(out, letters("true") if value else letters("false"))
    elif form == UNIT and 0 <= value < game.setup.unit_count:
        write_string(out, word(glossary, UNITS, value))
    elif form == HEX and 0 <= value < game.setup.hex_count and game.setup.places[value].terrain != OFF_MAP:
        place = game.setup.places[value]
        begin(out, BEGIN_LIST)
        write_number(out, place.q + (place.r >> 1))
        write_number(out, place.r)
        end(out, END_LIST)
    elif form in (UNIT, HEX):
        write_null(out)
    else:
        write_number(out, value)


@kernel
def write_added(game: Game, glossary: Any, out: Writer, names: int, record: Any) -> None:
    for field in range(count_words(glossary, names)):
        slot = slot_of(glossary, names, field)
        write_key(out, word(glossary, names, field))
        if slot.length != SINGLE:
            begin(out, BEGIN_LIST)
        for item in range(abs(slot.length)):
            write_added_value(game, glossary, out, slot.form, fetch(address_of(record), slot, item))
        if slot.length != SINGLE:
            end(out, END_LIST)


@kernel
def read_added_value(game: Game, reading: Reading, node: int, slot: Slot) -> int:
    setup, kind = game.setup, reading.document.nodes[node].kind
    if slot.form == FLAG:
        require(reading, kind in (TRUE, FALSE), node, "", "must be true or false")
        return int(kind == TRUE)
    if slot.form not in (UNIT, HEX):
        return int(within(reading, node, slot.least, slot.most))
    if kind == NULL:
        return NOBODY
    if slot.form == UNIT:
        require_kind(reading, node, STRING)
        return index_of(reading, text_of(reading.document, node), UNITS, node, "unit")
    column, row = pair(reading, node, -LARGEST, LARGEST)
    here = int(row * setup.stride + column - (row >> 1) + setup.origin)
    inside = 0 <= column < setup.columns and 0 <= row < setup.rows
    require(reading, inside and setup.places[here].terrain != OFF_MAP, node, "", "is off the map")
    return here


@kernel
def read_added_field(game: Game, reading: Reading, node: int, slot: Slot, address: int) -> None:
    if slot.length != SINGLE:
        require_kind(reading, node, LIST)
        if count_of(reading, node) != slot.length:
            refuse(reading, node, "", "must be a list of {number} values", slot.length, 0)
        node = first_child(reading.document, node)
    for item in range(abs(slot.length)):
        held, value = bytes_of(address, slot, item), read_added_value(game, reading, node, slot)
        for place in range(len(held)):
            held[place] = value >> 8 * place & 255
        node = next_child(reading.document, node)


@kernel
def read_added(game: Game, reading: Reading, node: int, names: int, record: Any) -> None:
    """A field that is left out stays as it is at the battle's first decision."""
    document, child = reading.document, first_child(reading.document, node)
    while child != ABSENT:
        field = find_word(reading.glossary, names, key_of(document, child))
        if field != UNKNOWN:
            slot = slot_of(reading.glossary, names, field)
            if document.nodes[child].kind != NULL or (slot.form in (UNIT, HEX) and slot.length == SINGLE):
                read_added_field(game, reading, child, slot, address_of(record))
        child = next_child(document, child)
