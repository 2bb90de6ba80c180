"""The tables and columns of the raw observation, which follow from a ruleset's records and their notes."""

from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any, NamedTuple, get_args, get_origin

import numpy as np

from hexwar_env.compiler.records import Record, Table
from hexwar_env.core.limits import MAX_UNITS
from hexwar_env.core.meanings import BY_TYPE, BY_UNIT, FACE, HEX, LEAD, SIDE, TYPE, UNIT, Axis, is_derived
from hexwar_env.engine.ruleset import Ruleset

# How the side that observes reads a number with such a note.
READINGS = {
    UNIT: "row_of_unit(game, frame, {})",
    SIDE: "side_of(frame, {})",
    TYPE: "frame.type_rows[{}]",
    FACE: "face_of(frame, {})",
    LEAD: "view_sign(frame.side) * {}",
}


class Dimension(NamedTuple):
    axis: Axis
    length: int
    used: str = ""  # the code for the number of entries in use


class Field(NamedTuple):
    """One column."""

    name: str
    code: str  # for its value, with `entry0` for its first dimension's index, and so on
    dimensions: tuple[Dimension, ...] = ()
    owner: str = ""  # the table of records that it is in, for when two have fields of one name
    is_fixed: bool = False  # by the setup
    is_flag: bool = False

    @property
    def table(self) -> str:
        """Such as `battle`, `units` or `unit_abilities`."""
        axes = [dimension.axis for dimension in self.dimensions]
        return "_".join([*(axis.one for axis in axes[:-1]), axes[-1].many]) if axes else "battle"

    @property
    def has_spare_rows(self) -> bool:
        return any(each.used or each.axis in (BY_UNIT, BY_TYPE) for each in self.dimensions)


@cache
def raw_tables(ruleset: Ruleset) -> dict[str, dict[str, Field]]:
    """By table and column."""
    found = [
        *_fields_of(ruleset.state, Field("", "game.state")),
        *_fields_of(ruleset.unit, Field("", "game.units[entry0]", (Dimension(BY_UNIT, MAX_UNITS),))),
        *_fields_of(ruleset.setup, Field("", "game.setup", owner="setup", is_fixed=True)),
    ]
    tables: dict[str, dict[str, Field]] = {}
    for field in found:
        columns = tables.setdefault(field.table, {})
        columns[f"{field.owner}_{field.name}" if field.name in columns else field.name] = field
    for name, columns in tables.items():
        if padded := [
            field for field in columns.values() if len(field.dimensions) == 1 and field.has_spare_rows
        ]:
            tables[name] = {"present": padded[-1]._replace(code="1", is_flag=True)} | columns
    return dict(sorted(tables.items()))


def _fields_of(record: type[Record], within: Field) -> Iterator[Field]:
    for name, hint in record.hints.items():
        if is_derived(name, hint):
            continue
        kind, (item, notes), depth = record.dtype[name], _unwrapped(hint), len(within.dimensions)
        field = within._replace(name=f"{within.name}_{name}".lstrip("_"), code=f"{within.code}.{name}")
        axes = [note for note in notes if isinstance(note, Axis)]
        if not axes:
            for index in np.ndindex(kind.shape):
                code = field.code + "".join(f"[{place}]" for place in index)
                numbered = "_".join([field.name, *map(str, index)])
                yield from _columns_of(item, notes, field._replace(name=numbered, code=code))
        elif not kind.shape:
            code, bits = f"int({field.code}) >> entry{depth} & 1", Dimension(axes[0], 8 * kind.itemsize)
            yield field._replace(code=code, dimensions=(*field.dimensions, bits), is_flag=True)
        else:
            counts = [f"{within.code}.{a.counted_by}" * (a.counted_by in record.hints) for a in axes]
            own = (Dimension(*each) for each in zip(axes, kind.shape, counts, strict=True))
            code = field.code + "".join(f"[entry{depth + place}]" for place in range(len(axes)))
            field = field._replace(code=code, dimensions=(*field.dimensions, *own))
            yield from _columns_of(
                item, notes, field._replace(name=within.name, owner=name) if kind.base.names else field
            )


def _unwrapped(hint: Any) -> tuple[Any, tuple[Any, ...]]:
    """The type of a field, or of a table's entries, and all its notes."""
    if get_origin(hint) is Table:
        return _unwrapped(get_args(hint)[0])
    if get_origin(hint) is not Annotated:
        return hint, ()
    item, notes = _unwrapped(get_args(hint)[0])
    return item, (*notes, *get_args(hint)[1:])


def _columns_of(item: Any, notes: tuple[Any, ...], field: Field) -> Iterator[Field]:
    if issubclass(item, Record):
        yield from _fields_of(item, field)
    elif HEX in notes:
        for place, axis in enumerate("qr"):
            name = f"{field.name}_{axis}".removeprefix("hex_")
            yield field._replace(name=name, code=f"cell_of(game, frame, {field.code})[{place}]")
    else:
        reading = next((READINGS[note] for note in READINGS if note in notes), "{}")
        name = "type" if TYPE in notes else field.name
        yield field._replace(name=name, code=reading.format(field.code), is_flag=item is bool)
