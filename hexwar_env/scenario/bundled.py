"""Reading a scenario from files that were handed over, without touching the disk."""

from collections.abc import Mapping
from pathlib import Path

from hexwar_env.errors import InputError
from hexwar_env.files import bundle
from hexwar_env.files.document import lookup
from hexwar_env.files.problems import printable
from hexwar_env.files.reading import File
from hexwar_env.files.suggest import quote
from hexwar_env.scenario.including import with_includes
from hexwar_env.scenario.loading import is_family
from hexwar_env.scenario.model import Scenario, build

TILED_SUFFIXES = (".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj")


def read_bundled(contents: Mapping[str, bytes]) -> Scenario:
    """The first file that has `sides`, with the unit files, Tiled map and tilesets that it names."""
    for name in contents:
        if Path(name).name != name or not name or not name.isprintable():
            raise InputError(f"{quote(name)} is no file's name; leave out the folders")
    files = {Path(name): content for name, content in contents.items()}
    with bundle.only(files):
        file = _scenario_among([path for path in files if not _is_tiled(path, files[path])])
        whole = with_includes(file)
        if any(problem.path[:1] == ("include",) for problem in file.problems.found):
            file.problems.raise_any()  # the units that it lacks would only be false errors
        return build(whole, file.problems, [], file.path)


def _is_tiled(path: Path, content: bytes) -> bool:
    return path.suffix.lower() in TILED_SUFFIXES or b'"tiledversion"' in content


def _scenario_among(paths: list[Path]) -> File:
    for file in map(File.read, paths):
        if lookup(file.data, "sides") is not None:
            return file
        if is_family(file.data):
            raise InputError(
                printable(f"{file.path} is a family; start the server with --scenario {file.path}")
            )
    raise InputError("none of these files is a scenario, which has `sides`; open that one too")
