"""Kernels of which each ruleset may have its own version.

A rule's first argument is the game. Every ruleset's state has a type of its own, so the version is picked
while the caller is compiled, and a call costs what any kernel's does.
"""

import inspect
from collections.abc import Callable, Mapping
from functools import partial, update_wrapper
from numbers import Integral
from typing import Annotated, Any, TypeVar, cast

import numba
import numpy as np
from numba.core import cgutils, types
from numba.core.registry import cpu_target
from numba.core.typing.templates import infer_global

from hexwar_env.compiler.faults import fault_in
from hexwar_env.compiler.hints import offer_to_vectoriser
from hexwar_env.compiler.kernels import Function, kernel, widened
from hexwar_env.compiler.records import Byte, Record, Table, extended
from hexwar_env.compiler.vectors import I64, Lanes, call, compiles, convert, item_of, llvm_type, shaped

State = TypeVar("State", bound=Record)
NOT_WHOLE = "must return a whole number, whichever way it ends; divide with `//`, or round with `int`"

_VERSIONS: dict[Any, Mapping["Rule", Any]] = {}  # by the type of a state: NumPy's, and Numba's


class Rule:
    """Calls the game's own version, or else the `standard` one.

    If the rule gives a number, other versions are asked about one lane at a time, so they are free to branch.
    What they answer is kept within `bounds`.
    """

    __name__: str

    def __init__(self, standard: Callable[..., Any], bounds: tuple[int, int] | None = None) -> None:
        update_wrapper(self, standard)
        self.standard, self.bounds = kernel(standard), bounds
        self.parameters = list(inspect.signature(standard).parameters)
        compiles(self, self._result)(self._emit)

    def __call__(self, game: Any, *arguments: Any) -> Any:
        version = self._version(game.state.dtype)
        if version is self.standard or not self.bounds:
            return version(game, *arguments)
        values = (value for each in arguments for value in (each if isinstance(each, tuple) else [each]))
        if lanes := next((len(value) for value in values if isinstance(value, np.ndarray)), 0):
            return np.array(
                [self(game, *(_in_lane(each, lane) for each in arguments)) for lane in range(lanes)]
            )
        answer = version(game, *(_in_lane(each, 0) for each in arguments))
        if not isinstance(answer, Integral | np.bool_):
            raise fault_in(version, NOT_WHOLE)
        return min(max(int(answer), self.bounds[0]), self.bounds[1])

    def _version(self, state: Any) -> Any:
        return _VERSIONS[state].get(self, self.standard)

    def _callee(self, kinds: Any) -> tuple[Any, Any, bool]:
        """Numba's type of the version, the signature by which to call it, and whether to go lane by lane."""
        version = self._version(kinds[0][0])
        adapted = version is not self.standard and self.bounds is not None
        callee, kinds = numba.typeof(version), (kinds[0], *map(_of_one_lane, kinds[1:])) if adapted else kinds
        signature = callee.get_call_type(cpu_target.typing_context, kinds, {})
        if adapted and not isinstance(signature.return_type, types.Integer | types.Boolean):
            raise fault_in(version, NOT_WHOLE)
        return callee, signature, adapted

    def _result(self, *kinds: Any) -> Any:
        _, signature, adapted = self._callee(kinds)
        parts = (part for kind in kinds for part in (kind if isinstance(kind, types.BaseTuple) else [kind]))
        return shaped(types.int64, *parts) if adapted else signature.return_type

    def _emit(self, context: Any, builder: Any, operation: Any, values: Any) -> Any:
        callee, signature, adapted = self._callee(operation.args)
        cast_to = partial(context.cast, builder)

        def reader(value: Any, kind: Any, wanted: Any) -> Callable[[Any], Any]:
            """From a lane to the argument."""
            if kind == wanted:
                return lambda lane: value
            if isinstance(kind, types.BaseTuple):
                fields = [*map(reader, cgutils.unpack_tuple(builder, value), kind, wanted)]
                return lambda lane: context.make_tuple(builder, wanted, [read(lane) for read in fields])
            if isinstance(kind, Lanes):
                whole = Lanes(types.int64, kind.count)
                room = cgutils.alloca_once_value(builder, convert(builder, value, kind, whole))
                return lambda lane: cast_to(builder.load(_entry(builder, room, lane)), whole.item, wanted)
            return lambda lane: cast_to(value, kind, wanted)

        readers = [*map(reader, values, operation.args, signature.args)]

        def ask(lane: Any) -> Any:
            answer = context.get_function(callee, signature)(builder, [read(lane) for read in readers])
            if not adapted:
                return answer
            least, most = map(I64, self.bounds or ())
            answer = convert(builder, answer, signature.return_type, types.int64)
            return call(builder, "smin", I64, call(builder, "smax", I64, answer, least), most)

        result = operation.return_type
        return _for_each_lane(builder, result, ask) if adapted and isinstance(result, Lanes) else ask(None)


def _in_lane(value: Any, lane: int) -> Any:
    """As a number of Python's own. A named tuple's fields may be lanes too."""
    if isinstance(value, tuple):
        return type(value)(*(_in_lane(field, lane) for field in value))
    if isinstance(value, np.ndarray):
        return value[lane].item()
    return value.item() if isinstance(value, np.number | np.bool_) else value


def _of_one_lane(kind: Any) -> Any:
    if isinstance(kind, types.BaseNamedTuple):
        return types.BaseTuple.from_types(list(map(_of_one_lane, kind)), kind.instance_class)
    return widened(item_of(kind))


def _entry(builder: Any, room: Any, lane: Any) -> Any:
    first = builder.bitcast(room, room.allocated_type.element.as_pointer())
    return builder.gep(first, [lane], inbounds=True)


def _for_each_lane(builder: Any, kind: Lanes, ask: Callable[[Any], Any]) -> Any:
    """A plain loop from memory to memory, which LLVM can often turn back into vectors."""
    answers = cgutils.alloca_once(builder, llvm_type(kind))
    with cgutils.for_range(builder, I64(kind.count)) as loop:
        answer = builder.trunc(ask(loop.index), llvm_type(kind.item))
        builder.store(answer, _entry(builder, answers, loop.index))
        last = builder.block
    offer_to_vectoriser(last)
    return builder.load(answers)


def rule(standard: Function) -> Function:
    """A kernel that a ruleset may replace."""
    return cast(Function, Rule(standard))


def number_rule(least: int, most: int) -> Callable[[Function], Function]:
    """One that gives a whole number, or lanes of them. Its callers can cope with any in this range."""

    def bounded(standard: Function) -> Function:
        return cast(Function, Rule(standard, (least, most)))

    return bounded


def is_replaced(game: Any, which: Callable[..., Any]) -> bool:
    """A constant in compiled code: work that only a replacement needs costs the other rulesets nothing."""
    return which in _VERSIONS[game.state.dtype]


@compiles(is_replaced, lambda game, which: types.boolean)
def _is_replaced(context: Any, builder: Any, operation: Any, values: Any) -> Any:
    game, which = operation.args
    return context.get_constant(types.boolean, which.typing_key in _VERSIONS[game[0]])


def playing_by(versions: Mapping[Any, Any], state: type[State], name: str) -> type[State]:
    """A new type of state, laid out as the old one, whose games use these versions of the rules."""
    marked = extended(state, {f"rules of {name}": Annotated[Table[Byte], 0]})
    if marked.dtype in _VERSIONS:
        return playing_by(versions, state, f"another {name}")
    _VERSIONS[marked.dtype] = _VERSIONS[numba.from_dtype(marked.dtype)] = versions
    return marked


def open_to_kernels(holder: type) -> None:
    """Let kernels use a class's attributes as they would a module's."""
    infer_global(holder, types.Module(holder))
