"""From the bytes of JSON to a `Document`."""

from typing import Any

from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.strings import give_up, letters
from hexwar_env.text.document import (
    ABSENT,
    DOT,
    FALSE,
    FRACTION,
    LIST,
    MAX_NODES,
    MAX_TEXT,
    NULL,
    OBJECT,
    STRING,
    TRUE,
    WHOLE,
    Document,
    add_node,
)
from hexwar_env.text.glossary import same_bytes
from hexwar_env.text.unicode import character_length, following_bytes, is_character
from hexwar_env.text.writer import (
    BACKSLASH,
    BEGIN_LIST,
    BEGIN_OBJECT,
    COLON,
    COMMA,
    DIGIT_0,
    END_LIST,
    END_OBJECT,
    MINUS,
    QUOTE,
    SPACE,
    put_byte,
    put_bytes,
    put_digits,
    put_text,
)

END = -1  # of the text
PLUS, LOWER_A, LOWER_E, LOWER_U, LOWER_CASE = *b"+aeu", 32
BLANKS = tuple(b" \t\n\r")
LARGEST = 1 << 58  # a longer number is read as about this, which is beyond any limit
SPARE_NODES = 8


@kernel
def peek(text: Any, at: int) -> int:
    return int(text[at]) if at < len(text) else END


@kernel
def skip_space(text: Any, at: int) -> int:
    while peek(text, at) in BLANKS:
        at += 1
    return at


@kernel
def expect(document: Document, holds: bool, at: int) -> None:
    if not holds:
        put_text(document.fault, "is not JSON in UTF-8; the fault is at byte ")
        put_digits(document.fault, at)
        give_up()


@kernel
def read_code(document: Document, text: Any, at: int) -> int:
    """Four hexadecimal digits."""
    code = 0
    for place in range(at, at + 4):
        digit, letter = peek(text, place) - DIGIT_0, (peek(text, place) | LOWER_CASE) - LOWER_A
        expect(document, 0 <= digit < 10 or 0 <= letter < 6, place)
        code = code << 4 | (digit if 0 <= digit < 10 else 10 + letter)
    return code


@kernel
def read_escape(document: Document, text: Any, at: int) -> int:
    """From after the backslash. Returns where the string goes on."""
    marks, meanings = letters('"\\/bfnrt'), letters('"\\/\b\f\n\r\t')
    for index in range(len(marks)):
        if peek(text, at) == marks[index]:
            put_byte(document.strings, meanings[index])
            return at + 1
    expect(document, peek(text, at) == LOWER_U, at)
    code, at = read_code(document, text, at + 1), at + 5
    if code >> 10 == 0xD800 >> 10:  # the first of a surrogate pair
        expect(document, peek(text, at) == BACKSLASH and peek(text, at + 1) == LOWER_U, at)
        second = read_code(document, text, at + 2)
        expect(document, second >> 10 == 0xDC00 >> 10, at)
        code, at = 0x10000 + ((code & 0x3FF) << 10 | second & 0x3FF), at + 6
    expect(document, is_character(code), at)
    following = following_bytes(code)
    put_byte(document.strings, (0xFF80 >> following & 0xFF if following else 0) | code >> 6 * following)
    for shift in range(following - 1, -1, -1):
        put_byte(document.strings, 0x80 | code >> 6 * shift & 0x3F)
    return at


@kernel
def read_string(document: Document, text: Any, at: int) -> int:
    """Into `document.letters`. Returns where the text goes on."""
    expect(document, peek(text, at) == QUOTE, at)
    at += 1
    while peek(text, at) != QUOTE:
        expect(document, peek(text, at) >= SPACE, at)
        if text[at] == BACKSLASH:
            at = read_escape(document, text, at + 1)
        else:
            past = at + character_length(text, at)
            expect(document, past > at, at)
            while at < past:
                put_byte(document.strings, text[at])
                at += 1
    return at + 1


@kernel
def is_digit(byte: int) -> bool:
    return DIGIT_0 <= byte < DIGIT_0 + 10


@kernel
def skip_digits(document: Document, text: Any, at: int) -> int:
    """There must be one at least."""
    expect(document, is_digit(peek(text, at)), at)
    while is_digit(peek(text, at)):
        at += 1
    return at


@kernel
def read_number(document: Document, text: Any, first: int, number: int) -> int:
    """One such as 3.0 is whole too."""
    node, at, value = document.nodes[number], first + (peek(text, first) == MINUS), 0
    past = at + 1 if peek(text, at) == DIGIT_0 else skip_digits(document, text, at)
    while at < past:
        value, at = min(value * 10 + peek(text, at) - DIGIT_0, LARGEST), at + 1
    node.kind, node.number = WHOLE, -value if text[first] == MINUS else value
    if peek(text, at) == DOT:
        at = skip_digits(document, text, at + 1)
        for place in range(past + 1, at):
            if text[place] != DIGIT_0:
                node.kind = FRACTION
    if peek(text, at) | LOWER_CASE == LOWER_E:
        node.kind, at = FRACTION, skip_digits(document, text, at + 1 + (peek(text, at + 1) in (PLUS, MINUS)))
    put_bytes(document.strings, text[first:at])
    return at


@kernel
def read_word(document: Document, text: Any, at: int, number: int, spelling: str, kind: int) -> int:
    """Returns how many bytes it read: none if the word is not there."""
    if not same_bytes(text[at : at + len(letters(spelling))], letters(spelling)):
        return 0
    document.nodes[number].kind = kind
    put_text(document.strings, spelling)
    return len(letters(spelling))


@kernel
def read_simple(document: Document, text: Any, at: int, number: int) -> int:
    node = document.nodes[number]
    node.start = document.strings.length
    if peek(text, at) == QUOTE:
        node.kind, at = STRING, read_string(document, text, at)
    else:
        length = read_word(document, text, at, number, "null", NULL)
        length += read_word(document, text, at, number, "true", TRUE)
        length += read_word(document, text, at, number, "false", FALSE)
        at = at + length if length else read_number(document, text, at, number)
    node.end = document.strings.length
    return at


@kernel
def closer(document: Document, node: int) -> int:
    return END_OBJECT if document.nodes[node].kind == OBJECT else END_LIST


@kernel
def parse(document: Document, text: Any, name: str) -> int:
    """Add the text's nodes to the document, and return the first. `name` begins the path of each."""
    document.where.length, root, parent = 0, document.count, ABSENT
    put_text(document.where, name)
    has_mark = peek(text, 0) == 0xEF and peek(text, 1) == 0xBB and peek(text, 2) == 0xBF
    at, value_due = skip_space(text, 3 * has_mark), True
    while value_due or parent != ABSENT:
        if not value_due:
            value_due = peek(text, at) == COMMA
            expect(document, value_due or peek(text, at) == closer(document, parent), at)
            at, parent = skip_space(text, at + 1), parent if value_due else document.nodes[parent].parent
            continue
        if document.count + SPARE_NODES > MAX_NODES or document.strings.length + len(text) - at > MAX_TEXT:
            put_text(document.fault, "is longer than the limit, which is 4 MB and 130,000 values")
            give_up()
        number = add_node(document, parent, NULL)
        node = document.nodes[number]
        node.key_start = document.strings.length
        if parent == ABSENT:
            put_text(document.strings, name)
        elif document.nodes[parent].kind == OBJECT:
            at = skip_space(text, read_string(document, text, at))
            expect(document, peek(text, at) == COLON, at)
            at = skip_space(text, at + 1)
        node.key_end = document.strings.length
        if peek(text, at) in (BEGIN_OBJECT, BEGIN_LIST):
            node.kind = OBJECT if text[at] == BEGIN_OBJECT else LIST
            at, parent = skip_space(text, at + 1), number
            value_due = peek(text, at) != closer(document, number)
        else:
            at, value_due = skip_space(text, read_simple(document, text, at, number)), False
    expect(document, at == len(text), at)
    document.where.length = 0
    return root
