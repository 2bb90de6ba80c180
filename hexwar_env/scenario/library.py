"""The unit types and terrain that a scenario can name: its own first, then the shipped ones."""

from collections.abc import Iterator
from functools import cache
from typing import Any, Generic, TypeVar

from hexwar_env.core.limits import MAX_UNITS
from hexwar_env.files.document import KeyPath, Section, lookup, merge, without
from hexwar_env.files.fields import read_name
from hexwar_env.files.model import Model, opened, validated
from hexwar_env.files.packages import SHIPPED_RULESETS
from hexwar_env.files.problems import Problems
from hexwar_env.files.reading import read_yaml
from hexwar_env.files.shipped import ruleset_files
from hexwar_env.files.suggest import match, quote, unknown
from hexwar_env.scenario.discovery import lineage, other_game, schema_of
from hexwar_env.scenario.unit_type import UnitType

M = TypeVar("M", bound=Model)
NOUNS = {"units": "unit type", "terrain": "terrain"}
MAX_DEFINITIONS = 2 * MAX_UNITS
MAX_EXTENDS = 32


@cache
def shipped(section: str, ruleset: str) -> Section:
    """The library's `units` or `terrain` for a ruleset, as written. It has those of the ones it extends."""
    definitions = Section()
    for path in (path for game in lineage(ruleset)[::-1] for path in ruleset_files(section, game).values()):
        data, problems = read_yaml(path)
        if not isinstance(written := lookup(data, section), dict):
            problems.add((section,), "is required, with `name: definition` pairs")
        problems.raise_any()
        definitions = merge(definitions, written)
    return definitions


class Catalogue(Generic[M]):
    """One section's definitions. Each is validated once, and is None if it has problems."""

    def __init__(self, model: type[M], section: str, ruleset: str, written: Any, problems: Problems) -> None:
        self._model, self._section, self.ruleset, self._problems = model, section, ruleset, problems
        self._noun = NOUNS[section]
        self._library = shipped(section, ruleset)
        self._written = dict(self._named(written))
        self._built: dict[tuple[str, bool], M | None] = {}
        self._extending: list[str] = []
        self.own = {name: self.get(name) for name in self._written}

    @property
    def names(self) -> list[str]:
        return list(self._written | self._library)

    def find(self, typed: object, path: KeyPath) -> str | None:
        """The name that `typed` spells; or None, with a problem noted at `path`."""
        if name := match(typed, self._written) or match(typed, self._library):
            return name
        other = next((r for r in SHIPPED_RULESETS if match(typed, shipped(self._section, r))), None)
        if other:
            self._problems.add(path, other_game(f"the {self._noun} {quote(typed)}", other, self.ruleset))
        else:
            self._problems.add(path, str(unknown(self._noun, typed, self.names)))
        return None

    def get(self, name: str, from_library: bool = False) -> M | None:
        from_library = from_library or name not in self._written
        if (name, from_library) not in self._built:
            written = (self._library if from_library else self._written)[name]
            self._built[name, from_library] = self._build(name, written, from_library)
        return self._built[name, from_library]

    def _named(self, written: Any) -> Iterator[tuple[str, Any]]:
        if written is not None and not isinstance(written, dict):
            self._problems.add((self._section,), f"expected `name: definition` pairs, found {quote(written)}")
        elif written and len(written) > MAX_DEFINITIONS:
            self._problems.add(
                (self._section,), f"has {len(written)} entries; the limit is {MAX_DEFINITIONS}"
            )
            self._problems.raise_any()
        elif written:
            for typed, definition in written.items():
                try:
                    yield read_name(typed), definition
                except ValueError as error:
                    self._problems.add((self._section, str(typed)), str(error))

    def _build(self, name: str, written: Any, from_library: bool) -> M | None:
        path = (self._section, name)
        if type(written) is self._model:
            return written
        if isinstance(written, Model):
            written = written.to_dict()
        if (typed := lookup(written, "extend")) is not None:
            if (base := self._base(name, typed, from_library)) is None:
                return None
            written = merge(opened(base, written), without(written, "extend"))
        if other := self._game_of_kind(kind := lookup(written, "kind")):
            self._problems.add((*path, "kind"), other_game(f"the kind {quote(kind)}", other, self.ruleset))
            return None
        return validated(self._model.model_validate, written, path, self._problems)

    def _base(self, name: str, typed: object, from_library: bool) -> M | None:
        path = (self._section, name, "extend")
        if (base := self.find(typed, path)) is None:
            return None
        # A definition that extends its own name changes the library's.
        if from_library or (base == name and base in self._library):
            return self.get(base, from_library=True)
        chain = [*self._extending, name]
        if base in chain:
            self._problems.add(path, f"goes round in a circle: {' -> '.join([*chain, base])}")
            return None
        if len(chain) > MAX_EXTENDS:
            self._problems.add(path, f"a chain of `extend` is longer than the limit of {MAX_EXTENDS}")
            self._problems.raise_any()
        self._extending.append(name)
        model = self.get(base)
        self._extending.pop()
        return model

    def _game_of_kind(self, kind: object) -> str | None:
        if kind is None or not self._model.KIND_KEYS or match(kind, self._model.KIND_KEYS):
            return None
        return next((r for r in SHIPPED_RULESETS if match(kind, schema_of(r).UnitType.KIND_KEYS)), None)


def library_units(ruleset: str) -> dict[str, UnitType]:
    """The shipped unit types of a ruleset, by name."""
    problems = Problems()
    catalogue = Catalogue(schema_of(ruleset).UnitType, "units", ruleset, None, problems)
    types = {name: unit for name in catalogue.names if (unit := catalogue.get(name))}
    problems.raise_any()
    return types
