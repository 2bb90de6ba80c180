"""Takes values from a `Document`, and refuses those that are wrong.

A fault is a template: each `{number}` and `{unit}` stands for the next of two numbers given with it, and
`{value}` for what was written. A node that is ABSENT reads as an empty object.
"""

from typing import Any, NamedTuple

from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.strings import give_up, letters
from hexwar_env.text.document import (
    ABSENT,
    DOT,
    FALSE,
    LIST,
    OBJECT,
    STRING,
    TRUE,
    WHOLE,
    Document,
    first_child,
    key_of,
    member,
    next_child,
    put_path,
    put_quoted,
    text_of,
)
from hexwar_env.text.glossary import UNKNOWN, count_words, find_word, same_bytes, word
from hexwar_env.text.writer import (
    BEGIN_OBJECT,
    END_OBJECT,
    SPACE,
    Writer,
    put_byte,
    put_bytes,
    put_digits,
    put_text,
)

UNITS = 0  # the glossary's list that `{unit}` picks from
NEW_LINE, LOWER_N, LOWER_U = b"\nnu"
MOST_CHOICES = 8  # in a message


class Reading(NamedTuple):
    document: Document
    glossary: Any


@kernel
def fill_in(reading: Reading, out: Writer, template: str, node: int, first: int, second: int) -> None:
    text, at = letters(template), 0
    while at < len(text):
        if text[at] != BEGIN_OBJECT:
            put_byte(out, text[at])
        elif text[at + 1] in (LOWER_N, LOWER_U):
            if text[at + 1] == LOWER_N:
                put_digits(out, first)
            else:
                put_bytes(out, word(reading.glossary, UNITS, first))
            first = second
        else:
            put_quoted(out, text_of(reading.document, node))
        if text[at] == BEGIN_OBJECT:
            while text[at] != END_OBJECT:
                at += 1
        at += 1


@kernel
def refuse(reading: Reading, node: int, key: str, fault: str, first: int, second: int) -> None:
    """The fault is in the node or, if `key` is not empty, there within it. That is a template too."""
    document = reading.document
    put_path(document, node)
    if len(letters(key)):
        put_byte(document.where, DOT)
        fill_in(reading, document.where, key, node, first, second)
    fill_in(reading, document.fault, fault, node, first, second)
    give_up()


@kernel
def require(reading: Reading, holds: bool, node: int, key: str, fault: str) -> None:
    if not holds:
        refuse(reading, node, key, fault, 0, 0)


@kernel
def require_kind(reading: Reading, node: int, kind: int) -> None:
    if node == ABSENT or reading.document.nodes[node].kind == kind:
        return
    require(reading, kind != WHOLE, node, "", "must be a whole number")
    require(reading, kind != STRING, node, "", "must be text")
    require(reading, kind != LIST, node, "", "must be a list")
    require(reading, False, node, "", "must be an object")


@kernel
def given(reading: Reading, node: int, key: str) -> int:
    """The value under the key, or ABSENT."""
    return member(reading.document, node, letters(key))


@kernel
def has(reading: Reading, node: int, key: str) -> bool:
    return given(reading, node, key) != ABSENT


@kernel
def given_as(reading: Reading, node: int, key: str, kind: int) -> int:
    value = given(reading, node, key)
    require_kind(reading, value, kind)
    return value


@kernel
def count_of(reading: Reading, node: int) -> int:
    return 0 if node == ABSENT else reading.document.nodes[node].count


@kernel
def within(reading: Reading, node: int, least: int, most: int) -> int:
    require_kind(reading, node, WHOLE)
    value = reading.document.nodes[node].number
    if not least <= value <= most:
        refuse(reading, node, "", "is {value}, but must be from {number} to {number}", least, most)
    return value


@kernel
def number(reading: Reading, node: int, key: str, default: int, least: int, most: int) -> int:
    value = given(reading, node, key)
    return default if value == ABSENT else within(reading, value, least, most)


@kernel
def pair(reading: Reading, node: int, least: int, most: int) -> tuple[int, int]:
    require_kind(reading, node, LIST)
    require(reading, count_of(reading, node) == 2, node, "", "must be a list of two numbers")
    first = first_child(reading.document, node)
    return within(reading, first, least, most), within(
        reading, next_child(reading.document, first), least, most
    )


@kernel
def flag(reading: Reading, node: int, key: str, default: bool) -> bool:
    value = given(reading, node, key)
    if value == ABSENT:
        return default
    kind = reading.document.nodes[value].kind
    require(reading, kind in (TRUE, FALSE), value, "", "must be true or false")
    return kind == TRUE


@kernel
def refuse_name(reading: Reading, node: int, what: str, name: Any, which: int) -> None:
    """Python words this fault itself, with a guess at what was meant."""
    document, glossary = reading.document, reading.glossary
    put_path(document, node)
    put_text(document.fault, "unknown ")
    put_text(document.fault, what)
    put_text(document.fault, " '")
    put_quoted(document.fault, name)
    put_text(document.fault, "'; choose from: ")
    put_text(document.what, what)
    for index in range(count_words(glossary, which)):
        put_byte(document.what, NEW_LINE)
        put_bytes(document.what, word(glossary, which, index))
        if index < MOST_CHOICES:
            put_text(document.fault, ", " if index else "")
            put_bytes(document.fault, word(glossary, which, index))
    put_text(document.fault, ", ..." if count_words(glossary, which) > MOST_CHOICES else "")
    put_byte(document.what, 0)
    put_bytes(document.what, name)
    give_up()


@kernel
def index_of(reading: Reading, name: Any, which: int, node: int, what: str) -> int:
    """The name's place in a list of the glossary. If it has none, the fault is the node's."""
    index = find_word(reading.glossary, which, name)
    if index == UNKNOWN:
        refuse_name(reading, node, what, name, which)
    return index


@kernel
def named(reading: Reading, node: int, key: str, which: int, what: str) -> int:
    """The place of the name under the key; UNKNOWN if none is given."""
    value = given_as(reading, node, key, STRING)
    return (
        UNKNOWN
        if value == ABSENT
        else index_of(reading, text_of(reading.document, value), which, value, what)
    )


@kernel
def require_once(reading: Reading, node: int, child: int) -> None:
    document, earlier = reading.document, first_child(reading.document, node)
    while earlier != child:
        require(
            reading,
            not same_bytes(key_of(document, earlier), key_of(document, child)),
            child,
            "",
            "is given twice",
        )
        earlier = next_child(document, earlier)


@kernel
def require_names(reading: Reading, node: int, which: int, what: str) -> None:
    """An object whose keys are in a list of the glossary."""
    require_kind(reading, node, OBJECT)
    child = first_child(reading.document, node)
    while child != ABSENT:
        index_of(reading, key_of(reading.document, child), which, node, what)
        require_once(reading, node, child)
        child = next_child(reading.document, child)


@kernel
def is_among(name: Any, names: str) -> bool:
    """`names` has a space after each."""
    text, start = letters(names), 0
    for at in range(len(text)):
        if text[at] == SPACE:
            if same_bytes(text[start:at], name):
                return True
            start = at + 1
    return False


@kernel
def require_keys(reading: Reading, node: int, keys: str) -> None:
    """An object with no other keys than these, which have a space after each."""
    require_keys_or(reading, node, keys, UNKNOWN)


@kernel
def require_keys_or(reading: Reading, node: int, keys: str, further: int) -> None:
    """The same, with those in a list of the glossary too."""
    require_kind(reading, node, OBJECT)
    document, child = reading.document, first_child(reading.document, node)
    while child != ABSENT:
        name = key_of(document, child)
        if not is_among(name, keys) and (
            further == UNKNOWN or find_word(reading.glossary, further, name) == UNKNOWN
        ):
            put_path(document, child)
            put_text(document.fault, "unknown key; the keys here are: ")
            put_bytes(document.fault, letters(keys)[: len(letters(keys)) - 1])
            for index in range(0 if further == UNKNOWN else count_words(reading.glossary, further)):
                put_byte(document.fault, SPACE)
                put_bytes(document.fault, word(reading.glossary, further, index))
            give_up()
        require_once(reading, node, child)
        child = next_child(document, child)
