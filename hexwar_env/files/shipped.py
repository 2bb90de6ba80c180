"""Finding the files that come with HexWar, and telling their names from users' paths."""

from functools import cache
from pathlib import Path

import hexwar_configs
from hexwar_env.errors import InputError
from hexwar_env.files.bundle import find_bundled
from hexwar_env.files.problems import printable
from hexwar_env.files.suggest import advice, match, nearest, quote, unknown

CONFIGS = Path(hexwar_configs.__file__).parent
YAML = "*.y*ml"


@cache
def shipped_files(*folder: str) -> dict[str, Path]:
    """The YAML files in a folder of `hexwar_configs`, by name. Callers share the result."""
    return {path.stem: path for path in sorted(CONFIGS.joinpath(*folder).glob("*.yaml"))}


def find_file(
    what: str, source: str | Path, shipped: dict[str, Path], beside: Path = Path(), pattern: str = YAML
) -> Path:
    """The file that `source` means: a shipped name, or else a path, taken from the folder `beside`."""
    if not isinstance(source, str | Path):
        raise InputError(f"a {what} is given by name or by path, not as {quote(source)}")
    if isinstance(source, str) and (name := match(source, shipped)):
        return shipped[name]
    try:
        path = beside / Path(source).expanduser()
        if path.exists() and not path.is_dir():
            return path
    except (OSError, RuntimeError):  # too long a name, or `~nobody`
        raise InputError(f"{quote(source)} is not the name or path of a {what}") from None
    if isinstance(source, str) and not path.suffix and len(Path(source).parts) <= 1:
        nearby = nearest(source, (file.name for file in beside.glob(pattern)))
        raise unknown(what, source, [*shipped, *filter(None, [nearby])])
    if path.is_dir():
        raise InputError(printable(f"{path} is a folder; name a {what} file in it"))
    known = [*(file.name for file in path.parent.glob(pattern)), *shipped]
    raise InputError(printable(f"{path}: no such {what} file; {advice(path.name, known)}"))


def find_beside(parent: Path, what: str, name: str, shipped: dict[str, Path], pattern: str = YAML) -> Path:
    """The path of a file that the file `parent` names. If missing, those like `pattern` are offered."""
    name = name.replace("\\", "/")
    if bundled := find_bundled(name):
        return bundled
    path = find_file(what, name, shipped, parent.parent, pattern)
    if not path.is_file():  # reading a pipe or a terminal could wait for ever
        raise InputError(f"{path} is not an ordinary file")
    return path
