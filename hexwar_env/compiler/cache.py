"""Compiles a ruleset's loop once, and keeps it on disk under a hash of everything it was made from."""

import contextlib
import hashlib
import os
import pickle
import sys
import time
import types
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, cast

import numba
import numpy as np
from numba.core.caching import (
    CompileResultCacheImpl,
    FunctionCache,
    IndexDataCacheFile,
    UserProvidedCacheLocator,
)
from platformdirs import user_cache_dir

from hexwar_env.compiler.kernels import IMPORTED_AT, INTERPRETED, OPTIONS, PACKAGE
from hexwar_env.compiler.linking import ProgramCompiler
from hexwar_env.compiler.origins import Named, Origins, origins_of

SHARED_FOLDERS = ("compiler", "core", "board", "engine")
PLAIN_PYTHON = ("recruiting", "guide", "primer", "drafting", "omissions")  # files with no kernel
# By program: its further folders, and how the names of files that it never calls into begin.
PROGRAMS = {
    "engine": ((), (*PLAIN_PYTHON, "export", "position")),
    "positions": (("text",), (*PLAIN_PYTHON, "export")),
    "observations": (("observing",), (*PLAIN_PYTHON, "export", "position")),
    "export": (("text", "embedded"), PLAIN_PYTHON),
}
LONGEST_WAIT = 300  # seconds; a process that was suspended while it compiled must not hold up the rest


def cache_folder() -> Path:
    return Path(os.environ.get("HEXWAR_CACHE") or user_cache_dir("hexwar")).expanduser()


def _sources(origins: Origins, program: str) -> list[Path]:
    further, unused = PROGRAMS[program]
    folders = dict.fromkeys([*SHARED_FOLDERS, *origins.folders, *further])
    paths = [path for folder in folders for path in sorted((PACKAGE / folder).rglob("*.py"))]
    return [path for path in paths if not path.name.startswith(unused)] + origins.files


def fingerprint(ruleset: Named | str, program: str = "engine") -> str:
    """Numba watches only the file that defines a function; this watches every file it can call into."""
    digest = hashlib.sha256(f"{numba.__version__} {np.__version__} {numba.config.BOUNDSCHECK}".encode())
    origins = origins_of(ruleset)
    digest.update(origins.constants)
    for source in _sources(origins, program):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


class _CheckedFile(IndexDataCacheFile):  # type: ignore[misc]
    """Machine code with a flipped bit would still load and run."""

    def _save_data(self, name: str, data: Any) -> None:
        code = self._dump(data)
        super()._save_data(name, (zlib.crc32(code), code))

    def _load_index(self) -> Any:
        try:
            return dict(super()._load_index())
        except Exception:
            return {}

    def _load_data(self, name: str) -> Any:
        checksum, code = super()._load_data(name)
        return pickle.loads(code) if zlib.crc32(code) == checksum else None


class _Locator(UserProvidedCacheLocator):  # type: ignore[misc]
    """One folder for every installation, which Numba would keep apart. It need not be writable."""

    def get_cache_path(self) -> str:
        return str(cache_folder())

    @classmethod
    def from_function(cls, function: Any, source: str) -> "_Locator":
        return cls(function, source)


class _Files(CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (_Locator,)


class _Cache(FunctionCache):  # type: ignore[misc]
    """A cache that is damaged or cannot be written costs a compilation, and nothing else."""

    _impl_class = _Files

    def __init__(self, function: Any, until_compiled: contextlib.ExitStack, announced: str | None) -> None:
        super().__init__(function)
        self._cache_file.__class__ = _CheckedFile
        self._until_compiled, self._announced = until_compiled, announced
        self._ruleset = function.__qualname__.rpartition("_")[0]

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        if loaded := self._load(sig, target_context):
            return loaded
        self._take_turn()
        if loaded := self._load(sig, target_context):
            return loaded
        self._started = time.monotonic()
        if self._announced:
            print(
                f"HexWar: compiling the {self._ruleset} {self._announced}, once (under a minute)...",
                file=sys.stderr,
            )
        return None

    def _load(self, sig: Any, target_context: Any) -> Any:
        with contextlib.suppress(Exception):
            # Not the public method, which first imports half a second of array functions that we never call.
            return self._load_overload(sig, target_context)

    def _take_turn(self) -> None:
        """Of workers that start together, one compiles and the others wait for its work."""
        from filelock import FileLock, Timeout

        with contextlib.suppress(OSError):
            lock = FileLock(Path(self.cache_path, f"{self._py_func.__qualname__}.lock"))
            try:
                turn = lock.acquire(timeout=0)
            except Timeout:
                print(f"HexWar: waiting for another process to compile {self._ruleset}...", file=sys.stderr)
                turn = lock.acquire(timeout=LONGEST_WAIT)
            self._until_compiled.enter_context(turn)

    def save_overload(self, sig: Any, data: Any) -> None:
        if self._announced:
            print(f"HexWar: compiled in {time.monotonic() - self._started:.0f} s.", file=sys.stderr)
        try:
            super().save_overload(sig, data)
        except OSError as error:
            print(f"HexWar: cannot keep it ({error}); set HEXWAR_CACHE to a folder.", file=sys.stderr)


def compile_entry(
    function: Any,
    ruleset: Named | str,
    example: tuple[Any, ...],
    program: str = "engine",
    quick: bool = False,
) -> Callable[..., int]:
    """`function` as machine code for arguments typed like `example`. Calls are not type-checked.

    In place of a ruleset, a program that has none gives its folder.
    One that is `quick` to compile does so without a word.
    """
    if INTERPRETED:
        return cast(Callable[..., int], function)
    # Numba names its cache files after the function, so each version of the engine has its own.
    named = types.FunctionType(function.__code__, function.__globals__)
    named.__qualname__ = f"{getattr(ruleset, 'name', ruleset)}_{fingerprint(ruleset, program)}"
    dispatcher: Any = numba.njit(nogil=True, pipeline_class=ProgramCompiler, **OPTIONS)(named)
    _DISPATCHERS.append(dispatcher)
    with contextlib.ExitStack() as until_compiled:
        # After an edit, this process still holds the code that it imported: the hash is not of that.
        sources = _sources(origins_of(ruleset), program)
        if not any(IMPORTED_AT < source.stat().st_mtime <= time.time() for source in sources):
            dispatcher._cache = _Cache(named, until_compiled, None if quick else program)
        return cast(Callable[..., int], dispatcher.compile(tuple(map(numba.typeof, example))))


_DISPATCHERS: list[Any] = []  # each owns the machine code that we hand out
