"""A ruleset's events and actions as tables, so that an export writes them with no code for each.

A field's reader is plain Python. It is called here with every number that it could be given.
"""

import json
from collections.abc import Sequence
from dataclasses import MISSING, fields
from typing import Any, get_args

from numpy.typing import NDArray

from hexwar_env.core.actions import readers_of
from hexwar_env.core.events import EVENTS, Event, HexCoordinates, Names, Reader, plain
from hexwar_env.core.limits import MAX_ABILITIES, MAX_LOCATIONS, MAX_UNITS
from hexwar_env.embedded.contents import PLAIN, Shape
from hexwar_env.engine.ruleset import Ruleset
from hexwar_env.engine.stage import Stage


def as_json(value: Any) -> str:
    return json.dumps(plain(value), ensure_ascii=False, separators=(",", ":"))


def events_of(ruleset: Ruleset) -> list[type[Event]]:
    """Its own, and those that every game has."""
    homes = {_home(base) for base in (Event, *type(ruleset).__mro__)}
    return sorted((kind for kind in EVENTS.values() if _home(kind) in homes), key=lambda kind: kind.event)


def _home(kind: type) -> str:
    """A user's package, or a folder of ours."""
    return kind.__module__.removeprefix("hexwar_env.").partition(".")[0]


def _tabulate(read: Reader, names: Names, unit: Any, past: int) -> list[str]:
    """From −1 up. Past the end of the table, a number stands for itself."""
    values: list[Any] = []
    for number in range(-1, past):
        try:
            values.append(read(names, unit, number))
        except LookupError:
            values.append(number)
    while values and (values[-1] is True and len(values) > 3 or as_json(values[-1]) == str(len(values) - 2)):  # noqa: RUF021
        values.pop()
    return list(map(as_json, values))


def describe_shapes(
    ruleset: Ruleset, stage: Stage, lists: list[Sequence[str | bytes]]
) -> tuple[NDArray[Any], int]:
    """The shapes, and the list of the hexes. The lists that they name are added to `lists`."""
    names, known = stage.names, dict[Reader, tuple[int, bool]]()

    def add(*more: Sequence[str]) -> int:
        lists.extend(more)
        return len(lists) - len(more)

    def values_of(read: Reader) -> tuple[int, bool]:
        if read not in known:
            try:
                known[read] = add(_tabulate(read, names, None, max(stage.chart.hex_count, MAX_UNITS))), False
            except TypeError:  # it looks at the unit
                parts, units = max(MAX_ABILITIES, MAX_LOCATIONS), range(len(names.units))
                known[read] = add(*(_tabulate(read, names, unit, parts) for unit in units)), True
        return known[read]

    kinds = [
        (0, ["kind", kind.kind, *(field.name for field in fields(kind))], fields(kind), readers_of(kind))
        for kind in ruleset.actions
    ]
    kinds += [
        (kind.code, ["event", kind.event, *kind.details], (), list(kind.readers))
        for kind in events_of(ruleset)
    ]
    shapes = Shape.zeros(len(kinds))
    for shape, (code, keys, defaulting, readers) in zip(shapes, kinds, strict=True):
        defaults = [as_json(None if field.default is MISSING else field.default) for field in defaulting]
        shape.code, shape.words, shape.defaults = code, add(keys), add(defaults)
        for field, read in enumerate(readers):
            shape.tables[field], shape.by_unit[field] = values_of(read) if read else (PLAIN, False)
    return shapes, values_of(get_args(HexCoordinates)[1])[0]
