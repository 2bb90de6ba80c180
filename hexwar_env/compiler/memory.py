"""Records and tables laid over plain memory, so that a battle can be one block of bytes."""

import ctypes
import hashlib
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types

from hexwar_env.compiler.vectors import I8, I32, I64, call, compiles, convert, spread

DIGEST_LANES = 16
ODD = 0x2C1B3C6D  # any odd number with irregular bits
SHORT_RECORD = 256  # bytes. Copying one whole, in line, is quicker than calling `memcpy`


def table_in(memory: Any, offset: int, kind: Any, count: int) -> Any:
    """`count` entries from `memory[offset]` on. `kind` is a dtype, or a record or table that has it."""
    return np.ndarray(count, getattr(kind, "dtype", kind), memory, offset * memory.itemsize)


def table_at(address: int, kind: Any, count: int) -> Any:
    """The same, in memory that the caller keeps alive."""
    return np.frombuffer((ctypes.c_char * (int(count) * kind.itemsize)).from_address(int(address)), kind)


def rows_at(address: int, kind: Any, rows: int, count: int) -> Any:
    """The same, with `count` entries in each of so many rows."""
    return table_at(address, kind, rows * count).reshape(rows, count)


def address_of(memory: Any) -> int:
    """Of a table or a record."""
    return int(np.frombuffer(memory, np.uint8).ctypes.data)


def copy_bytes(goal: Any, source: Any, size: int) -> None:
    """Between the starts of two tables of bytes, which do not overlap."""
    goal[:size] = source[:size]


def wipe_record(record: Any) -> None:
    record.setfield(np.zeros((), (np.void, record.nbytes)), (np.void, record.nbytes))


def copy_record(goal: Any, source: Any, spared: int) -> None:
    """Between two of one type. A long one's last `spared` bytes are left out."""
    whole = np.dtype((np.void, goal.nbytes - int(spared) * (goal.nbytes > SHORT_RECORD)))
    goal.setfield(source.getfield(whole), whole)


def digest(memory: Any, size: int) -> int:
    """A hash of the first bytes, a multiple of 64. It is for one process: compiled code has another."""
    return int.from_bytes(hashlib.blake2b(memory[:size].tobytes(), digest_size=7).digest())


def _table_of(kind: Any) -> Any:
    return types.Array(kind if isinstance(kind, types.Record) else kind.dtype, 1, "C")


def make_table(context: Any, builder: Any, kind: Any, start: Any, shape: list[Any]) -> Any:
    table = context.make_array(kind)(context, builder)
    size = I64(context.get_abi_sizeof(context.get_data_type(kind.dtype)))
    strides = [size] if len(shape) == 1 else [builder.mul(size, shape[1]), size]
    start = builder.bitcast(start, table.data.type)
    context.populate_array(table, data=start, shape=shape, strides=strides, itemsize=size, meminfo=None)
    return table._getvalue()


def _whole(builder: Any, operation: Any, values: Any, place: int) -> Any:
    return convert(builder, values[place], operation.args[place], types.int64)


def _bytes(context: Any, builder: Any, kind: Any, value: Any, past: Any) -> Any:
    """Where a table starts, once the bytes wanted of it are checked, if checks are on."""
    table = context.make_array(kind)(context, builder, value)
    if context.enable_boundscheck:
        cgutils.do_boundscheck(
            context, builder, past, builder.add(builder.mul(table.nitems, table.itemsize), I64(1))
        )
    return builder.bitcast(table.data, I8.as_pointer())


@compiles(table_in, lambda memory, offset, kind, count: _table_of(kind))
def _table_in(context: Any, builder: Any, operation: Any, values: Any) -> Any:
    def size(table: Any, count: Any) -> Any:
        return builder.mul(count, I64(context.get_abi_sizeof(context.get_data_type(table.dtype))))

    memory, result, count = operation.args[0], operation.return_type, _whole(builder, operation, values, 3)
    offset = size(memory, _whole(builder, operation, values, 1))
    start = _bytes(context, builder, memory, values[0], builder.add(offset, size(result, count)))
    return make_table(context, builder, result, builder.gep(start, [offset]), [count])


@compiles(table_at, lambda address, kind, count: _table_of(kind))
def _table_at(context: Any, builder: Any, operation: Any, values: Any) -> Any:
    start = builder.inttoptr(values[0], I8.as_pointer())
    return make_table(context, builder, operation.return_type, start, [_whole(builder, operation, values, 2)])


@compiles(rows_at, lambda address, kind, rows, count: _table_of(kind).copy(ndim=2))
def _rows_at(context: Any, builder: Any, operation: Any, values: Any) -> Any:
    start, shape = (
        builder.inttoptr(values[0], I8.as_pointer()),
        [_whole(builder, operation, values, n) for n in (2, 3)],
    )
    return make_table(context, builder, operation.return_type, start, shape)


@compiles(address_of, lambda memory: types.int64)
def _address_of(context: Any, builder: Any, operation: Any, values: Any) -> Any:
    kind, value = operation.args[0], values[0]
    start = (
        value if isinstance(kind, types.Record) else context.make_array(kind)(context, builder, value).data
    )
    return builder.ptrtoint(start, I64)


@compiles(copy_bytes, lambda goal, source, size: types.none)
def _copy_bytes(context: Any, builder: Any, operation: Any, values: Any) -> Any:
    size = _whole(builder, operation, values, 2)
    goal, source = (_bytes(context, builder, operation.args[n], values[n], size) for n in range(2))
    cgutils.raw_memcpy(builder, goal, source, size, 1)
    return context.get_dummy_value()


@compiles(wipe_record, lambda record: types.none)
def _wipe_record(context: Any, builder: Any, operation: Any, values: Any) -> Any:
    cgutils.memset(builder, values[0], I64(operation.args[0].size), 0)
    return context.get_dummy_value()


@compiles(copy_record, lambda goal, source, spared: types.none if goal == source else None)
def _copy_record(context: Any, builder: Any, operation: Any, values: Any) -> Any:
    size = I64(operation.args[0].size)
    if operation.args[0].size > SHORT_RECORD:
        size = builder.sub(size, _whole(builder, operation, values, 2))
    cgutils.raw_memcpy(builder, values[0], values[1], size, 1)
    return context.get_dummy_value()


@compiles(digest, lambda memory, size: types.int64)
def _digest(context: Any, builder: Any, operation: Any, values: Any) -> Any:
    """Each lane hashes every sixteenth word. Two lanes then make a long number, and those are summed."""
    size, words = _whole(builder, operation, values, 1), ir.VectorType(I32, DIGEST_LANES)
    start = _bytes(context, builder, operation.args[0], values[0], size)
    hashes = cgutils.alloca_once_value(builder, words(list(range(DIGEST_LANES))))
    odd, turn = (spread(builder, I32(number), DIGEST_LANES) for number in (ODD, 13))
    with cgutils.for_range_slice(builder, I64(0), size, I64(4 * DIGEST_LANES)) as (offset, _):
        read = builder.load(builder.bitcast(builder.gep(start, [offset]), words.as_pointer()), align=1)
        mixed = builder.mul(builder.xor(builder.load(hashes), read), odd)
        builder.store(call(builder, "fshl", words, mixed, mixed, turn), hashes)
    pairs = ir.VectorType(I64, DIGEST_LANES // 2)
    weights = pairs([pow(ODD, 3 + lane, 2**63) for lane in range(pairs.count)])
    return call(
        builder, "vector.reduce.add", I64, builder.mul(builder.bitcast(builder.load(hashes), pairs), weights)
    )
