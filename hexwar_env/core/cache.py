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
from numba.core.caching import FunctionCache, IndexDataCacheFile
from platformdirs import user_cache_dir

from hexwar_env.core.kernels import IMPORTED_AT, INTERPRETED, OPTIONS
from hexwar_env.core.linking import ProgramCompiler

PACKAGE = Path(__file__).parents[1]
SHARED_FOLDERS = ("core", "board", "engine")


def _sources(ruleset: str) -> list[Path]:
    return [
        path for folder in (*SHARED_FOLDERS, ruleset) for path in sorted((PACKAGE / folder).rglob("*.py"))
    ]


def fingerprint(ruleset: str) -> str:
    """Numba watches only the file that defines a function; this watches every file it can call into."""
    digest = hashlib.sha256(f"{numba.__version__} {np.__version__} {numba.config.BOUNDSCHECK}".encode())
    for source in _sources(ruleset):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


class _CheckedFile(IndexDataCacheFile):  # type: ignore[misc]
    """Machine code with a flipped bit would still load and run."""

    def _save_data(self, name: str, data: Any) -> None:
        code = self._dump(data)
        super()._save_data(name, (zlib.crc32(code), code))

    def _load_data(self, name: str) -> Any:
        checksum, code = super()._load_data(name)
        return pickle.loads(code) if zlib.crc32(code) == checksum else None


class _Cache(FunctionCache):  # type: ignore[misc]
    """A cache that is damaged or cannot be written costs a compilation, and nothing else."""

    def __init__(self, function: Any) -> None:
        super().__init__(function)
        self._cache_file.__class__ = _CheckedFile

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            # Not the public method, which first imports half a second of array functions that we never call.
            loaded = self._load_overload(sig, target_context)
        except Exception:
            loaded = None
            with contextlib.suppress(OSError):
                self.flush()
        if loaded is None:
            self.started = time.monotonic()
            ruleset = self._py_func.__qualname__.rpartition("_")[0]
            print(f"HexWar: compiling the {ruleset} engine, once (about 20 s)...", file=sys.stderr)
        return loaded

    def save_overload(self, sig: Any, data: Any) -> None:
        print(f"HexWar: compiled in {time.monotonic() - self.started:.0f} s.", file=sys.stderr)
        try:
            super().save_overload(sig, data)
        except OSError as error:
            print(f"HexWar: cannot keep it ({error}); set HEXWAR_CACHE to a folder.", file=sys.stderr)


def compile_entry(function: Any, ruleset: str, example: tuple[Any, ...]) -> Callable[..., int]:
    """`function` as machine code for arguments typed like `example`. Calls are not type-checked."""
    if INTERPRETED:
        return cast(Callable[..., int], function)
    # Numba names its cache files after the function, so the hash holds wherever they end up.
    named = types.FunctionType(function.__code__, function.__globals__)
    named.__qualname__ = f"{ruleset}_{fingerprint(ruleset)}"
    dispatcher: Any = numba.njit(nogil=True, pipeline_class=ProgramCompiler, **OPTIONS)(named)
    users_folder = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = os.environ.get("HEXWAR_CACHE") or users_folder or user_cache_dir("hexwar")
    try:
        # After an edit, this process still holds the code that it imported: the hash is not of that.
        if not any(IMPORTED_AT < source.stat().st_mtime <= time.time() for source in _sources(ruleset)):
            dispatcher._cache = _Cache(named)
    except RuntimeError:
        print("HexWar: compiling at every start; set HEXWAR_CACHE to a writable folder.", file=sys.stderr)
    finally:
        numba.config.CACHE_DIR = users_folder
    _DISPATCHERS.append(dispatcher)
    return cast(Callable[..., int], dispatcher.compile(tuple(map(numba.typeof, example))))


_DISPATCHERS: list[Any] = []  # each owns the machine code that we hand out
