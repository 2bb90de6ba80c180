"""A plugin that tells mypy two things about `hexwar_env.compiler.lane_types`.

A function that takes lanes returns single numbers when it is given single numbers. And a comparison of lanes
is no condition: mypy's own `truthy-bool` rejects every other branch on lanes, but skips comparisons.
"""

import ast
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import cast

from mypy.errorcodes import TRUTHY_BOOL
from mypy.nodes import TypeInfo
from mypy.plugin import FunctionContext, MethodContext, Plugin
from mypy.types import FunctionLike, Instance, TupleType, Type, get_proper_type

MODULE = "hexwar_env.compiler.lane_types"
SINGLE = {"Ints": "builtins.int", "Floats": "builtins.float", "Flags": "builtins.bool"}
COMPARISONS = ("__lt__", "__le__", "__gt__", "__ge__", "__eq__", "__ne__")


def is_lanes(kind: Type) -> bool:
    kind = get_proper_type(kind)
    if isinstance(kind, TupleType):
        return any(map(is_lanes, kind.items))
    return isinstance(kind, Instance) and kind.type.module_name == MODULE


def single(call: FunctionContext, kind: Type) -> Type:
    kind = get_proper_type(kind)
    if isinstance(kind, TupleType):
        named = kind.partial_fallback  # a generic NamedTuple has its arguments there
        named = named.copy_modified(args=[single(call, item) for item in named.args])
        return kind.copy_modified(fallback=named, items=[single(call, item) for item in kind.items])
    if isinstance(kind, Instance) and is_lanes(kind) and kind.type.name in SINGLE:
        return call.api.named_generic_type(SINGLE[kind.type.name], [])
    return kind


def result(call: FunctionContext) -> Type:
    given_lanes = any(is_lanes(kind) for kinds in call.arg_types for kind in kinds)
    return call.default_return_type if given_lanes else single(call, call.default_return_type)


def conditions_in(node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.If(test=test) | ast.While(test=test) | ast.IfExp(test=test) | ast.UnaryOp(ast.Not(), test):
            return [test]
        case ast.BoolOp(values=operands):
            return operands
        case ast.Compare(ops=[_, _, *_]):  # a < b < c has an `and` in it
            return [node]
    return []


def comparison(plugin: Plugin, call: MethodContext) -> Type:
    if not (is_lanes(call.type) or is_lanes(call.arg_types[0][0])):
        return call.default_return_type
    tests = (
        test for node in ast.walk(ast.parse(Path(call.api.path).read_bytes())) for test in conditions_in(node)
    )
    place = call.context.line, call.context.column
    if any(isinstance(test, ast.Compare) and (test.lineno, test.col_offset) == place for test in tests):
        call.api.fail("Cannot branch on lanes: choose with `either`", call.context, code=TRUTHY_BOOL)
    flags = plugin.lookup_fully_qualified(f"{MODULE}.Flags")
    assert flags is not None
    return Instance(cast(TypeInfo, flags.node), [])


class LanesPlugin(Plugin):
    def get_method_hook(self, fullname: str) -> Callable[[MethodContext], Type] | None:
        owner, _, method = fullname.rpartition(".")
        of_numbers = owner.startswith(MODULE) or owner in SINGLE.values()
        return partial(comparison, self) if of_numbers and method in COMPARISONS else None

    def get_function_hook(self, fullname: str) -> Callable[[FunctionContext], Type] | None:
        symbol = self.lookup_fully_qualified(fullname) if fullname.startswith("hexwar_env.") else None
        signature = get_proper_type(symbol.type) if symbol else None
        if isinstance(signature, FunctionLike) and any(map(is_lanes, signature.items[0].arg_types)):
            return result
        return None


def plugin(version: str) -> type[Plugin]:
    return LanesPlugin
