"""Reading a file together with the unit files that it includes."""

from pathlib import Path

from hexwar_env.errors import InputError
from hexwar_env.files.document import Section, locate, lookup, without
from hexwar_env.files.model import check_format, read_keys
from hexwar_env.files.problems import Problems
from hexwar_env.files.reading import Reader
from hexwar_env.files.shipped import find_file
from hexwar_env.files.suggest import match, quote
from hexwar_env.scenario.discovery import declared_ruleset, ruleset_names
from hexwar_env.scenario.library import NOUNS

MAX_INCLUDES = 32
UNIT_FILE_KEYS = dict.fromkeys(("format", "ruleset", "description", "include", *NOUNS), False)


def read_with_includes(path: Path) -> tuple[Section, Problems]:
    """The file's data, with the `units` and `terrain` of included files added to its own."""
    problems = Problems(source=str(path))
    reader = Reader(problems)
    problems.data = data = reader.read(path)
    includes = _Includes(reader, declared_ruleset(data, problems), problems, path)
    problems.data = data = includes.expand(data, path)
    return data, problems


class _Includes:
    def __init__(self, reader: Reader, ruleset: str, problems: Problems, root: Path) -> None:
        self._reader, self._ruleset, self._problems = reader, ruleset, problems
        self._seen = {root.resolve()}

    def expand(self, data: Section, path: Path) -> Section:
        """A file's own definitions win over those it includes. Two included files may not clash."""
        named = lookup(data, "include") or []
        gathered = {section: Section() for section in NOUNS}
        for index, name in enumerate(named if isinstance(named, list) else [named]):
            included = self._open(name, path, data, index)
            for section, definitions in gathered.items():
                self._gather(section, lookup(included, section), definitions)
        whole = without(data, "include")
        for section, definitions in gathered.items():
            own = lookup(data, section) or Section()
            if definitions and isinstance(own, Section):
                definitions.update(own)
                definitions.places.update(own.places)
                whole[match(section, data) or section] = definitions
        return whole

    def _open(self, name: object, parent: Path, parent_data: Section, index: int) -> Section | None:
        place = locate(parent_data, ("include", index))
        try:
            if not isinstance(name, str):
                raise InputError(f"expected the path of a unit file, found {quote(name)}")
            path = find_file("unit", Path(name.replace("\\", "/")), {}, beside=parent.parent)
            if index >= MAX_INCLUDES or len(self._seen) > MAX_INCLUDES:
                raise InputError(f"more included files than the limit of {MAX_INCLUDES}")
            if not path.is_file():
                raise InputError(f"{path} is not an ordinary file")
        except InputError as error:
            self._problems.add(("include", index), str(error), place)
            return None
        if path.resolve() in self._seen:
            return None
        self._seen.add(path.resolve())
        data = self._reader.read(path)
        keys, found = read_keys(data, UNIT_FILE_KEYS)
        check_format(keys, Problems(data, str(path)))
        self._problems.extend(problem._replace(place=locate(data, problem.path)) for problem in found)
        ruleset = keys.get("ruleset", self._ruleset)
        if match(ruleset, ruleset_names()) != self._ruleset:
            message = f"{name} is for the {quote(ruleset)} ruleset, and cannot be used in {self._ruleset}"
            self._problems.add(("include", index), message, place)
            return None
        return self.expand(data, path)

    def _gather(self, section: str, definitions: object, gathered: Section) -> None:
        if isinstance(definitions, Section):
            for name, definition in definitions.items():
                place = definitions.places[name]
                if name in gathered:
                    self._problems.add((section, name), f"is also defined at {gathered.places[name]}", place)
                gathered.put(name, definition, place)
        elif definitions is not None:
            message = f"an included file should hold `name: definition` pairs here, not {quote(definitions)}"
            self._problems.add((section,), message)
