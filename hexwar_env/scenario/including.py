"""Adding to a file the unit types and terrain of the files that it includes."""

from pathlib import Path

from hexwar_env.errors import InputError
from hexwar_env.files.document import Section, lookup, without
from hexwar_env.files.model import check_format, read_keys
from hexwar_env.files.reading import File
from hexwar_env.files.suggest import match, quote
from hexwar_env.scenario.discovery import declared_ruleset, lineage, other_game
from hexwar_env.scenario.library import NOUNS

MAX_INCLUDES = 32
UNIT_FILE_KEYS = dict.fromkeys(("format", "ruleset", "description", "include", *NOUNS), False)


def with_includes(file: File) -> Section:
    """A file's own definitions win over those it includes. Two included files may not clash."""
    return _expand(file, declared_ruleset(file.data, file.problems), {file.path.resolve()})


def check_unit_file_keys(file: File) -> None:
    keys, found = read_keys(file.data, UNIT_FILE_KEYS)
    check_format(keys, file.problems)
    file.problems.extend(found)


def _expand(file: File, ruleset: str, seen: set[Path]) -> Section:
    named = lookup(file.data, "include") or []
    gathered = {section: Section() for section in NOUNS}
    for index, name in enumerate(named[: MAX_INCLUDES + 1] if isinstance(named, list) else [named]):
        if included := _open(file, name, index, ruleset, seen):
            data = _expand(included, ruleset, seen)
            for section, definitions in gathered.items():
                _gather(included, section, lookup(data, section), definitions)
    whole = without(file.data, "include")
    for section, definitions in gathered.items():
        own = lookup(whole, section) or Section()
        if definitions and isinstance(own, Section):
            definitions.update(own)
            definitions.places.update(own.places)
            whole[match(section, whole) or section] = definitions
    return whole


def _open(parent: File, name: object, index: int, ruleset: str, seen: set[Path]) -> File | None:
    """None for a file that is faulty, or already included."""
    try:
        if not isinstance(name, str):
            raise InputError(f"expected the path of a unit file, found {quote(name)}")
        path = parent.find_beside("unit", name, {})
        if index >= MAX_INCLUDES or len(seen) > MAX_INCLUDES:
            raise InputError(f"more included files than the limit of {MAX_INCLUDES}")
    except InputError as error:
        parent.problems.add(("include", index), str(error))
        return None
    if path.resolve() in seen:
        return None
    seen.add(path.resolve())
    file = parent.read_another(path)
    check_unit_file_keys(file)
    its = declared_ruleset(file.data, file.problems) if lookup(file.data, "ruleset") else ruleset
    if its not in lineage(ruleset):
        parent.problems.add(("include", index), other_game(name, its, ruleset))
        return None
    return file


def _gather(file: File, section: str, definitions: object, gathered: Section) -> None:
    if isinstance(definitions, Section):
        for name, definition in definitions.items():
            place = definitions.places[name]
            if name in gathered:
                file.problems.add((section, name), f"is also defined at {gathered.places[name]}", place)
            gathered.put(name, definition, place)
    elif definitions is not None:
        file.problems.add((section,), f"expected `name: definition` pairs, found {quote(definitions)}")
