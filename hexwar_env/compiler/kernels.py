"""How the engine is compiled. `NUMBA_DISABLE_JIT=1` runs the same functions as plain Python."""

import time
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core.registry import CPUDispatcher

from hexwar_env.compiler.linking import PartCompiler

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels allocate nothing, so they need no reference counts; nor do they divide by zero.
OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
INTERPRETED = bool(numba.config.DISABLE_JIT)
IMPORTED_AT = time.time()


class Kernel(CPUDispatcher):  # type: ignore[misc]
    """Machine code when a compiled function calls it; plain Python when Python does."""

    def __call__(self, *args: Any) -> Any:
        return self.py_func(*args)

    def get_call_template(self, args: Any, kws: Any) -> Any:
        # Widened numbers give one compilation, whichever fields and constants the callers pass.
        args = tuple(_widened(numba.types.unliteral(arg)) for arg in args)
        return super().get_call_template(args, kws)


def _widened(kind: Any) -> Any:
    if isinstance(kind, numba.types.Integer):
        return numba.int64
    return numba.float64 if isinstance(kind, numba.types.Float) else kind


def kernel(function: Function, inline: str = "never") -> Function:
    """Make a function part of the compiled engine."""
    vars(function)["is_kernel"] = True
    if INTERPRETED:
        return function
    options = {**OPTIONS, "nopython": True, "no_cpython_wrapper": True, "inline": inline}
    return cast(Function, Kernel(function, targetoptions=options, pipeline_class=PartCompiler))


def inlined_kernel(function: Function) -> Function:
    """For one that returns a table, or records in a tuple, which Numba cannot pass between functions."""
    return kernel(function, "always")
