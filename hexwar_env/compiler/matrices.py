"""The inner loop of a matrix product, with as many sums at once as the processor has registers for."""

from typing import Any, cast

import numba
import numpy as np
from numba.core import cgutils, types
from numba.core.codegen import get_host_cpu_features

from hexwar_env.compiler.lane_types import Floats
from hexwar_env.compiler.lanes import LANES
from hexwar_env.compiler.vectors import I64, call, compiles, convert, item_of, spread

_FEATURES = get_host_cpu_features() if numba.config.CPU_FEATURES is None else numba.config.CPU_FEATURES
MOST_ROWS = 8
TILE_ROWS = MOST_ROWS if "+avx512f" in _FEATURES else 6  # without it, LANES numbers take two of 16 registers
TILE_ROWS_SYMBOL = "hexwar_tile_rows"


def tile_rows() -> int:
    """The most that pay on this processor. An export sets TILE_ROWS_SYMBOL for each of its own."""
    return TILE_ROWS


def multiply_tile(weights: Any, inputs: Any, places: Any, outputs: Any, stride: int, least: float) -> None:
    """LANES outputs, none below `least`, for each of up to MOST_ROWS rows that start at `places` in `inputs`.

    `weights` has LANES biases, then LANES weights for each input. The rows of `outputs` are `stride` apart.
    """
    bias, factors = weights[:LANES], weights[LANES:].reshape(-1, LANES)
    for row, place in enumerate(places):
        outputs[row * stride :][:LANES] = np.maximum(bias + inputs[place:][: len(factors)] @ factors, least)


def total(lanes: Floats) -> float:
    """The sum of lanes of floats."""
    return cast(float, np.sum(cast(Any, lanes)))


@compiles(tile_rows, lambda: types.int64)
def _tile_rows(context: Any, builder: Any, operation: Any, values: Any) -> Any:
    return builder.load(cgutils.global_constant(builder, TILE_ROWS_SYMBOL, I64(TILE_ROWS)))


def _multiply_rows(builder: Any, count: int, tables: list[Any], stride: Any, least: Any) -> None:
    (weights, inputs, places, outputs), vector = tables, least.type

    def lanes_at(table: Any, offset: Any) -> Any:
        return builder.bitcast(builder.gep(table.data, [offset]), vector.as_pointer())

    offsets = [builder.load(builder.gep(places.data, [I64(row)])) for row in range(count)]
    rows = [builder.gep(inputs.data, [offset]) for offset in offsets]
    bias = builder.load(lanes_at(weights, I64(0)), align=4)
    sums = [cgutils.alloca_once_value(builder, bias) for _ in rows]
    with cgutils.for_range(builder, builder.sub(builder.udiv(weights.nitems, I64(LANES)), I64(1))) as loop:
        place = builder.mul(builder.add(loop.index, I64(1)), I64(LANES))
        factors = builder.load(lanes_at(weights, place), align=4)
        for row, so_far in zip(rows, sums, strict=True):
            number = spread(builder, builder.load(builder.gep(row, [loop.index])), LANES)
            builder.store(call(builder, "fmuladd", vector, number, factors, builder.load(so_far)), so_far)
    for row, result in enumerate(map(builder.load, sums)):
        result = builder.select(builder.fcmp_ordered(">", least, result), least, result)
        builder.store(result, lanes_at(outputs, builder.mul(stride, I64(row))), align=4)


@compiles(multiply_tile, lambda *kinds: types.none)
def _multiply_tile(context: Any, builder: Any, operation: Any, values: Any) -> Any:
    """A loop for each number of rows. All add in one order, so a row's result never depends on the others."""
    pairs = zip(operation.args[:4], values, strict=False)
    tables = [context.make_array(kind)(context, builder, value) for kind, value in pairs]
    stride = convert(builder, values[4], operation.args[4], types.int64)
    least = spread(builder, convert(builder, values[5], operation.args[5], types.float32), LANES)
    for count in range(1, MOST_ROWS + 1):
        with builder.if_then(builder.icmp_signed("==", tables[2].nitems, I64(count))):
            _multiply_rows(builder, count, tables, stride, least)
    return context.get_dummy_value()


@compiles(total, item_of)
def _total(context: Any, builder: Any, operation: Any, values: Any) -> Any:
    item = values[0].type.element
    return call(builder, "vector.reduce.fadd", item, item(0), values[0], fastmath=("reassoc", "nsz"))
