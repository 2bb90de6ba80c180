"""Files that were handed over in a request, which stand in for the disk while they are read."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path, PurePosixPath

from hexwar_env.errors import InputError
from hexwar_env.files.problems import printable
from hexwar_env.files.suggest import quote

_BUNDLE = ContextVar[Mapping[Path, bytes] | None]("bundle", default=None)


@contextmanager
def only(files: Mapping[Path, bytes]) -> Iterator[None]:
    """Meanwhile, a file can name just these. A browser tells no folders, so only the last part counts."""
    token = _BUNDLE.set(files)
    try:
        yield
    finally:
        _BUNDLE.reset(token)


def find_bundled(name: str) -> Path | None:
    """None if files come from the disk."""
    if (files := _BUNDLE.get()) is None:
        return None
    wanted = PurePosixPath(name).name
    alike = [path for path in files if path.name.casefold() == wanted.casefold()]
    if not alike:
        raise InputError(f"needs the file {quote(wanted)}; open that one too")
    return min(alike, key=lambda path: path.name != wanted)


def read_start(path: Path, size: int) -> bytes:
    """At most so many bytes. The library's own files are read from the disk at any time."""
    if (content := (_BUNDLE.get() or {}).get(path)) is not None:
        return content[:size]
    try:
        with path.open("rb") as file:
            return file.read(size)
    except OSError as error:
        raise InputError(printable(f"{path}: cannot be read: {error.strerror}")) from None
