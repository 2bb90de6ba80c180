"""NumPy records declared as annotated classes, so that mypy and Numba see the same named fields."""

import contextlib
import inspect
import math
import mmap
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Protocol, TypeVar, get_args, get_origin, overload

import numpy as np
from numpy.typing import NDArray

from hexwar_env.compiler.lane_types import Floats, Ints, Span

Item = TypeVar("Item", covariant=True)
Kind = TypeVar("Kind", bound="Record")

Byte = Annotated[int, np.int8]
Short = Annotated[int, np.int16]
Index = Annotated[int, np.uint16]  # never add or subtract two: Numba would make the result unsigned
Long = Annotated[int, np.int64]
Double = Annotated[float, np.float64]

CACHE_LINE = 64
LATER = 1  # as a column's last note: it goes at the end of its row, so that older columns keep their places
LONG_TABLE = 2048  # bytes. It starts on a cache line, so that its lanes do not straddle two

_PLAIN: dict[type, type] = {int: np.int32, float: np.float32, bool: np.bool_}


class Table(Protocol[Item]):
    """An array. In a record, `Annotated[Table[int], 8, 4]` is a field of 8 × 4 ints."""

    @overload
    def __getitem__(self, index: int | tuple[int, ...], /) -> Item: ...
    @overload
    def __getitem__(self: "Table[int]", index: Span | Ints, /) -> Ints: ...
    @overload
    def __getitem__(self: "Table[float]", index: Span | Ints, /) -> Floats: ...
    @overload
    def __getitem__(self, index: slice, /) -> Any: ...
    def __setitem__(self, index: int | tuple[int, ...] | Span, value: Any, /) -> None: ...
    def __len__(self) -> int: ...


def _format(hint: Any) -> np.dtype[Any]:
    if get_origin(hint) is not Annotated:
        return np.dtype(_PLAIN.get(hint) or hint.dtype)
    kind, *notes = get_args(hint)
    if get_origin(kind) is Table:
        return np.dtype((_format(get_args(kind)[0]), tuple(n for n in notes if isinstance(n, int))))
    return np.dtype(notes[0]) if isinstance(notes[0], type) else _format(kind)


class Fields(np.void):  # type: ignore[misc]
    """A record whose fields are attributes in Python too. `np.record` does that, at ten times the cost."""

    __setattr__ = np.void.__setitem__

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except (ValueError, IndexError):
            raise AttributeError(name) from None


def _alignment(hint: Any) -> int:
    """NumPy forgets a structure's alignment when it is given a class, so we keep track."""
    if get_origin(hint) is Annotated and get_origin(table := get_args(hint)[0]) is Table:
        return CACHE_LINE if _format(hint).itemsize >= LONG_TABLE else _alignment(get_args(table)[0])
    return int(getattr(hint, "alignment", _format(hint).alignment))


def _record(names: list[str], formats: list[Any], offsets: list[int], size: int) -> np.dtype[Any]:
    layout: Any = {"names": names, "formats": formats, "offsets": offsets, "itemsize": size}
    return np.dtype((Fields, np.dtype(layout, align=True)))


def sparse_zeros(dtype: np.dtype[Any], *shape: int) -> NDArray[Any]:
    """Only the pages that are written take memory."""
    pages = mmap.mmap(-1, max(1, math.prod(shape) * dtype.itemsize), access=mmap.ACCESS_COPY)
    if sys.platform == "linux":  # or one byte written could take 2 MB
        with contextlib.suppress(OSError):  # the system has no huge pages
            pages.madvise(mmap.MADV_NOHUGEPAGE)
    return np.ndarray(shape, dtype, pages)


class Record:
    """Subclasses are never instantiated: they describe `dtype`, and give its elements a type."""

    dtype: ClassVar[np.dtype[Any]]
    alignment: ClassVar[int]
    short_size: ClassVar[int]  # the bytes before its long tables
    hints: ClassVar[dict[str, Any]] = {}

    def __init_subclass__(cls) -> None:
        own = {
            k: v for k, v in inspect.get_annotations(cls).items() if not str(v).startswith("typing.ClassVar")
        }
        if hidden := [name for name in own if hasattr(np.void, name)]:
            raise TypeError(f"NumPy's own attributes would hide the fields {hidden} of {cls.__name__}")
        inherited = (getattr(base, "hints", {}).items() for base in cls.__bases__)
        cls.hints = {name: hint for hints in inherited for name, hint in hints} | own
        formats = {name: _format(hint) for name, hint in cls.hints.items()}
        offsets, end, cls.alignment = {}, 0, 1
        # Tables come last, smallest first, so that what is in use lies close together.
        for name in sorted(formats, key=lambda name: max(formats[name].itemsize, CACHE_LINE)):
            alignment = _alignment(cls.hints[name])
            offsets[name] = end + -end % alignment
            end, cls.alignment = offsets[name] + formats[name].itemsize, max(cls.alignment, alignment)
        cls.short_size = min((offsets[n] for n in formats if formats[n].itemsize >= LONG_TABLE), default=end)
        cls.dtype = _record(
            [*formats], [*formats.values()], [offsets[name] for name in formats], end + -end % cls.alignment
        )

    @classmethod
    def zeros(cls, *shape: int) -> NDArray[Any]:
        # Made as bytes, since NumPy looks through every field whenever it makes records.
        spacious = np.zeros(math.prod(shape) * cls.dtype.itemsize + cls.alignment, np.uint8)
        start = -spacious.ctypes.data % CACHE_LINE if cls.alignment == CACHE_LINE else 0
        return np.ndarray(shape, cls.dtype, spacious, start)

    @classmethod
    def sparse_zeros(cls, count: int) -> NDArray[Any]:
        """With this, tables can be declared at the limits."""
        return sparse_zeros(cls.dtype, count)


def extended(record: type[Kind], fields: Mapping[str, Any]) -> type[Kind]:
    """With further fields, or with other types for some that it has."""
    return type(record.__name__, (record,), {"__annotations__": dict(fields)})


class Row(Record):
    """A row of an observation: each field is `Annotated[float, "what it means"]`; `values` is all of them."""

    columns: ClassVar[dict[str, str]]
    values: Annotated[Table[float], 1]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        notes = {name: get_args(hint)[1:] for name, hint in cls.hints.items() if name != "values"}
        cls.columns = {name: notes[name][0] for name in sorted(notes, key=lambda name: notes[name][1:])}
        width = len(cls.columns)
        formats = [np.float32] * width + [(np.float32, width)]
        cls.dtype = _record([*cls.columns, "values"], formats, [*range(0, 4 * width, 4), 0], 4 * width)

    @classmethod
    def set_of(cls, *columns: str) -> int:
        return column_set(list(cls.columns), columns)


def column_set(offered: Sequence[str], columns: Iterable[str]) -> int:
    """A bit for each of the columns, by its place among those offered. All after the 62nd share one."""
    return sum({1 << min(offered.index(column), 62) for column in columns})


class Columns(Record):
    """Rows kept column by column: `rows.cover[3]` is the fourth row's cover. `values` is all of them."""

    row: ClassVar[type[Row]]

    def __init_subclass__(cls, row: type[Row], length: int) -> None:
        width, cls.row, cls.alignment = len(row.columns), row, CACHE_LINE
        formats = [(np.float32, length)] * width + [(np.float32, (width, length))]
        size = 4 * width * length
        names, offsets = [*row.columns, "values", "one_row"], [*range(0, size, 4 * length), 0, 0]
        cls.dtype = _record(names, [*formats, row.dtype], offsets, size)

    if TYPE_CHECKING:
        values: Any
        one_row: Any  # of no use but for its type

        def __getattr__(self, column: str) -> Table[float]: ...


def offset_of(record: np.dtype[Any], field: str) -> int:
    return int(record.fields[field][1])  # type: ignore[index]


def spare_bytes(record: np.dtype[Any], table: str, used: int) -> int:
    """Those after a table's first entries, if it is the record's last field; else 0."""
    start = offset_of(record, table)
    is_last = start == max(offset_of(record, name) for name in record.names or ())
    return (record.itemsize - start - used * record[table].base.itemsize) * is_last


def copy_records(records: NDArray[Any]) -> NDArray[Any]:
    """NumPy copies padded records field by field; as bytes it is one `memcpy`."""
    return np.ndarray(records.shape, records.dtype, bytearray(records.tobytes()))
