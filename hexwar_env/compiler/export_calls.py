"""What exported code asks of its host: memory, and turns for threads. Python never runs these."""

from typing import Any

from llvmlite import ir
from numba.core import cgutils, types

from hexwar_env.compiler.vectors import I64, compiles, converted


def allocate(size: int) -> int:
    """The address of so many zero bytes; 0 if there is no memory."""
    raise NotImplementedError


def release(address: int) -> None:
    raise NotImplementedError


def swap_if(address: int, expected: int, new: int) -> int:
    """In one atomic step: replace a long number if it is as expected, and return what it was."""
    raise NotImplementedError


def _external(name: str, result: Any) -> Any:
    def emit(context: Any, builder: Any, operation: Any, values: Any) -> Any:
        function = cgutils.get_or_insert_function(builder.module, ir.FunctionType(result, [I64]), name)
        returned = builder.call(function, converted(builder, values, operation.args, types.int64))
        return returned if result is I64 else context.get_dummy_value()

    return emit


compiles(allocate, lambda size: types.int64)(_external("hexwar_allocate", I64))
compiles(release, lambda address: types.none)(_external("hexwar_release", ir.VoidType()))


@compiles(swap_if, lambda address, expected, new: types.int64)
def _swap_if(context: Any, builder: Any, operation: Any, values: Any) -> Any:
    address, expected, new = converted(builder, values, operation.args, types.int64)
    swapped = builder.cmpxchg(builder.inttoptr(address, I64.as_pointer()), expected, new, "seq_cst")
    return builder.extract_value(swapped, 0)
