"""How the engine is compiled. `NUMBA_DISABLE_JIT=1` runs the same functions as plain Python."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.registry import CPUDispatcher

from hexwar_env.compiler.faults import in_short
from hexwar_env.compiler.linking import PartCompiler
from hexwar_env.errors import CompileError

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels allocate nothing, so they need no reference counts; nor do they divide by zero.
OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
INTERPRETED = bool(numba.config.DISABLE_JIT)
IMPORTED_AT = time.time()
PACKAGE = Path(__file__).parents[1]


class Kernel(CPUDispatcher):  # type: ignore[misc]
    """Machine code when a compiled function calls it; plain Python when Python does."""

    def __call__(self, *args: Any, **named: Any) -> Any:
        return self.py_func(*args, **named)

    def compile(self, sig: Any) -> Any:
        try:
            return super().compile(sig)
        except Exception as error:
            if isinstance(error, CompileError) or PACKAGE in Path(self.__code__.co_filename).parents:
                raise
            raise in_short(error, self.py_func) from None

    def get_call_template(self, args: Any, kws: Any) -> Any:
        # Widened numbers give one compilation, whichever fields and constants the callers pass.
        args = tuple(widened(numba.types.unliteral(arg)) for arg in args)
        template, pysig, args, kws = super().get_call_template(args, kws)
        # Numba would weigh other rulesets' compilations too, and warn where one's record extends another's.
        template.cases = [self.overloads[tuple(args)].signature]
        return template, pysig, args, kws


def widened(kind: Any) -> Any:
    if isinstance(kind, numba.types.Integer):
        return numba.int64
    return numba.float64 if isinstance(kind, numba.types.Float) else kind


def kernel(function: Function, inline: str = "never", **further: Any) -> Function:
    """Make a function part of the compiled engine."""
    vars(function)["is_kernel"] = True
    if INTERPRETED:
        return function
    options = {**OPTIONS, "nopython": True, "no_cpython_wrapper": True, "inline": inline, **further}
    return cast(Function, Kernel(function, targetoptions=options, pipeline_class=PartCompiler))


def inlined_kernel(function: Function) -> Function:
    """For one that returns a table, or records in a tuple, which Numba cannot pass between functions."""
    return kernel(function, "always")


def hot_kernel(function: Function) -> Function:
    """For a small one in an inner loop: LLVM copies it into each caller, since passing a game is costly."""
    return kernel(function, forceinline=True)


def checked_kernel(function: Function) -> Function:
    """For house rules: an index outside its table raises IndexError."""
    return kernel(function, boundscheck=True)
