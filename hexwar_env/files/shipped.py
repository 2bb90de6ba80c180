"""Finding the files that come with HexWar and its packages, and telling their names from users' paths."""

from collections import Counter
from functools import cache
from pathlib import Path

import hexwar_configs
from hexwar_env.errors import InputError
from hexwar_env.files.bundle import find_bundled
from hexwar_env.files.packages import SHIPPED_RULESETS, data_folders, offer_of, offers
from hexwar_env.files.problems import printable
from hexwar_env.files.suggest import advice, fold, match, nearest, quote, unknown

CONFIGS = Path(hexwar_configs.__file__).parent
YAML = "*.y*ml"


@cache
def shipped_files(*folder: str) -> dict[str, Path]:
    """The YAML files in a folder of `hexwar_configs`, by name. Callers share the result."""
    return _files_in(CONFIGS.joinpath(*folder))


def _files_in(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted(folder.glob("*.yaml"))}


@cache
def installed_files(folder: str) -> dict[str, Path]:
    """`shipped_files`, then the packages'. One of these whose name is not its alone is `PACKAGE-NAME`."""
    roots = {root: None for points in offers().values() for point in points for root in data_folders(point)}
    theirs = [(root.name, *file) for root in roots for file in _files_in(root / folder).items()]
    ours = [*shipped_files("scenarios"), *shipped_files("families")]
    taken = Counter(map(fold, [*ours, *(name for _, name, _ in theirs)]))
    return shipped_files(folder) | {
        name if taken[fold(name)] == 1 else f"{package}-{name}": path for package, name, path in theirs
    }


@cache
def ruleset_files(section: str, ruleset: str) -> dict[str, Path]:
    """A ruleset's own units, terrain or tactics: `SECTION/RULESET.yaml`, and all in `SECTION/RULESET`."""
    found = {}
    for root in [CONFIGS] if ruleset in SHIPPED_RULESETS else data_folders(offer_of(ruleset)):
        if (whole := root / section / f"{ruleset}.yaml").is_file():
            found[ruleset] = whole
        found |= _files_in(root / section / ruleset)
    return found


def find_installed(what: str, source: str | Path, *folders: str) -> tuple[Path, bool]:
    """As `find_file`, among the installed files of some folders; and whether it is one of them."""
    for listing in shipped_files, installed_files:
        files = {name: path for folder in folders for name, path in listing(folder).items()}
        if isinstance(source, str) and (name := match(source, files)):
            return files[name], True
    return find_file(what, source, files), False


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
