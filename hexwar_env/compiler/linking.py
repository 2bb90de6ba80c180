"""Optimises the engine as one program.

Left to itself, Numba optimises each function and makes machine code of it, then does both again inside
every caller. Linking first and optimising once compiles sooner, and lets LLVM pass a battle in registers.
This leans on Numba's internals, which is why pyproject.toml admits one minor release of it at a time.
"""

import gc
import hashlib
from types import SimpleNamespace
from typing import Any

from llvmlite.binding import Linkage
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler, DefaultPassBuilder
from numba.core.funcdesc import default_mangler
from numba.core.typed_passes import NativeLowering, NoPythonSupportedFeatureValidation

from hexwar_env.compiler.hints import HAS_LANE_LOOP, LoweringWithHints
from hexwar_env.compiler.indexing import UnsignedIndices

# Numba makes millions of objects that last. At the usual rate, collecting is an eighth of a compilation.
OBJECTS_BETWEEN_COLLECTIONS = 50_000


def link_parts(library: Any) -> Any:
    """Its module, with all the code that it calls."""
    module = library._final_module
    own = {function.name for function in module.functions if not function.is_declaration}
    linked = list(dict.fromkeys(library._linking_libraries))
    for other in linked:
        if type(other) is _Part:
            linked += [
                further for further in dict.fromkeys(other._linking_libraries) if further not in linked
            ]
        module.link_in(other._get_module_for_linking(), preserve=True)
    for function in module.functions:
        if not function.is_declaration and function.name not in own:
            function.linkage = Linkage.internal
    return module


def _link_and_optimise(library: Any) -> None:
    module = link_parts(library)
    has_lane_loop = any(symbol.name == HAS_LANE_LOOP for symbol in module.global_variables)
    passes, builder = library._codegen._module_pass_manager(loop_vectorize=has_lane_loop, slp_vectorize=True)
    passes.run(module, builder)


def _short_name(name: str, kinds: Any, *, abi_tags: Any = (), uid: Any = None) -> str:
    """Numba would spell out every field of every record, which makes a name of 20 KB."""
    spelled = hashlib.blake2b(" ".join(map(str, kinds)).encode(), digest_size=8).hexdigest()
    return str(default_mangler(f"{name}.{spelled}", (), abi_tags=abi_tags, uid=uid))


class _Part(JITCodeLibrary):  # type: ignore[misc]
    """One kernel's code, waiting to be linked."""

    codegen = SimpleNamespace(set_env=lambda name, environment: None)

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0


class _Program(JITCodeLibrary):  # type: ignore[misc]
    """The entry function, and everything that it calls."""

    def finalize(self) -> None:
        _link_and_optimise(self)
        self._final_module.verify()
        self._finalize_final_module()


class PartCompiler(Compiler):  # type: ignore[misc]
    library: Any = _Part

    def define_pipelines(self) -> list[Any]:
        pipeline = DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.add_pass_after(UnsignedIndices, NoPythonSupportedFeatureValidation)
        pipeline.passes = [
            (LoweringWithHints if step is NativeLowering else step, name) for step, name in pipeline.passes
        ]
        pipeline.finalize()
        return [pipeline]

    def compile_extra(self, function: Any) -> Any:
        self.state.targetctx = self.state.targetctx.subtarget(mangler=_short_name)
        self.state.library = self.library(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        usual = gc.get_threshold()
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
        try:
            return super().compile_extra(function)
        finally:
            gc.set_threshold(*usual)


class ProgramCompiler(PartCompiler):
    library = _Program
