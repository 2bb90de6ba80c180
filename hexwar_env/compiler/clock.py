"""The time, for compiled code that has a budget."""

import sys
import time
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types

from hexwar_env.compiler.vectors import I32, I64, compiles

# The one clock in standard C. Windows has it under the name of its 64-bit form.
TIMESPEC_GET = "_timespec64_get" if sys.platform == "win32" else "timespec_get"
TIME_UTC = 1


def nanoseconds() -> int:
    """Since some moment."""
    return time.time_ns()


@compiles(nanoseconds, lambda: types.int64)
def _nanoseconds(context: Any, builder: Any, operation: Any, values: Any) -> Any:
    moment = cgutils.alloca_once(builder, ir.LiteralStructType([I64, I32, I32]))
    kind = ir.FunctionType(I32, [moment.type, I32])
    builder.call(cgutils.get_or_insert_function(builder.module, kind, TIMESPEC_GET), [moment, I32(TIME_UTC)])
    seconds, rest = (builder.load(cgutils.gep_inbounds(builder, moment, 0, field)) for field in range(2))
    return builder.add(builder.mul(seconds, I64(10**9)), builder.zext(rest, I64))
