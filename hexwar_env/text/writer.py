"""Writes JSON. Commas come by themselves."""

from typing import Any

import numpy as np

from hexwar_env.compiler.kernels import inlined_kernel, kernel
from hexwar_env.compiler.memory import copy_bytes, table_at
from hexwar_env.compiler.records import Long, Record
from hexwar_env.compiler.strings import letters
from hexwar_env.text.unicode import character_length

BYTES = np.dtype(np.uint8)
QUOTE, BACKSLASH, COMMA, COLON, MINUS, DIGIT_0, SPACE, QUESTION_MARK = b'"\\,:-0 ?'
BEGIN_OBJECT, END_OBJECT, BEGIN_LIST, END_LIST = b"{}[]"


class Writer(Record):
    """What does not fit is dropped, but counted."""

    address: Long
    capacity: Long
    length: Long
    after_value: bool


@kernel
def start_writing(out: Writer, address: int, capacity: int) -> None:
    out.address, out.capacity, out.length, out.after_value = address, capacity, 0, False


@inlined_kernel
def written(out: Writer) -> Any:
    return table_at(out.address, BYTES, min(out.length, out.capacity))


@kernel
def put_byte(out: Writer, byte: int) -> None:
    if out.length < out.capacity:
        table_at(out.address + out.length, BYTES, 1)[0] = byte
    out.length += 1


@kernel
def put_bytes(out: Writer, source: Any) -> None:
    fitting = min(len(source), out.capacity - out.length)
    if fitting > 0:
        copy_bytes(table_at(out.address + out.length, BYTES, fitting), source, fitting)
    out.length += len(source)


@kernel
def put_text(out: Writer, text: str) -> None:
    put_bytes(out, letters(text))


@kernel
def put_digits(out: Writer, number: int) -> None:
    rest, place = abs(int(number)), 1
    if number < 0:
        put_byte(out, MINUS)
    while place <= rest // 10:
        place *= 10
    while place:
        put_byte(out, DIGIT_0 + rest // place)
        rest, place = rest % place, place // 10


@kernel
def put_escaped(out: Writer, source: Any) -> None:
    """As the inside of a string. A byte that is no part of a character becomes a question mark."""
    at = 0
    while at < len(source):
        byte, length = source[at], character_length(source, at)
        if length > 1:
            put_bytes(out, source[at : at + length])
        elif byte < SPACE:
            put_text(out, "\\u00")
            put_byte(out, DIGIT_0 + (byte >> 4))
            put_byte(out, letters("0123456789abcdef")[byte & 15])
        else:
            if byte in (QUOTE, BACKSLASH):
                put_byte(out, BACKSLASH)
            put_byte(out, byte if length else QUESTION_MARK)
        at += max(length, 1)


@kernel
def begin_value(out: Writer) -> None:
    if out.after_value:
        put_byte(out, COMMA)
    out.after_value = True


@kernel
def begin(out: Writer, bracket: int) -> None:
    begin_value(out)
    put_byte(out, bracket)
    out.after_value = False


@kernel
def end(out: Writer, bracket: int) -> None:
    put_byte(out, bracket)
    out.after_value = True


@kernel
def write_json(out: Writer, source: Any) -> None:
    """A value that is JSON already."""
    begin_value(out)
    put_bytes(out, source)


@kernel
def write_null(out: Writer) -> None:
    write_json(out, letters("null"))


@kernel
def write_number(out: Writer, number: int) -> None:
    begin_value(out)
    put_digits(out, number)


@kernel
def write_string(out: Writer, source: Any) -> None:
    begin(out, QUOTE)
    put_escaped(out, source)
    end(out, QUOTE)


@kernel
def write_key(out: Writer, source: Any) -> None:
    write_string(out, source)
    put_byte(out, COLON)
    out.after_value = False


@kernel
def key(out: Writer, name: str) -> None:
    begin(out, QUOTE)
    put_text(out, name)
    put_text(out, '":')


@kernel
def begin_object(out: Writer, name: str) -> None:
    key(out, name)
    begin(out, BEGIN_OBJECT)


@kernel
def begin_list(out: Writer, name: str) -> None:
    key(out, name)
    begin(out, BEGIN_LIST)


@kernel
def number_field(out: Writer, name: str, number: int) -> None:
    key(out, name)
    write_number(out, number)


@kernel
def optional_field(out: Writer, name: str, number: int) -> None:
    """Null for a number below 0."""
    key(out, name)
    if number < 0:
        write_null(out)
    else:
        write_number(out, number)


@kernel
def flag_field(out: Writer, name: str, holds: bool) -> None:
    key(out, name)
    write_json(out, letters("true") if holds else letters("false"))


@kernel
def pair_field(out: Writer, name: str, first: int, second: int) -> None:
    key(out, name)
    write_pair(out, first, second)


@kernel
def write_pair(out: Writer, first: int, second: int) -> None:
    begin(out, BEGIN_LIST)
    write_number(out, first)
    write_number(out, second)
    end(out, END_LIST)


@kernel
def text_field(out: Writer, name: str, source: Any) -> None:
    key(out, name)
    write_string(out, source)
