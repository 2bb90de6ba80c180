"""A kernel and all that it calls as one LLVM module, for no processor in particular."""

import re
from typing import Any

import numba
from llvmlite.binding import Linkage

from hexwar_env.compiler.clock import TIMESPEC_GET
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.linking import link_parts
from hexwar_env.compiler.matrices import TILE_ROWS_SYMBOL

ENTRY = "hexwar_engine"


def portable_module(function: Any, records: tuple[Any, ...]) -> str:
    """Its text, unoptimised. ENTRY takes where to put its result, where to put an error, and the records."""
    dispatcher: Any = kernel(function)
    kinds = tuple(map(numba.from_dtype, records))
    dispatcher.compile(kinds)
    compiled = dispatcher.overloads[kinds]
    module = link_parts(compiled.library)
    for symbol in (*module.functions, *module.global_variables):
        if symbol.name == compiled.fndesc.mangled_name:
            symbol.name, symbol.linkage = ENTRY, Linkage.external
        elif not symbol.is_declaration:
            symbol.linkage = Linkage.internal
    text = re.sub(r"^(target |source_filename).*\n", "", str(module), flags=re.MULTILINE)
    # Only Python could read the exceptions, and one of Numba's names a path on this machine.
    text = re.sub(r'^(@\.const\.pickledata.* x i8\]) c".*"', r"\1 zeroinitializer", text, flags=re.MULTILINE)
    return text.replace("@sqrt(", "@llvm.sqrt.f64(").replace(f"@{TIMESPEC_GET}(", "@hexwar_clock(")


def for_level(module: str, level: str, tile_rows: int) -> str:
    """With an entry of its own name, so that one library can hold the engine for several processors."""
    module = re.sub(
        rf"^(@{TILE_ROWS_SYMBOL}\S* = .* i64) \d+", rf"\1 {tile_rows}", module, flags=re.MULTILINE
    )
    return module.replace(f"i32 @{ENTRY}(", f"hidden i32 @{ENTRY}_{level}(")


def for_webassembly(optimised: str) -> str:
    """LLVM 22 fails there to turn over 16 flags into bits, unless they are bytes. So take 16 at a time."""

    def in_parts(found: re.Match[str]) -> str:
        result, count, flags = found[1], int(found[2]), found[3]
        lines, so_far = [], "0"
        for first in range(0, count, 16):
            name, picks = f"%part.{result[1:]}.{first}", ", ".join(f"i32 {first + n}" for n in range(16))
            lines += [
                f"{name} = shufflevector <{count} x i1> {flags}, <{count} x i1> poison, <16 x i32> <{picks}>",
                f"{name}.bits = bitcast <16 x i1> {name} to i16",
                f"{name}.wide = zext i16 {name}.bits to i{count}",
                f"{name}.high = shl i{count} {name}.wide, {first}",
                f"{name}.all = or i{count} {so_far}, {name}.high",
            ]
            so_far = f"{name}.all"
        return "\n  ".join([*lines, f"{result} = or i{count} {so_far}, 0"])

    return re.sub(r"(%[\w.]+) = bitcast <(32|64) x i1> (%[\w.]+) to i\d+", in_parts, optimised)
