"""Tells LLVM what is true of all our kernels, and Numba does not know.

Fields with different names never share memory, nor do tables of different types: otherwise everything must be
read again after every write. And loops are short.
"""

from typing import Any

from llvmlite import ir as llvm
from numba.core import ir, types
from numba.core.analysis import compute_cfg_from_blocks
from numba.core.compiler_machinery import register_pass
from numba.core.lowering import Lower
from numba.core.typed_passes import NativeLowering

# Unrolling one of unknown length would only make more code, and what gains by vectors is written in lanes.
SHORT_LOOP = ["llvm.loop.unroll.runtime.disable"], ["llvm.loop.vectorize.enable", llvm.IntType(1)(0)]
HAS_LANE_LOOP = "hexwar.has_lane_loop"  # a symbol


def _loop(module: Any, name: str, *hints: list[Any]) -> Any:
    loop = module.add_metadata([name])
    loop.operands = loop, *map(module.add_metadata, hints)
    return loop


def offer_to_vectoriser(last_block: Any) -> None:
    """The loop that this block ends. It is not forced, since LLVM would print a warning where it fails."""
    module = last_block.module
    hints = _loop(module, f"{last_block.function.name} {last_block.name}", ["llvm.loop.unroll.disable"])
    last_block.terminator.set_metadata("llvm.loop", hints)
    if HAS_LANE_LOOP not in module.globals:
        symbol = llvm.GlobalVariable(module, llvm.IntType(8), HAS_LANE_LOOP)
        symbol.linkage, symbol.initializer = "weak_odr", llvm.IntType(8)(0)


def _on_the_stack(pointer: Any) -> bool:
    while isinstance(pointer, llvm.GEPInstr | llvm.CastInstr):
        pointer = pointer.operands[0]
    return isinstance(pointer, llvm.AllocaInstr)


class _Lower(Lower):  # type: ignore[misc]
    def pre_lower(self) -> None:
        super().pre_lower()
        set.add(self.function.attributes, '"no-builtins"')  # or a few stores become a call of `memset`
        loops = compute_cfg_from_blocks(self.blocks).loops()
        self._loop_starts = {start: _loop(self.module, str(start), *SHORT_LOOP) for start in loops}

    def lower_inst(self, statement: Any) -> None:
        block = self.builder.block
        before = len(block.instructions)
        super().lower_inst(statement)
        if isinstance(statement, ir.Jump) and statement.target in self._loop_starts:
            block.instructions[-1].set_metadata("llvm.loop", self._loop_starts[statement.target])
        if name := self._memory_of(statement):
            kind = self.module.add_metadata([name, self.module.add_metadata(["hexwar"]), llvm.IntType(64)(0)])
            tag = self.module.add_metadata([kind, kind, llvm.IntType(64)(0)])
            for step in block.instructions[before:]:
                if isinstance(step, llvm.LoadInstr | llvm.StoreInstr) and not _on_the_stack(
                    step.operands[-1]
                ):
                    step.set_metadata("tbaa", tag)

    def _memory_of(self, statement: Any) -> str | None:
        """The name of the memory that the statement reads or writes a number in, if it does."""
        node = statement.value if isinstance(statement, ir.Assign) else statement
        if isinstance(node, ir.SetAttr | ir.SetItem | ir.StaticSetItem):
            owner = self.typeof(node.target.name)
        elif getattr(node, "op", None) in ("getattr", "getitem", "static_getitem"):
            owner = self.typeof(node.value.name)
        else:
            return None
        if isinstance(owner, types.Array):
            return f"table of {owner.dtype}" if isinstance(owner.dtype, types.Number) else None
        if isinstance(owner, types.Record):
            field = (
                node.attr
                if isinstance(node, ir.SetAttr) or getattr(node, "op", "") == "getattr"
                else node.index
            )
            # The columns of a `Row` are its table of `values` too.
            return f"table of {owner.typeof(field)}" if "values" in owner.fields else str(field)
        return None


@register_pass(mutates_CFG=True, analysis_only=False)
class LoweringWithHints(NativeLowering):  # type: ignore[misc]
    _name = "hexwar_lowering_with_hints"
    lowering_class = _Lower
