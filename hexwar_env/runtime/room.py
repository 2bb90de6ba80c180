"""How long each axis of the raw observation and the board must be, for a scenario or a family."""

from typing import Any, cast

import numpy as np

from hexwar_env.board.hexes import axial
from hexwar_env.core.limits import MAX_CONDITIONS
from hexwar_env.family import Family
from hexwar_env.observing.fields import raw_tables
from hexwar_env.runtime.stock import Stock


def room_for(stock: Stock) -> dict[str, int]:
    """By the axes' names. `r` and `q` are the map's, and `zones` is 1 under fog or if units come on later."""
    source, ruleset, types = stock.source, stock.ruleset, stock.source.units.values()
    room = {
        "side": 2,
        "unit": 2 * stock.sizes["side"],
        "type": min(len(types), stock.most_units),
        "ability": stock.sizes["abilities"],
        "location": max(len(ruleset.parts(unit).locations) for unit in types),
        "terrain": len(source.terrain),
        "objective": stock.most_objectives,
    }
    if isinstance(source, Family):
        missions = bool(source.settings.missions)
        room |= {"r": source.most_rows, "q": source.most_columns + (source.most_rows - 1) // 2}
        room |= {"condition": MAX_CONDITIONS * missions, "zones": int(missions or source.foggy)}
    else:
        row, column = cast(Any, np.array(source.grid, object).nonzero())
        q, r = axial(column, row)
        late = any(side.deploy == "player" or any(u.arrives for u in side.units) for side in source.sides)
        room |= {"r": int(np.ptp(r)) + 1, "q": int(np.ptp(q)) + 1}
        room |= {
            "condition": max(len(side.victory or ()) for side in source.sides),
            "zones": int(late or source.foggy),
        }
    for columns in raw_tables(ruleset).values():
        for axis, length, _ in (dimension for field in columns.values() for dimension in field.dimensions):
            if axis.one not in room:
                room[axis.one] = max(map(axis.most, types)) if axis.most else length
    return room
