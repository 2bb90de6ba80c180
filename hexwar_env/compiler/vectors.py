"""Gives Numba a type for the processor's vectors, with NumPy's operators. Kernels use it by `compiler.lanes`.

LLVM splits a vector to fit the registers that the machine has, so nothing here is for one processor.
"""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.datamodel import models, register_default
from numba.core.imputils import lower_builtin, lower_cast
from numba.core.typing.templates import AbstractTemplate, infer_global, signature

Function = TypeVar("Function", bound=Callable[..., Any])
VECTOR_BYTES = 64
I8, I32, I64 = map(ir.IntType, (8, 32, 64))


class Lanes(types.Type):  # type: ignore[misc]
    """So many numbers or flags. Whole numbers are as wide as fills a vector, and wrap."""

    def __init__(self, item: Any, count: int) -> None:
        whole = isinstance(item, types.Integer)
        self.item, self.count = (
            types.Integer.from_bitwidth(8 * VECTOR_BYTES // count) if whole else item,
            count,
        )
        super().__init__(f"Lanes({self.item}, {count})")

    def unify(self, context: Any, other: Any) -> Any:
        return common(self, other)


class Span(types.Type):  # type: ignore[misc]
    """An index for so many entries from a first."""

    def __init__(self, count: int) -> None:
        self.count = count
        super().__init__(f"Span({count})")


def llvm_type(kind: Any) -> Any:
    if isinstance(kind, Lanes):
        return ir.VectorType(llvm_type(kind.item), kind.count)
    if isinstance(kind, types.Float):
        return ir.FloatType() if kind.bitwidth == 32 else ir.DoubleType()
    return ir.IntType(getattr(kind, "bitwidth", 1))


register_default(Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, llvm_type(kind)))
register_default(Span)(lambda manager, kind: models.PrimitiveModel(manager, kind, I64))


def item_of(kind: Any) -> Any:
    return kind.item if isinstance(kind, Lanes) else types.unliteral(kind)


def shaped(item: Any, *kinds: Any) -> Any:
    """Lanes of `item` if any of the kinds is lanes, and otherwise one."""
    return next((Lanes(item, kind.count) for kind in kinds if isinstance(kind, Lanes)), item)


def common(*kinds: Any) -> Any:
    """Floats widen as single numbers do, so a kernel rounds alike whichever it is given."""
    items = {item_of(kind) for kind in kinds} - {types.boolean}
    if not all(isinstance(item, types.Integer | types.Float) for item in items):
        return None
    if any(isinstance(item, types.Float) for item in items):
        return shaped(types.float32 if items == {types.float32} else types.float64, *kinds)
    return shaped(types.int64 if items else types.boolean, *kinds)


def shuffle(builder: Any, first: Any, second: Any, picks: Any) -> Any:
    picks = list(picks)
    return builder.shuffle_vector(first, second, ir.VectorType(I32, len(picks))(picks))


def spread(builder: Any, value: Any, count: int) -> Any:
    one = builder.insert_element(ir.VectorType(value.type, count)(ir.Undefined), value, I32(0))
    return shuffle(builder, one, one, [0] * count)


def convert(builder: Any, value: Any, source: Any, goal: Any) -> Any:
    old, new = item_of(source), item_of(goal)
    into = ir.VectorType(llvm_type(new), value.type.count) if hasattr(value.type, "count") else llvm_type(new)
    wider, signed = getattr(new, "bitwidth", 1) > getattr(old, "bitwidth", 1), getattr(old, "signed", False)
    if isinstance(old, types.Float):
        value = (builder.fpext if wider else builder.fptrunc)(value, into)
    elif isinstance(new, types.Float):
        value = (builder.sitofp if signed else builder.uitofp)(value, into)
    else:
        value = (builder.trunc if not wider else builder.sext if signed else builder.zext)(value, into)
    return value if value.type == llvm_type(goal) else spread(builder, value, goal.count)


def call(builder: Any, name: str, result: Any, *values: Any, **flags: Any) -> Any:
    """One of LLVM's intrinsics, which completes its name from the types."""
    kind = ir.FunctionType(result, [value.type for value in values])
    unique = f"llvm.{name}.{''.join(filter(str.isalnum, str(kind)))}"
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, unique), values, **flags)


def compiles(
    function: Any, typer: Callable[..., Any], *patterns: tuple[Any, ...]
) -> Callable[[Function], Function]:
    """Decorates `emit(context, builder, signature, values)`. `typer` gives the result's type, or None."""

    class Template(AbstractTemplate):  # type: ignore[misc]
        key = function

        def generic(self, kinds: Any, _: Any) -> Any:
            result = typer(*kinds)
            return None if result is None else signature(result, *kinds)

    def register(emit: Function) -> Function:
        infer_global(function, types.Function(Template))
        for pattern in patterns or [(types.VarArg(types.Any),)]:
            lower_builtin(function, *pattern)(emit)
        return emit

    return register


def converted(builder: Any, values: Any, kinds: Any, goal: Any) -> list[Any]:
    return [convert(builder, value, kind, goal) for value, kind in zip(values, kinds, strict=True)]


def compare(builder: Any, symbol: str, kind: Any, first: Any, second: Any) -> Any:
    floats = isinstance(item_of(kind), types.Float)
    return (builder.fcmp_ordered if floats else builder.icmp_signed)(symbol, first, second)


@lower_cast(types.Number, Lanes)  # type: ignore[untyped-decorator]
@lower_cast(types.Boolean, Lanes)  # type: ignore[untyped-decorator]
@lower_cast(Lanes, Lanes)  # type: ignore[untyped-decorator]
def _cast(context: Any, builder: Any, source: Any, goal: Any, value: Any) -> Any:
    return convert(builder, value, source, goal)


def _operands(*kinds: Any, counting: bool = True) -> Any:
    """Arithmetic counts flags as 0 and 1."""
    kind = common(*kinds)
    if not isinstance(kind, Lanes):
        return None
    return Lanes(types.int64, kind.count) if counting and kind.item == types.boolean else kind


def _flags(*kinds: Any) -> Any:
    return None if _operands(*kinds) is None else shaped(types.boolean, *kinds)


def _arithmetic(name: str, context: Any, builder: Any, call: Any, values: Any) -> Any:
    prefix = "f" if isinstance(call.return_type.item, types.Float) else ""
    return getattr(builder, prefix + name)(*converted(builder, values, call.args, call.return_type))


def _comparison(symbol: str, context: Any, builder: Any, call: Any, values: Any) -> Any:
    kind = _operands(*call.args)
    return compare(builder, symbol, kind, *converted(builder, values, call.args, kind))


_PAIRS = (Lanes, Lanes), (Lanes, types.Any), (types.Any, Lanes)
_INSTRUCTIONS = {
    "add": "add",
    "sub": "sub",
    "mul": "mul",
    "truediv": "div",
    "lshift": "shl",
    "rshift": "ashr",
}
for _name, _instruction in (_INSTRUCTIONS | {"and": "and_", "or": "or_", "xor": "xor"}).items():
    for _operator in getattr(operator, f"__{_name}__"), getattr(operator, f"__i{_name}__"):
        _typer = partial(_operands, counting=_name in _INSTRUCTIONS)
        compiles(_operator, _typer, *_PAIRS)(partial(_arithmetic, _instruction))
for _name, _symbol in {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "==", "ne": "!="}.items():
    compiles(getattr(operator, _name), _flags, *_PAIRS)(partial(_comparison, _symbol))


@compiles(operator.floordiv, _operands, *_PAIRS)
def _floor_division(context: Any, builder: Any, operation: Any, values: Any) -> Any:
    """No processor divides whole numbers in vectors. This is exact for those up to 2**24."""
    exact = Lanes(types.float32, operation.return_type.count)
    quotient = builder.fdiv(*converted(builder, values, operation.args, exact))
    return builder.fptosi(call(builder, "floor", quotient.type, quotient), llvm_type(operation.return_type))


@compiles(operator.neg, _operands, (Lanes,))
def _negative(context: Any, builder: Any, operation: Any, values: Any) -> Any:
    return builder.sub(values[0].type(None), values[0])


@compiles(abs, _operands, (Lanes,))
def _absolute(context: Any, builder: Any, operation: Any, values: Any) -> Any:
    return call(builder, "abs", values[0].type, values[0], cgutils.false_bit)


def address(context: Any, builder: Any, kind: Any, table: Any, index_kind: Any, index: Any) -> Any:
    """Where a table starts, once the lanes of the index are checked, if checks are on."""
    array = context.make_array(kind)(context, builder, table)
    if context.enable_boundscheck:
        if isinstance(index_kind, Span):
            places = [index, builder.add(index, I64(index_kind.count - 1))]
        else:
            places = [
                builder.sext(call(builder, f"vector.reduce.{end}", I32, index), I64)
                for end in ("smin", "smax")
            ]
        for place in places:
            cgutils.do_boundscheck(context, builder, place, builder.extract_value(array.shape, 0))
    return array.data


def pointer_to(builder: Any, start: Any, offset: Any, kind: Any) -> Any:
    """`offset` is in bytes."""
    return builder.bitcast(builder.gep(builder.bitcast(start, I8.as_pointer()), [offset]), kind.as_pointer())


def fetch(builder: Any, start: Any, stride: int, offset: int, item: Any, index_kind: Any, index: Any) -> Any:
    """A vector of the `item` that lies `offset` bytes into each of the entries named."""
    count, size = index_kind.count, item.bitwidth // 8
    if isinstance(index_kind, Span):
        run = ir.VectorType(llvm_type(item), count * stride // size)
        loaded = builder.load(pointer_to(builder, start, builder.mul(index, I64(stride)), run), align=1)
        return shuffle(builder, loaded, loaded, range(offset // size, run.count, stride // size))
    gathered = ir.VectorType(llvm_type(item), count)
    first = pointer_to(builder, start, I64(offset), I8)
    places = builder.gep(first, [builder.mul(index, spread(builder, I32(stride), count))], source_etype=I8)
    places.type = ir.VectorType(first.type, count)
    everywhere = spread(builder, cgutils.true_bit, count)
    return call(builder, "masked.gather", gathered, places, everywhere, gathered(ir.Undefined))


def _entries(table: Any, index: Any, *_: Any) -> Any:
    if isinstance(table, types.Array) and table.ndim == 1 and isinstance(index, Span | Lanes):
        return Lanes(table.dtype, index.count)
    return None


@compiles(operator.getitem, _entries, (types.Array, Span), (types.Array, Lanes))
def _load(context: Any, builder: Any, operation: Any, values: Any) -> Any:
    (table, index), item = operation.args, operation.args[0].dtype
    start = address(context, builder, table, values[0], index, values[1])
    if (
        isinstance(index, Lanes) and item.bitwidth < 32
    ):  # only words are gathered, so it needs 3 bytes to spare
        words = fetch(builder, start, item.bitwidth // 8, 0, types.int32, index, values[1])
        loaded = builder.trunc(words, ir.VectorType(llvm_type(item), index.count))
    else:
        loaded = fetch(builder, start, item.bitwidth // 8, 0, item, index, values[1])
    return convert(builder, loaded, item, operation.return_type)


@compiles(operator.setitem, lambda *kinds: _entries(*kinds) and types.none, (types.Array, Span, types.Any))
def _store(context: Any, builder: Any, operation: Any, values: Any) -> Any:
    (table, index, given), item = operation.args, operation.args[0].dtype
    start = address(context, builder, table, values[0], index, values[1])
    stored = convert(builder, values[2], given, Lanes(item, index.count))
    stored = builder.trunc(stored, ir.VectorType(llvm_type(item), index.count))
    builder.store(stored, builder.bitcast(builder.gep(start, [values[1]]), stored.type.as_pointer()), align=1)
    return context.get_dummy_value()
