"""The inner loop of a matrix product, with as many sums at once as the processor has registers for."""

from typing import Any, cast

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.codegen import get_host_cpu_features

from hexwar_env.compiler.lane_types import Floats
from hexwar_env.compiler.lanes import LANES
from hexwar_env.compiler.vectors import I64, call, compiles, convert, item_of, spread

_FEATURES = get_host_cpu_features() if numba.config.CPU_FEATURES is None else numba.config.CPU_FEATURES
# Both divide 24. Without AVX-512, LANES numbers take two of only sixteen registers.
TILE_ROWS = 8 if "+avx512f" in _FEATURES else 6


def multiply_tile(weights: Any, inputs: Any, places: Any, outputs: Any, stride: int, least: float) -> None:
    """LANES outputs, none below `least`, for each of the TILE_ROWS rows that start at `places` in `inputs`.

    `weights` has LANES biases, then LANES weights for each input. The rows of `outputs` are `stride` apart.
    """
    bias, factors = weights[:LANES], weights[LANES:].reshape(-1, LANES)
    for row in range(TILE_ROWS):
        sums = bias + inputs[places[row] :][: len(factors)] @ factors
        outputs[row * stride :][:LANES] = np.maximum(sums, least)


def total(lanes: Floats) -> float:
    """The sum of lanes of floats."""
    return cast(float, np.sum(cast(Any, lanes)))


@compiles(multiply_tile, lambda *kinds: types.none)
def _multiply_tile(context: Any, builder: Any, operation: Any, values: Any) -> Any:
    weights, inputs, places, outputs = (
        context.make_array(kind)(context, builder, value)
        for kind, value in zip(operation.args[:4], values, strict=False)
    )
    stride = convert(builder, values[4], operation.args[4], types.int64)
    least = spread(builder, convert(builder, values[5], operation.args[5], types.float32), LANES)
    vector = ir.VectorType(ir.FloatType(), LANES)

    def lanes_at(table: Any, offset: Any) -> Any:
        return builder.bitcast(builder.gep(table.data, [offset]), vector.as_pointer())

    offsets = [builder.load(builder.gep(places.data, [I64(row)])) for row in range(TILE_ROWS)]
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
    return context.get_dummy_value()


@compiles(total, item_of)
def _total(context: Any, builder: Any, operation: Any, values: Any) -> Any:
    item = values[0].type.element
    return call(builder, "vector.reduce.fadd", item, item(0), values[0], fastmath=("reassoc", "nsz"))
