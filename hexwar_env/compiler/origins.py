"""What a ruleset's compiled code is made from, beside the folders that all rulesets share."""

import hashlib
import inspect
import sys
from collections.abc import Iterable, Mapping
from enum import Enum
from functools import cache
from numbers import Number
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple, Protocol

import numpy as np

LIBRARIES = {"numba", "llvmlite", "numpy", *sys.stdlib_module_names}  # the cache goes by their versions


class Named(Protocol):
    @property
    def name(self) -> str: ...

    def __hash__(self) -> int: ...


class Origins(NamedTuple):
    folders: list[str]  # of hexwar_env
    files: list[Path]  # outside it
    constants: bytes  # a hash of the values that outside kernels freeze, which need not be in any source


@cache
def origins_of(ruleset: Named | str) -> Origins:
    if isinstance(ruleset, str):
        return Origins([ruleset], [], b"")
    trail = _Trail()
    outside = [base for base in type(ruleset).__mro__ if trail.note_module(base.__module__)]
    for holder in [*outside, ruleset] if outside else ():
        trail.follow_kernels(vars(holder))
    return Origins(sorted(trail.folders), trail.files(), trail.constants.digest())


def _names_in(code: CodeType) -> list[str]:
    inner = (name for const in code.co_consts if isinstance(const, CodeType) for name in _names_in(const))
    return [*code.co_names, *inner]


class _Trail:
    """Follows names from kernel to kernel, as Numba will."""

    def __init__(self) -> None:
        self.folders, self.packages, self.seen = set[str](), set[str](), set[Any]()
        self.constants = hashlib.sha256()

    def note_module(self, module: str) -> bool:
        """Whether it is a user's."""
        package, *inner = module.split(".")
        if package == "hexwar_env":
            self.folders.update(inner[:1])
        elif package not in LIBRARIES:
            self.packages.add(package)
        return package in self.packages

    def files(self) -> list[Path]:
        """Whole packages, since a record or an overload can lie in a file that no kernel names."""
        found = []
        for module in map(sys.modules.get, sorted(self.packages)):
            if roots := getattr(module, "__path__", None):
                found += [path for root in roots for path in sorted(Path(root).rglob("*.py"))]
            elif file := getattr(module, "__file__", None):
                found.append(Path(file))
        return [path for path in found if path.is_file()]

    def follow_kernels(self, held: Any) -> None:
        """Among a ruleset's attributes."""
        held = getattr(held, "__func__", held)  # out of a staticmethod
        if isinstance(held, Mapping | tuple | list):
            for item in held.values() if isinstance(held, Mapping) else held:
                self.follow_kernels(item)
        elif hasattr(held, "py_func") or hasattr(held, "is_kernel"):
            self.follow(held, ())
        elif isinstance(held, type) and isinstance(getattr(held, "dtype", None), np.dtype):  # a record
            self.follow(held.dtype, ())  # type: ignore[attr-defined]

    def follow(self, value: Any, names: Iterable[str]) -> None:
        """`names` are those that the code at hand uses, and so may look up in a module or a class."""
        value = getattr(value, "py_func", value)
        if isinstance(value, FunctionType):
            self._follow_function(value)
        elif isinstance(value, ModuleType | type):
            key = value, tuple(names)
            module = value.__module__ if isinstance(value, type) else value.__name__
            if key not in self.seen and module.split(".")[0] not in LIBRARIES:
                self.seen.add(key)
                for name in names:
                    self.follow(inspect.getattr_static(value, name, None), names)
        elif isinstance(value, tuple):
            self.constants.update(f"({getattr(value, '_fields', len(value))}".encode())
            for item in value:
                self.follow(item, names)
        elif isinstance(value, np.ndarray):
            self.constants.update(f"{value.dtype} {value.shape}".encode() + value.tobytes())
        elif isinstance(value, Number | str | bytes | np.generic | np.dtype | Enum):
            self.constants.update(f"{value!r},".encode())

    def _follow_function(self, function: FunctionType) -> None:
        self.constants.update(function.__qualname__.encode())
        if function in self.seen or function.__module__.split(".")[0] in LIBRARIES:
            return
        self.seen.add(function)
        # One of ours is hashed with its folder, but it may enclose a user's.
        names = _names_in(function.__code__) if self.note_module(function.__module__) else []
        named = [function.__globals__[name] for name in names if name in function.__globals__]
        enclosed = [cell.cell_contents for cell in function.__closure__ or ()]
        for value in (*named, *enclosed, function.__defaults__):
            self.follow(value, names)
