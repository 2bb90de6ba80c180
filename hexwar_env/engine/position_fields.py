"""The fields that a package's ruleset adds to `State` and `Unit`, as keys of its positions."""

from types import GenericAlias
from typing import Annotated, Any, NamedTuple, get_args, get_origin

import numpy as np
from pydantic import create_model

from hexwar_env.compiler.records import Long, Record, Table, offset_of
from hexwar_env.core.meanings import is_derived
from hexwar_env.engine.position import OR_NULL, Position, UnitPosition
from hexwar_env.text.parsing import LARGEST

FORMS = ("number", "flag", "unit", "side", "hex")
NUMBER, FLAG, UNIT, SIDE, HEX = range(len(FORMS))
WRITTEN_AS = (int, bool, str | None, int, tuple[int, int] | None)
SINGLE = -1  # in place of a table's length


class Slot(Record):
    """Where a field lies in its record, and what it may hold."""

    offset: Long
    width: Long  # in bytes
    length: Long
    form: Long
    signed: Long
    least: Long
    most: Long


class AddedField(NamedTuple):
    name: str
    form: int
    length: int
    slot: bytes


def added_fields(record: type[Record], base: type[Record]) -> list[AddedField]:
    """Those that `base` lacks. One that is derived is worked out, and so not kept."""
    kept = (name for name, hint in record.hints.items() if not is_derived(name, hint))
    return [_described(record, name) for name in kept if name not in base.hints]


def _described(record: type[Record], name: str) -> AddedField:
    hint, kind = record.hints[name], record.dtype[name]
    if kind.base.kind not in "biu" or kind.ndim > 1:
        raise TypeError(
            f"{record.__name__}.{name} cannot be kept in a position, which holds whole numbers, flags and "
            f"plain tables of them. If the rules work it out from other fields, call it _{name}"
        )
    if get_origin(hint) is Annotated and get_origin(get_args(hint)[0]) is Table:
        [hint] = get_args(get_args(hint)[0])
    notes = get_args(hint)[1:]
    form = FLAG if hint is bool else next((FORMS.index(n) for n in FORMS[UNIT:] if n in notes), NUMBER)
    least, most = 0, 1
    if form == NUMBER:
        span = next((note for note in notes if isinstance(note, range)), range(1 - LARGEST, LARGEST))
        least, most = max(span.start, np.iinfo(kind.base).min), min(span.stop - 1, np.iinfo(kind.base).max)
    length, slot = kind.shape[0] if kind.ndim else SINGLE, Slot.zeros(1)
    slot[0] = (
        offset_of(record.dtype, name),
        kind.base.itemsize,
        length,
        form,
        kind.base.kind == "i",
        least,
        most,
    )
    return AddedField(name, form, length, slot.tobytes())


def with_added_keys(
    position: type[Position], of_state: list[AddedField], of_unit: list[AddedField]
) -> type[Position]:
    if not of_state and not of_unit:
        return position
    listing = get_args(position.model_fields["units"].annotation)[0]
    unit: type[UnitPosition] = _with_keys(get_args(listing)[0], of_unit)
    units = list[unit] | None, position.model_fields["units"]  # type: ignore[valid-type]
    return _with_keys(position, of_state, units=units)  # type: ignore[no-any-return]


def _with_keys(part: Any, fields: list[AddedField], **keys: Any) -> Any:
    for field in fields:
        if field.name in part.model_fields or hasattr(part, field.name):
            raise TypeError(f"a position already has a key {field.name!r}; give the field another name")
        item = WRITTEN_AS[field.form]
        kind: Any = item if field.length == SINGLE else GenericAlias(list, item)
        nullable = field.form in (UNIT, HEX) and field.length == SINGLE
        keys[field.name] = Annotated[kind, OR_NULL] if nullable else kind | None, None
    return create_model(part.__name__, __base__=part, **keys)
