"""JSON as a table of nodes, and what is wrong with it, if anything."""

from typing import Annotated, Any

import numpy as np

from hexwar_env.compiler.kernels import inlined_kernel, kernel
from hexwar_env.compiler.memory import address_of
from hexwar_env.compiler.records import Long, Record, Table
from hexwar_env.compiler.strings import letters
from hexwar_env.text.glossary import same_bytes
from hexwar_env.text.writer import Writer, put_byte, put_bytes, put_digits, start_writing

MAX_TEXT = 1 << 22  # bytes
MAX_NODES = 1 << 17
LONGEST_FAULT, LONGEST_QUOTE, LONGEST_CHOICES = 1024, 64, 1 << 16
ROOT, ABSENT = 0, -1
NULL, FALSE, TRUE, WHOLE, FRACTION, STRING, LIST, OBJECT = range(8)
DOT = ord(".")

Letter = Annotated[int, np.uint8]


class Node(Record):
    kind: int
    parent: int
    rank: int  # among its parent's children
    first: int  # child; ABSENT if it has none
    last: int
    count: int
    next: int  # child of its parent
    key_start: int  # these four are places in `Document.letters`
    key_end: int
    start: int  # of a string, or of a number as it was written
    end: int
    number: Long


class Document(Record):
    count: int
    strings: Writer  # into `letters`
    # Why it was refused.
    code: int
    where: Writer
    fault: Writer
    what: Writer  # for an unknown name: its kind, itself and the known ones, each on a line
    where_letters: Annotated[Table[Letter], LONGEST_FAULT]
    fault_letters: Annotated[Table[Letter], LONGEST_FAULT]
    what_letters: Annotated[Table[Letter], LONGEST_CHOICES]
    nodes: Annotated[Table[Node], MAX_NODES]
    letters: Annotated[Table[Letter], MAX_TEXT + LONGEST_QUOTE]


@kernel
def clear(document: Document) -> None:
    document.count = document.code = 0
    start_writing(document.strings, address_of(document.letters), len(document.letters))
    start_writing(document.where, address_of(document.where_letters), LONGEST_FAULT)
    start_writing(document.fault, address_of(document.fault_letters), LONGEST_FAULT)
    start_writing(document.what, address_of(document.what_letters), LONGEST_CHOICES)


@kernel
def add_node(document: Document, parent: int, kind: int) -> int:
    number, node = document.count, document.nodes[document.count]
    node.kind, node.parent, node.first, node.next = kind, parent, ABSENT, ABSENT
    node.rank = node.count = node.key_start = node.key_end = node.start = node.end = node.number = 0
    if parent != ABSENT:
        holder = document.nodes[parent]
        if holder.count:
            document.nodes[holder.last].next = number
        else:
            holder.first = number
        node.rank, holder.last = holder.count, number
        holder.count += 1
    document.count += 1
    return number


@inlined_kernel
def key_of(document: Document, node: int) -> Any:
    return document.letters[document.nodes[node].key_start : document.nodes[node].key_end]


@inlined_kernel
def text_of(document: Document, node: int) -> Any:
    return document.letters[document.nodes[node].start : document.nodes[node].end]


@kernel
def first_child(document: Document, node: int) -> int:
    return ABSENT if node == ABSENT else document.nodes[node].first


@kernel
def next_child(document: Document, child: int) -> int:
    return document.nodes[child].next


@kernel
def member(document: Document, node: int, name: Any) -> int:
    """The value under that key; ABSENT if there is none, or it is null."""
    child = first_child(document, node)
    while child != ABSENT and not same_bytes(key_of(document, child), name):
        child = next_child(document, child)
    return ABSENT if child == ABSENT or document.nodes[child].kind == NULL else child


@kernel
def put_quoted(out: Writer, source: Any) -> None:
    """Only the start of a long text, cut between two characters."""
    length = min(len(source), LONGEST_QUOTE)
    while 0 < length < len(source) and source[length] >> 6 == 2:
        length -= 1
    put_bytes(out, source[:length])


@kernel
def put_path(document: Document, node: int) -> None:
    """Into `where`. An item of a list goes by its `name`, if it has one."""
    out, done = document.where, ABSENT
    while done != node:
        step = node
        while document.nodes[step].parent != done:
            step = document.nodes[step].parent
        if done != ABSENT:
            put_byte(out, DOT)
        name = member(document, step, letters("name"))
        if done == ABSENT or document.nodes[done].kind == OBJECT:
            put_quoted(out, key_of(document, step))
        elif name != ABSENT and document.nodes[name].kind == STRING:
            put_quoted(out, text_of(document, name))
        else:
            put_digits(out, document.nodes[step].rank)
        done = step
