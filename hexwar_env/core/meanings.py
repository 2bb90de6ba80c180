"""Notes on a record's fields, which say what their numbers mean. Positions and raw observations read them.

Every field of a ruleset's `State`, `Unit` and `Setup` is in the raw observation, unless it is DERIVED or its
name begins with an underscore.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar, get_args

T = TypeVar("T")

DERIVED = "derived"  # the rules need not be told it: a cache, a layout, an opinion, or the dice to come
FACE = "face"  # one of a hex's six
LEAD = "lead"  # the first side's over the second
TYPE = "type"  # an entry of `Setup.designs`
UNIT, SIDE, HEX = "unit", "side", "hex"  # or NOBODY

Derived = Annotated[T, DERIVED]
FaceNumber = Annotated[int, FACE]
UnitNumber = Annotated[int, UNIT]
SideNumber = Annotated[int, SIDE]
HexNumber = Annotated[int, HEX]


@dataclass(frozen=True)
class Axis:
    """What a table has an entry for, or a whole number a bit for. Tables with the same axes are joined."""

    one: str
    many: str
    counted_by: str = ""  # the field, beside the table, that says how many entries are in use
    most: Callable[[Any], int] | None = None  # the entries that a unit type needs


BY_SIDE = Axis("side", "sides")
BY_UNIT = Axis("unit", "units")
BY_TYPE = Axis("type", "types")
BY_ABILITY = Axis("ability", "abilities")
BY_LOCATION = Axis("location", "locations")
BY_CONDITION = Axis("condition", "conditions")
BY_TERRAIN = Axis("terrain", "terrains", "terrain_count")
BY_OBJECTIVE = Axis("objective", "objectives", "objective_count")


def is_derived(name: str, hint: Any) -> bool:
    """So is the field with no name in Python, by which the compiler tells rulesets apart."""
    return name.startswith("_") or not name.isidentifier() or DERIVED in get_args(hint)
