"""How large the numbers of some scenarios are, which settles the bounds of their observations."""

from typing import NamedTuple, TypeAlias

FOES = 4  # the nearest, whose fire a threat adds up

# The most that columns can hold. A key has names with spaces between: `column`, or `table.column` where
# tables differ. One that begins with ± goes as far below 0; the others start at 0.
Ceilings: TypeAlias = dict[str, float]


class Scales(NamedTuple):
    """The most of each, in a column's own terms. The defaults are the least that a space allows for."""

    amount: float = 16  # anything that one unit has or does, or that terrain gives
    worth: float = 16  # a unit's points, in average units
    harm: float = 64  # a unit's fire in one turn, in average units
