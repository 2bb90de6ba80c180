"""The kernels' JSON, run as plain Python, against Python's own."""

import json
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexwar_env.compiler.memory import address_of
from hexwar_env.compiler.strings import KernelRefusedError
from hexwar_env.text import document as nodes
from hexwar_env.text import writer
from hexwar_env.text.parsing import LARGEST, parse

DOCUMENT = nodes.Document.sparse_zeros(1)[0]
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-LARGEST, LARGEST) | st.floats(-1e9, 1e9) | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=4), inner, max_size=4),
    max_leaves=8,
)
PIECES = rb"""{ } [ ] [ ] , , : " " "a" "a": \ \n \u \u00e9 \ud83d \ude00 \u0041 0 1 7 - + . e E
null true false nul""".split()
PIECES += [b" ", b"\n", b"\x0b", b"\x7f", b"\xc3\xa9", b"\xc3", b"\xa9", b"\xc0\x80", b"\xed\xa0\x80"]
PIECES += [b"\xf0\x9f\x98\x80", b"\xf4\x90\x80\x80", b"\xe0\x80\x80", b"\xff"]


def value_of(number):
    node, children = DOCUMENT.nodes[number], [nodes.first_child(DOCUMENT, number)]
    while children[-1] != nodes.ABSENT:
        children.append(nodes.next_child(DOCUMENT, children[-1]))
    if node.kind == nodes.OBJECT:
        return {nodes.key_of(DOCUMENT, child).tobytes().decode(): value_of(child) for child in children[:-1]}
    if node.kind == nodes.LIST:
        return list(map(value_of, children[:-1]))
    text = nodes.text_of(DOCUMENT, number).tobytes().decode()
    if node.kind == nodes.STRING:
        return text
    return int(node.number) if node.kind == nodes.WHOLE else json.loads(text)


def read(text):
    nodes.clear(DOCUMENT)
    return parse(DOCUMENT, np.frombuffer(text, np.uint8), "text")


def ours(text):
    try:
        return [value_of(read(text))]
    except KernelRefusedError:
        return None


def pythons(text):
    try:
        json.dumps(value := json.loads(text.decode()), ensure_ascii=False).encode()  # no half of a pair
    except ValueError:
        return None
    return [value]


def written(write, value, room=4096):
    out, memory = writer.Writer.zeros(1)[0], np.full(room + 1, 255, np.uint8)
    writer.start_writing(out, address_of(memory), room)
    write(out, value)
    assert memory[room] == 255
    return writer.written(out).tobytes(), out.length


@given(VALUES, st.booleans(), st.sampled_from([None, 1, "\t"]), st.sampled_from(["utf-8", "utf-8-sig"]))
def test_what_python_writes_is_read(value, escaped, indent, encoding):
    text = json.dumps(value, ensure_ascii=escaped, indent=indent).replace("\n", "\r\n")
    assert ours(text.encode(encoding)) == [value]


def test_just_what_python_refuses_is_refused():
    rng, taken = random.Random(0), 0
    for _ in range(4000):
        text = rng.choice([b"%b", b'"%b"', b"[%b]", b"1%b"]) % b"".join(
            rng.choices(PIECES, k=rng.randrange(4))
        )
        assert ours(text) == pythons(text), text
        taken += ours(text) is not None
    assert 500 < taken < 3000


@pytest.mark.parametrize(
    "text", [b"01", b"1.", b"1e", b"1-2", b"[1,]", b'"\\udc00"', b'"\\ud800\\u0041"', b""]
)
def test_near_misses_are_refused(text):
    assert ours(text) is None


def test_a_long_number_does_not_wrap_round():
    assert ours(b"[18446744073709551617, -18446744073709551617, 3.00]") == [[LARGEST, -LARGEST, 3]]


def test_depth_takes_no_stack():
    read(b"[" * 3000 + b"]" * 3000)
    assert DOCUMENT.count == 3000


@given(st.binary(max_size=12) | st.text(max_size=12).map(str.encode))
def test_any_bytes_are_written_as_a_string_in_utf_8(text):
    expected = text.decode(errors="surrogateescape").encode(errors="replace").decode()
    assert json.loads(written(writer.write_string, np.frombuffer(text, np.uint8))[0].decode()) == expected


@given(st.integers(-LARGEST, LARGEST), st.integers(0, 20))
def test_what_does_not_fit_is_dropped_and_counted(number, room):
    assert written(writer.write_number, number, room) == (str(number).encode()[:room], len(str(number)))
