"""Turns the engine's LLVM text into a library for one system, with the Clang and linkers that Zig has."""

import os
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from hexwar_agents.export.wrappers import render
from hexwar_env.allowance import usable_cores
from hexwar_env.compiler.export_module import for_level, for_webassembly
from hexwar_env.errors import InputError


class Level(NamedTuple):
    """A kind of processor."""

    name: str
    tile_rows: int  # whose sums fit in its registers
    flags: tuple[str, ...] = ()


# An x86-64 library has the engine three times over, and picks the best that the processor has.
X86_LEVELS = tuple(
    Level(name, rows, (f"-march=x86-64-{name}",)) for name, rows in {"v2": 2, "v3": 6, "v4": 8}.items()
)
ARM_LEVELS = (Level("any", 6),)
WASM_LEVELS = (Level("any", 2, ("-msimd128", "-mbulk-memory", "-mnontrapping-fptoint", "-msign-ext")),)
CLANG = "-O2", "-fno-vectorize", "-fno-stack-protector", "-ffunction-sections", "-Wno-override-module"
WINDOWS_IMPORTS = {
    "ucrtbase": ("calloc", "free", "memcpy", "memmove", "memset", "_timespec64_get"),
    "ntdll": ("__chkstk",),
}


class Build(NamedTuple):
    system: str
    processor: str
    triple: str
    levels: tuple[Level, ...]
    file: str


def _native(system: str, file: str, x86: str, arm: str) -> tuple[Build, ...]:
    return (
        Build(system, "x86_64", x86, X86_LEVELS, f"x86_64/{file}"),
        Build(system, "arm64", arm, ARM_LEVELS, f"arm64/{file}"),
    )


BUILDS = {
    "web": (Build("web", "wasm", "wasm32-unknown-unknown", WASM_LEVELS, "hexwar.wasm"),),
    "linux": _native("linux", "libhexwar.so", "x86_64-linux-gnu", "aarch64-linux-gnu"),
    "windows": _native("windows", "hexwar.dll", "x86_64-pc-windows-msvc", "aarch64-pc-windows-msvc"),
    "macos": _native("macos", "libhexwar.dylib", "x86_64-apple-macos11", "arm64-apple-macos11"),
}


def require_zig() -> None:
    if find_spec("ziglang") is None:
        raise InputError("exporting needs a linker; install it with: pip install 'hexwar-env[export]'")


def _zig(folder: Path, *arguments: str) -> None:
    caches = dict.fromkeys(("ZIG_GLOBAL_CACHE_DIR", "ZIG_LOCAL_CACHE_DIR"), str(folder / "zig"))
    command = [sys.executable, "-m", "ziglang", *arguments]
    done = subprocess.run(command, cwd=folder, env=os.environ | caches, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"zig {' '.join(arguments)} failed:\n{done.stderr[:2000]}")


def _compile(folder: Path, build: Build, name: str, text: str, flags: tuple[str, ...]) -> str:
    source, made = f"{build.processor}-{name}.ll", f"{build.processor}-{name}.o"
    (folder / source).write_text(text, "utf-8")
    clang = [
        "clang",
        "-target",
        build.triple,
        *CLANG,
        *flags,
        *(["-fPIC"] if build.system == "linux" else []),
    ]
    if build.system == "web":
        _zig(folder, *clang, "-S", "-emit-llvm", source, "-o", "optimised-" + source)
        (folder / source).write_text(
            for_webassembly((folder / f"optimised-{source}").read_text("utf-8")), "utf-8"
        )
        clang += ["-Xclang", "-disable-llvm-passes"]
    _zig(folder, *clang, "-c", source, "-o", made)
    return made


def _windows_imports(folder: Path, build: Build) -> list[str]:
    """The C runtime is part of Windows 10, and linking needs only a list of its names."""
    machine = "i386:x86-64" if build.processor == "x86_64" else "arm64"
    for library, names in WINDOWS_IMPORTS.items():
        (folder / f"{library}.def").write_text("\n".join([f"LIBRARY {library}.dll", "EXPORTS", *names]))
        _zig(folder, "dlltool", "-m", machine, "-d", f"{library}.def", "-l", f"{library}.lib")
    return [f"{library}.lib" for library in WINDOWS_IMPORTS]


def _link(folder: Path, build: Build, objects: list[str]) -> None:
    out = f"out/{build.file}"
    (folder / out).parent.mkdir(parents=True, exist_ok=True)
    if build.system == "web":
        command = f"wasm-ld --no-entry --strip-all --stack-first -z stack-size=1048576 -o {out}"
    elif build.system == "linux":  # the C library's few names are those of the host's process
        command = f"ld.lld -shared -s --gc-sections -z max-page-size=65536 -soname libhexwar.so -o {out}"
    elif build.system == "windows":
        command = f"lld-link -dll -noentry -nodefaultlib -Brepro -out:{out}"
        objects = objects + _windows_imports(folder, build)
    else:
        target = "x86_64-macos.11.0" if build.processor == "x86_64" else "aarch64-macos.11.0"
        command = f"cc -target {target} -shared -s -install_name @rpath/libhexwar.dylib -o {out}"
    _zig(folder, *command.split(), *objects)


def build_libraries(engine: str, builds: Sequence[Build], folder: Path) -> Path:
    """In a scratch folder. Returns the folder within it that has just the libraries."""
    with ThreadPoolExecutor(usable_cores()) as pool:
        jobs = {}
        for build in builds:
            parts = {"calls": (render("calls.ll", build=build), build.levels[0].flags)}
            for level in build.levels:
                parts[level.name] = for_level(engine, level.name, level.tile_rows), level.flags
            jobs[build.file] = [
                pool.submit(_compile, folder, build, key, *part) for key, part in parts.items()
            ]
        for build in builds:
            _link(folder, build, [job.result() for job in jobs[build.file]])
    return folder / "out"
