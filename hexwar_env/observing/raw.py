"""Writes the kernels that fill the raw observation's tables, from the list of their columns.

A loop over that list at run time takes five times as long as a line of code for each column.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, cast

import numpy as np

from hexwar_env.board.hexes import view_sign
from hexwar_env.compiler.kernels import inlined_kernel, kernel
from hexwar_env.compiler.memory import table_in
from hexwar_env.core.meanings import BY_SIDE, BY_TYPE, BY_UNIT
from hexwar_env.engine.ruleset import Ruleset
from hexwar_env.observing import frames
from hexwar_env.observing.fields import Dimension, Field, raw_tables

SINGLE = np.dtype(np.float32)
# The entry that a row shows; NOBODY in a spare one. Along other axes, each row shows the entry of its number.
ENTRIES = {
    BY_UNIT: "unit_in_row(game, frame, {row})",
    BY_TYPE: "type_in_row(frame, {row})",
    BY_SIDE: "{row} ^ frame.side",
}


@inlined_kernel
def table_of(memory: Any, starts: Any, table: int, battle: int, count: int) -> Any:
    """That of one battle among `count`, flat. Those of all the battles lie together."""
    size = starts[table + 1] - starts[table]
    return table_in(memory, 4 * (starts[table] * count + size * battle), SINGLE, size)


def writer_for(ruleset: Ruleset, fixed: bool) -> Callable[..., None]:
    """It writes the columns that the setup has `fixed`, or else the rest, and leaves spare rows alone."""
    lines = ["def write(game, frame, memory, starts, shapes, battle, count):"]
    for number, columns in enumerate(raw_tables(ruleset).values()):
        chosen = {place: field for place, field in enumerate(columns.values()) if field.is_fixed == fixed}
        if chosen:
            lines.append(f" table = table_of(memory, starts, {number}, battle, count)")
            dimensions = list(zip(*(field.dimensions for field in chosen.values()), strict=True))
            lines += _loops(number, dimensions)
            lines += _assignments(number, len(dimensions), len(columns), chosen)
    names = vars(frames) | {"table_of": table_of, "view_sign": view_sign, "__name__": __name__}
    exec(compile("\n".join(lines), __file__, "exec"), names)
    write: Any = names["write"]
    return cast(Callable[..., None], kernel(write))


def _loops(table: int, dimensions: Sequence[Sequence[Dimension]]) -> Iterator[str]:
    """For each dimension, as all the columns have it."""
    for depth, alike in enumerate(dimensions):
        bounds = {f"shapes[{table}, {depth}]", *(each.used for each in alike if each.used)}
        most, indent = min(each.length for each in alike), " " * (1 + depth)
        yield f"{indent}for row{depth} in range(min({most}, {', '.join(sorted(bounds))})):"
        yield f"{indent} entry{depth} = {ENTRIES.get(alike[0].axis, '{row}').format(row=f'row{depth}')}"
        yield f"{indent} if entry{depth} == NOBODY: continue"


def _assignments(table: int, depth: int, width: int, columns: dict[int, Field]) -> Iterator[str]:
    row, indent = "0", " " * (1 + depth)
    for outer in range(depth):
        row = f"({row}) * shapes[{table}, {outer}] + row{outer}"
    yield f"{indent}numbers = table[({row}) * {width}:]"
    yield from (f"{indent}numbers[{place}] = {field.code}" for place, field in columns.items())
