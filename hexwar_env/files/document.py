"""Plain data that remembers where each part of it was written."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from hexwar_env.files.suggest import fold, match

KeyPath = tuple[str | int, ...]


class Place(NamedTuple):
    """A line of a file, or a source without lines such as a `--set` option."""

    source: str
    line: int = 0

    def __str__(self) -> str:
        return f"{self.source}:{self.line}" if self.line else self.source


class Section(dict[str, Any]):
    """A mapping, with the place of each key."""

    def __init__(self, items: Mapping[str, Any] | None = None) -> None:
        super().__init__(items or {})
        self.places: dict[str | int, Place] = dict(getattr(items, "places", {}))

    def put(self, key: str, value: Any, place: Place | None) -> None:
        self[key] = value
        if place:
            self.places[key] = place


class Items(list[Any]):
    """A list, with the place of each item."""

    def __init__(self, items: list[Any] | tuple[Any, ...] = ()) -> None:
        super().__init__(items)
        self.places: dict[str | int, Place] = dict(getattr(items, "places", {}))


class Block(str):
    """Text of several lines, with the place of each line that is not blank."""

    places: dict[str | int, Place]


class Joined(str):
    """Text that was written on several lines, which YAML has run together."""


class Bare(str):
    """A number or a truth value, written without quotes."""

    FORM = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?(e[-+]?[0-9]+)?|true|false", re.IGNORECASE)


def lookup(data: object, key: str) -> Any:
    """The value under `key` however it was typed; None if there is none, or `data` is no mapping."""
    if not isinstance(data, dict):
        return None
    if key in data:
        return data[key]
    folded = fold(key)
    return next((value for written, value in data.items() if fold(written) == folded), None)


def without(data: Mapping[str, Any], key: str) -> Section:
    """A copy that lacks `key`."""
    rest = Section(data)
    rest.pop(match(key, data) or key, None)
    return rest


def locate(data: object, path: KeyPath) -> Place | None:
    """Where the value at `path` was written, or else the nearest thing that holds it."""
    place = None
    for step in path:
        key = match(step, data) if isinstance(data, dict) and step not in data else step
        if key is None:
            break
        place = getattr(data, "places", {}).get(key, place)
        if isinstance(data, list):
            data = data[key] if isinstance(key, int) and key < len(data) else None
        else:
            data = data[key] if isinstance(data, dict) else None
    return place


def merge(base: Mapping[str, Any], changes: Mapping[str, Any]) -> Section:
    """`base` with `changes` laid over it. Mappings merge key by key, and null removes a key.

    An inner mapping with another `kind` is a different thing, and replaces the old one whole.
    """
    merged = Section(base)
    spelled = {fold(key): key for key in base}
    for written, value in changes.items():
        key = written if written in base else spelled.pop(fold(written), written)
        if value is None and key in merged:
            del merged[key]
            continue
        if isinstance(value, dict) and isinstance(old := merged.get(key), dict):
            kinds = lookup(value, "kind"), lookup(old, "kind")
            if not all(kinds) or fold(kinds[0]) == fold(kinds[1]):
                value = merge(old, value)
        merged.put(key, value, getattr(changes, "places", {}).get(written))
    return merged
