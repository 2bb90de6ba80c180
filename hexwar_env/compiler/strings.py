"""What kernels that read and write text need: the bytes of a literal, and a way out of a wrong text."""

from typing import Any, NoReturn

import numpy as np
from numba.core import cgutils, types

from hexwar_env.compiler.memory import make_table
from hexwar_env.compiler.vectors import compiles

LETTERS = types.Array(types.uint8, 1, "C")


class KernelRefusedError(Exception):
    """A kernel gave up. It has written down why."""


def letters(text: str) -> Any:
    """The bytes of a constant in ASCII."""
    return np.frombuffer(text.encode("ascii"), np.uint8)


def give_up() -> NoReturn:
    """Unlike `raise`, this puts no file's path into the machine code."""
    raise KernelRefusedError


@compiles(letters, lambda text: LETTERS)
def _letters(context: Any, builder: Any, operation: Any, values: Any) -> Any:
    value = context.cast(builder, values[0], operation.args[0], types.unicode_type)
    text = cgutils.create_struct_proxy(types.unicode_type)(context, builder, value)
    return make_table(context, builder, LETTERS, text.data, [text.length])


@compiles(give_up, lambda: types.none)
def _give_up(context: Any, builder: Any, operation: Any, values: Any) -> Any:
    with builder.if_then(cgutils.true_bit):
        context.call_conv.return_user_exc(builder, KernelRefusedError)
    return context.get_dummy_value()
