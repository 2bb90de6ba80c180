"""Working on many options or hexes at once, as the processor can.

A table indexed by a `span`, or by lanes of whole numbers, gives lanes, on which the operators work as on
NumPy's arrays. In plain Python that is what they are. `lane_types` has their annotations.
"""

from collections import namedtuple
from functools import cache, partial
from types import SimpleNamespace
from typing import Any, TypeVar, cast, overload

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types

from hexwar_env.compiler import vectors
from hexwar_env.compiler.lane_types import Across, Flags, Floats, Ints, Span
from hexwar_env.compiler.records import CACHE_LINE, Table
from hexwar_env.compiler.vectors import (
    I32,
    I64,
    Lanes,
    call,
    common,
    compiles,
    convert,
    llvm_type,
    shaped,
)

Item = TypeVar("Item")

LANES = 16
SHORT_LANES = 32
BYTE_LANES = CACHE_LINE
WORD_BITS = 16  # a set is a table of such words, with a bit for each possible member
ROWS_AT_ONCE = 4
ZERO = cast(Floats, np.float32(0))  # to begin a sum of lanes


def span(first: int) -> Span:
    """The index of LANES entries. A table that is read so has that many to spare at its end."""
    return cast(Span, slice(first, first + LANES))


def short_span(first: int) -> Span:
    """The same for SHORT_LANES entries of a table of 16-bit numbers."""
    return cast(Span, slice(first, first + SHORT_LANES))


def byte_span(first: int) -> Span:
    """The same for BYTE_LANES entries of a table of bytes."""
    return cast(Span, slice(first, first + BYTE_LANES))


def numbers(entries: Span) -> Ints:
    """The index of each entry of a span."""
    return cast(Ints, np.r_[cast(slice, entries)])


def across(records: Table[Item], index: Span | Ints) -> Across[Item]:
    """Lanes of each whole-number field of the records named. A record's size is a multiple of four bytes."""
    some = np.asarray(cast(Any, records)[index])
    whole = (name for name in some.dtype.names or () if some.dtype[name].kind in "iu")
    return cast(Across[Item], SimpleNamespace(**{name: some[name].astype(np.int32) for name in whole}))


@overload
def either(holds: Flags, then: Ints, otherwise: Ints) -> Ints: ...
@overload
def either(holds: Flags, then: Floats, otherwise: Floats) -> Floats: ...
def either(holds: Any, then: Any, otherwise: Any) -> Any:
    return np.where(holds, then, otherwise)[()]


@overload
def lesser(one: Ints, other: Ints) -> Ints: ...
@overload
def lesser(one: Floats, other: Floats) -> Floats: ...
def lesser(one: Floats, other: Floats) -> Floats:
    return either(other < one, other, one)


@overload
def greater(one: Ints, other: Ints) -> Ints: ...
@overload
def greater(one: Floats, other: Floats) -> Floats: ...
def greater(one: Floats, other: Floats) -> Floats:
    return either(other > one, other, one)


def single(number: Floats) -> Floats:
    """In 32 bits, which go twice as many to a vector."""
    return cast(Floats, np.float32(cast(Any, number)))


def varies(number: Floats) -> bool:
    """Whether it is lanes. A single number that came of one span's arguments holds for every span."""
    return np.ndim(cast(Any, number)) > 0


def highest(lanes: Floats) -> float:
    """No lane may be NaN."""
    return float(np.max(cast(Any, lanes)))


def lowest(lanes: Ints) -> int:
    return int(np.min(cast(Any, lanes)))


def bits(flags: Flags) -> int:
    """A bit for each lane that is true, the first lowest."""
    return sum(1 << lane for lane in np.flatnonzero(cast(Any, flags)).tolist())


def first_bit(number: int) -> int:
    """The place of the lowest 1; anything for 0."""
    return int(number & -number).bit_length() - 1


def count_bits(number: int) -> int:
    return int(number).bit_count()


def append(table: Table[int], count: int, entries: Ints, chosen: Flags) -> int:
    """Put the chosen lanes after the first `count` of a table, and count again. A whole span is written."""
    kept = cast(Any, entries)[chosen]
    cast(Any, table)[count : count + len(kept)] = kept
    return count + len(kept)


def bits_from(words: Table[int], first: int) -> Ints:
    """SHORT_LANES words of a set, as if it began at any bit. One more word is read."""
    word, shift = divmod(int(first), WORD_BITS)
    read = cast(Any, words)[word : word + SHORT_LANES + 1].view(np.uint16).astype(np.uint32)
    return cast(Ints, ((read[:-1] | read[1:] << WORD_BITS) >> shift).astype(np.int16))


def flags_from(words: Table[int], first: int) -> Flags:
    """SHORT_LANES bits of a set, from a `first` that begins a word."""
    octets = cast(Any, words).view(np.uint8)[first // 8 :][: SHORT_LANES // 8]
    return cast(Flags, np.unpackbits(octets, bitorder="little").astype(bool))


def set_flags(words: Table[int], first: int, flags: Flags) -> None:
    """The reverse of `flags_from`."""
    octets = cast(Any, words).view(np.uint8)[first // 8 :][: SHORT_LANES // 8]
    octets[:] = np.packbits(cast(Any, flags), bitorder="little")


def copy_into_rows(rows: Table[Any], places: Table[int] | None, columns: Any, first: int) -> None:
    """Turn ROWS_AT_ONCE entries of the columns into rows: at their `places`, or else at their own numbers.

    If two have one place, the first gets it.
    """
    for entry in reversed(range(first, first + ROWS_AT_ONCE)):
        rows[entry if places is None else places[entry]].values[:] = columns[:, entry]


def wipe(table: Any) -> None:
    """Set every byte of a table to 0."""
    table.view(np.uint8)[:] = 0


def prefetch(memory: Any, size: int) -> None:
    """Have the processor start on fetching the first `size` bytes of a table or record, if it has so many."""


def _as_it_is(context: Any, builder: Any, operation: Any, values: Any) -> Any:
    return convert(builder, values[0], operation.args[0], types.int64)


compiles(span, lambda first: vectors.Span(LANES))(_as_it_is)
compiles(short_span, lambda first: vectors.Span(SHORT_LANES))(_as_it_is)
compiles(byte_span, lambda first: vectors.Span(BYTE_LANES))(_as_it_is)


@compiles(numbers, lambda entries: Lanes(types.int32, entries.count))
def _numbers(context: Any, builder: Any, operation: Any, values: Any) -> Any:
    kind = operation.return_type
    return builder.add(
        convert(builder, values[0], types.int64, kind), llvm_type(kind)(list(range(kind.count)))
    )


@cache
def _fields(records: Any, index: Any) -> Any:
    whole = [name for name, field in records.dtype.fields.items() if isinstance(field.type, types.Integer)]
    return types.NamedUniTuple(Lanes(types.int32, index.count), len(whole), namedtuple("Across", whole))


@compiles(across, _fields)
def _across(context: Any, builder: Any, operation: Any, values: Any) -> Any:
    """Whole words are fetched, so that the small fields of one cost a single fetch."""
    (table, index), result, record = operation.args, operation.return_type, operation.args[0].dtype
    assert record.size % 4 == 0
    start = vectors.address(context, builder, table, values[0], index, values[1])
    word = cache(lambda at: vectors.fetch(builder, start, record.size, at, types.int32, index, values[1]))
    fields = []
    for name in result.fields:
        item, within = record.typeof(name), record.offset(name) % 4
        shift = vectors.spread(builder, I32(8 * within), index.count)
        field = builder.lshr(word(record.offset(name) - within), shift)
        if item.bitwidth < 32:
            field = builder.trunc(field, ir.VectorType(llvm_type(item), index.count))
        fields.append(convert(builder, field, item if item.bitwidth < 32 else types.int32, result.dtype))
    return context.make_tuple(builder, result, fields)


@compiles(either, lambda holds, *choices: shaped(vectors.item_of(common(*choices)), holds, *choices))
def _either(context: Any, builder: Any, operation: Any, values: Any) -> Any:
    choices = vectors.converted(builder, values[1:], operation.args[1:], operation.return_type)
    return builder.select(values[0], *choices)


def _extreme(symbol: str, context: Any, builder: Any, operation: Any, values: Any) -> Any:
    one, other = vectors.converted(builder, values, operation.args, operation.return_type)
    return builder.select(vectors.compare(builder, symbol, operation.return_type, other, one), other, one)


compiles(lesser, common)(partial(_extreme, "<"))
compiles(greater, common)(partial(_extreme, ">"))


@compiles(single, lambda number: shaped(types.float32, number))
def _single(context: Any, builder: Any, operation: Any, values: Any) -> Any:
    return convert(builder, values[0], operation.args[0], operation.return_type)


@compiles(varies, lambda number: types.boolean)
def _varies(context: Any, builder: Any, operation: Any, values: Any) -> Any:
    return context.get_constant(types.boolean, isinstance(operation.args[0], Lanes))


@compiles(highest, vectors.item_of)
def _highest(context: Any, builder: Any, operation: Any, values: Any) -> Any:
    return call(
        builder, "vector.reduce.fmax", llvm_type(operation.return_type), values[0], fastmath=("nnan", "nsz")
    )


@compiles(lowest, lambda lanes: types.int64)
def _lowest(context: Any, builder: Any, operation: Any, values: Any) -> Any:
    return builder.sext(call(builder, "vector.reduce.smin", values[0].type.element, values[0]), I64)


@compiles(bits, lambda flags: types.int64)
def _bits(context: Any, builder: Any, operation: Any, values: Any) -> Any:
    return builder.zext(builder.bitcast(values[0], ir.IntType(operation.args[0].count)), I64)


@compiles(first_bit, lambda number: types.int64)
def _first_bit(context: Any, builder: Any, operation: Any, values: Any) -> Any:
    return builder.cttz(values[0], cgutils.false_bit)


@compiles(count_bits, lambda number: types.int64)
def _count_bits(context: Any, builder: Any, operation: Any, values: Any) -> Any:
    return builder.ctpop(values[0])


@compiles(append, lambda *kinds: types.int64)
def _append(context: Any, builder: Any, operation: Any, values: Any) -> Any:
    count, (entries, chosen) = convert(builder, values[1], operation.args[1], types.int64), values[2:]
    start = vectors.address(context, builder, operation.args[0], values[0], vectors.Span(LANES), count)
    kept = call(builder, "experimental.vector.compress", entries.type, entries, chosen, entries.type(None))
    kept = builder.trunc(kept, ir.VectorType(llvm_type(operation.args[0].dtype), LANES))
    builder.store(kept, builder.bitcast(builder.gep(start, [count]), kept.type.as_pointer()), align=1)
    return builder.add(count, builder.zext(builder.ctpop(builder.bitcast(chosen, ir.IntType(LANES))), I64))


def _word_of(context: Any, builder: Any, operation: Any, values: Any, count: int, kind: Any) -> Any:
    """A pointer to the first of so many words of a set, which has the bit named."""
    word = builder.ashr(convert(builder, values[1], operation.args[1], types.int64), I64(4))
    start = vectors.address(context, builder, operation.args[0], values[0], vectors.Span(count), word)
    return builder.bitcast(builder.gep(start, [word]), kind.as_pointer())


@compiles(bits_from, lambda words, first: Lanes(types.int16, SHORT_LANES))
def _bits_from(context: Any, builder: Any, operation: Any, values: Any) -> Any:
    kind = llvm_type(operation.return_type)
    low = _word_of(context, builder, operation, values, SHORT_LANES + 1, kind)
    high = vectors.pointer_to(builder, low, I64(WORD_BITS // 8), kind)
    shift = convert(builder, values[1], operation.args[1], operation.return_type)
    return call(builder, "fshr", kind, builder.load(high, align=1), builder.load(low, align=1), shift)


@compiles(flags_from, lambda words, first: Lanes(types.boolean, SHORT_LANES))
def _flags_from(context: Any, builder: Any, operation: Any, values: Any) -> Any:
    pair = builder.load(_word_of(context, builder, operation, values, 2, I32), align=1)
    return builder.bitcast(pair, llvm_type(operation.return_type))


@compiles(set_flags, lambda words, first, flags: types.none)
def _set_flags(context: Any, builder: Any, operation: Any, values: Any) -> Any:
    builder.store(
        builder.bitcast(values[2], I32), _word_of(context, builder, operation, values, 2, I32), align=1
    )
    return context.get_dummy_value()


@compiles(wipe, lambda table: types.none)
def _wipe(context: Any, builder: Any, operation: Any, values: Any) -> Any:
    table = context.make_array(operation.args[0])(context, builder, values[0])
    cgutils.memset(builder, table.data, builder.mul(table.nitems, table.itemsize), 0)
    return context.get_dummy_value()


@compiles(prefetch, lambda memory, size: types.none)
def _prefetch(context: Any, builder: Any, operation: Any, values: Any) -> Any:
    kind, size = operation.args[0], convert(builder, values[1], operation.args[1], types.int64)
    if isinstance(kind, types.Record):
        start, whole = values[0], I64(kind.size)
    else:
        table = context.make_array(kind)(context, builder, values[0])
        start, whole = table.data, builder.mul(table.nitems, table.itemsize)
    size = call(builder, "smin", I64, size, whole)
    with cgutils.for_range_slice(builder, I64(0), size, I64(CACHE_LINE)) as (offset, _):
        for_writing, to_keep, data = I32(1), I32(3), I32(1)
        call(
            builder,
            "prefetch",
            ir.VoidType(),
            vectors.pointer_to(builder, start, offset, vectors.I8),
            for_writing,
            to_keep,
            data,
        )
    return context.get_dummy_value()


@compiles(copy_into_rows, lambda *kinds: types.none)
def _copy_into_rows(context: Any, builder: Any, operation: Any, values: Any) -> Any:
    rows, places, columns, _ = operation.args
    (width, length), entries, first = columns.shape, vectors.Span(ROWS_AT_ONCE), values[3]
    source = context.make_array(columns)(context, builder, values[2]).data
    starts = (builder.gep(source, [I64(column * length)]) for column in range(width))
    parts = [vectors.fetch(builder, start, 4, 0, types.float32, entries, first) for start in starts]
    while len(parts) > 1:  # joined in pairs, until they are one vector
        parts += [parts[0].type(ir.Undefined)] * (len(parts) % 2)
        pairs = zip(parts[::2], parts[1::2], strict=True)
        parts = [vectors.shuffle(builder, *pair, range(2 * parts[0].type.count)) for pair in pairs]
    if places == types.none:
        own = vectors.spread(builder, builder.trunc(first, I32), ROWS_AT_ONCE)
        named = builder.add(own, own.type(list(range(ROWS_AT_ONCE))))
    else:
        listed = vectors.address(context, builder, places, values[1], entries, first)
        named = vectors.fetch(builder, listed, 4, 0, types.int32, entries, first)
    start = vectors.address(context, builder, rows, values[0], Lanes(types.int32, LANES), named)
    for entry in reversed(range(ROWS_AT_ONCE)):
        row = vectors.shuffle(builder, parts[0], parts[0], range(entry, ROWS_AT_ONCE * width, ROWS_AT_ONCE))
        offset = builder.mul(builder.zext(builder.extract_element(named, I32(entry)), I64), I64(4 * width))
        builder.store(row, vectors.pointer_to(builder, start, offset, row.type), align=1)
    return context.get_dummy_value()
