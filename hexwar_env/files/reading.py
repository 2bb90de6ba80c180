"""YAML to plain data with line numbers.

Every scalar but null stays text until a model says what it should be, so `no`, `on` and `007` can be
names. The data is built from the parser's events, which lets a huge or deep file be refused part way.
"""

import codecs
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from hexwar_env.core.limits import MAX_FILE_BYTES
from hexwar_env.errors import InputError
from hexwar_env.files.bundle import read_start
from hexwar_env.files.document import Bare, Block, Items, Joined, KeyPath, Place, Section
from hexwar_env.files.problems import Problems, printable
from hexwar_env.files.shipped import find_beside
from hexwar_env.files.suggest import quote, tidy

MAX_VALUES = 50_000  # aliases expanded, included files counted
MAX_DEPTH = 20
NULLS = ("", "~", "null", "Null", "NULL")
PLAIN_TAGS = {None, "!"} | {f"tag:yaml.org,2002:{t}" for t in ("str", "int", "float", "bool", "map", "seq")}
SYNTAX_HINTS = {
    "nesting depth": f"keep within the limit of {MAX_DEPTH} levels",
    "cannot start any token": "indent with spaces, not tabs, and quote text that starts with %, @ or `",
    "tab character": "indent with spaces, not tabs",
    "mapping values are not allowed": "check the indentation, and quote text that holds a colon",
    "expected key": "check the indentation",
    "expected ':'": "write `key: value`, with a space after the colon",
    "expected ',' or": "check that every bracket is closed",
}


class Reader:
    """Reads a file and those it includes, under one set of limits, noting faults in `problems`."""

    def __init__(self, problems: Problems) -> None:
        self._problems = problems
        self._bytes = 0
        self._values = 0

    def read(self, path: Path) -> Section:
        """The mapping that the file holds."""
        content = read_start(path, MAX_FILE_BYTES + 1)
        suffix = path.suffix.lower()
        if suffix in (".tmx", ".tmj") or (suffix == ".json" and b'"tiledversion"' in content):
            remedy = f"write a scenario beside it with `map: {{tiled: {path.name}}}`, and name that file"
            raise _refusal(Place(str(path)), f"is a Tiled map, with no armies or rules; {remedy}")
        data = self.parse(content, str(path))
        if not isinstance(data, Section):
            raise InputError(printable(f"{path}:1: expected lines of `key: value`, found {quote(data)}"))
        return data

    def parse(self, content: bytes, source: str) -> Any:
        self._source = source
        self._bytes += len(content)
        if self._bytes > MAX_FILE_BYTES:
            raise InputError(printable(f"{source}: larger than the limit of {MAX_FILE_BYTES >> 20} MB"))
        if not content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            content = content.replace("\N{NO-BREAK SPACE}".encode(), b" ")  # pasted from a web page
        if content.removeprefix(codecs.BOM_UTF8).startswith(b"```"):
            raise _refusal(Place(source, 1), "starts with a Markdown fence; remove the lines of ```")
        self._anchors: dict[str, tuple[Any, int]] = {}  # the value, and how many values it holds
        self._events = yaml.parse(content, Loader=yaml.CSafeLoader)
        try:
            return self._only_document()
        except yaml.MarkedYAMLError as error:
            raise self._syntax_error(error) from None
        except yaml.reader.ReaderError as error:
            place = Place(source, content.count(b"\n", 0, error.position) + 1)
            raise _refusal(place, f"not readable as text ({error.reason}); save the file as UTF-8") from None

    def _only_document(self) -> Any:
        data = None
        for event in self._events:
            if isinstance(event, yaml.NodeEvent) and (value := self._value(event, ())) is not None:
                if data is not None:
                    raise _refusal(self._place(event), "a second document starts here; remove the `---`")
                data = value
        return data

    def _value(self, event: Any, path: KeyPath) -> Any:
        before = self._values
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise _refusal(self._place(event), f"the alias {quote(event.anchor)} has no anchor above it")
            value, size = self._anchors[event.anchor]
            self._count(size, event)
            return value
        self._count(1, event)
        if event.tag not in PLAIN_TAGS:
            raise _refusal(self._place(event), f"the tag {quote(event.tag)} is not allowed; remove it")
        if isinstance(event, yaml.ScalarEvent):
            value = self._scalar(event)
        elif len(path) >= MAX_DEPTH:
            raise _refusal(self._place(event), f"nested deeper than the limit of {MAX_DEPTH} levels")
        else:
            value = self._section(path) if isinstance(event, yaml.MappingStartEvent) else self._items(path)
        if event.anchor:
            self._anchors[event.anchor] = (value, self._values - before)
        return value

    def _scalar(self, event: Any) -> str | None:
        self._count(len(event.value) // 100, event)  # or aliases could multiply a long text for free
        if event.style == "|":
            self._count(event.value.count("\n"), event)
            block = Block(event.value)
            first = event.start_mark.line + 2
            lines = [first + n for n, line in enumerate(block.split("\n")) if line.strip()]
            block.places = {index: Place(self._source, line) for index, line in enumerate(lines)}
            return block
        text = tidy(event.value)
        if event.end_mark.line > event.start_mark.line and text:
            return Joined(text)
        if event.style or event.tag:
            return text
        return None if text in NULLS else Bare(text) if Bare.FORM.fullmatch(text) else text

    def _items(self, path: KeyPath) -> Items:
        items = Items()
        while not isinstance(event := next(self._events), yaml.SequenceEndEvent):
            items.places[len(items)] = self._place(event)
            items.append(self._value(event, (*path, len(items))))
        return items

    def _section(self, path: KeyPath) -> Section:
        section, inherited = Section(), []
        while not isinstance(event := next(self._events), yaml.MappingEndEvent):
            place = self._place(event)
            if not isinstance(event, yaml.ScalarEvent):
                raise _refusal(place, "a key must be a plain word; check the brackets and colons")
            key = tidy(event.value)
            self._count(len(key) // 100, event)
            value = self._value(next(self._events), (*path, key))
            if key == "<<":
                inherited += [(place, base) for base in (value if isinstance(value, list) else [value])]
            elif key in section:
                first = section.places[key].line
                self._problems.add((*path, key), f"repeated key (first on line {first}); keep one", place)
            else:
                section.put(key, value, place)
        return _inherit(section, inherited) if inherited else section

    def _count(self, values: int, event: Any) -> None:
        self._values += values
        if self._values > MAX_VALUES:
            raise _refusal(
                self._place(event), f"more than the limit of {MAX_VALUES:,} values, aliases expanded"
            )

    def _place(self, event: Any) -> Place:
        return Place(self._source, event.start_mark.line + 1)

    def _syntax_error(self, error: yaml.MarkedYAMLError) -> InputError:
        message = f"not valid YAML: {error.problem}"
        if error.context_mark:
            message += f" {error.context} from line {error.context_mark.line + 1}"
        message += next((f"; {hint}" for sign, hint in SYNTAX_HINTS.items() if sign in message), "")
        return _refusal(
            Place(self._source, error.problem_mark.line + 1 if error.problem_mark else 1), message
        )


def _inherit(section: Section, bases: list[tuple[Place, Any]]) -> Section:
    """YAML's `<<` key. Inherited keys come first, since the order of locations and abilities matters."""
    whole = Section()
    for place, base in bases:
        if not isinstance(base, Section):
            raise _refusal(place, "`<<` takes a mapping, or a list of mappings")
        for key in base:
            if key not in whole:
                whole.put(key, base[key], base.places[key])
    whole.update(section)
    whole.places.update(section.places)
    return whole


def _refusal(place: Place, message: str) -> InputError:
    return InputError(printable(f"{place}: {message}"))


class File(NamedTuple):
    """A file's data, and the list to which its problems are added. Repeated keys are already on it."""

    path: Path
    data: Section
    problems: Problems
    reader: Reader

    @staticmethod
    def read(path: Path) -> "File":
        problems = Problems()
        return File(path, Section(), problems, Reader(problems)).read_another(path)

    def read_another(self, path: Path) -> "File":
        """A file that this one names. The two share their limits and their list of problems."""
        data = self.reader.read(path)
        return File(path, data, self.problems.about(data, str(path)), self.reader)

    def find_beside(self, what: str, name: str, shipped: dict[str, Path]) -> Path:
        """The path of a file that this one names."""
        return find_beside(self.path, what, name, shipped)


def read_yaml(path: Path) -> tuple[Section, Problems]:
    """The data and problems of a file that names no others."""
    file = File.read(path)
    return file.data, file.problems
