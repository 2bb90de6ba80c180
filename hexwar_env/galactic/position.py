"""Galactic Warfare's own keys in a position."""

from typing import Annotated, Literal

from hexwar_env.engine.position import (
    OR_NULL,
    WHERE_IT_APPLIES,
    DecisionPosition,
    Position,
    UnitPosition,
)


class GalacticUnit(UnitPosition):
    wounds: int | None = None
    """Left. Default: `health`, or else as at the start."""
    waiting: bool | None = None
    """It can still be activated in this turn. Default: true, where that is possible."""
    withdrew: bool = False
    """It left an engagement in this turn."""
    fight: Annotated[str | None, OR_NULL] = None
    """The enemy that it has declared against."""
    engaged: bool = False
    """For display."""


class GalacticDecision(DecisionPosition):
    first: Annotated[Literal["move", "shoot"], WHERE_IT_APPLIES] = "move"
    """Which the activated model does first."""
    moved: Annotated[bool, WHERE_IT_APPLIES] = False
    """It has changed hex in this activation."""
    fired: Annotated[dict[str, int] | None, WHERE_IT_APPLIES] = None
    """Its shots so far, by weapon."""


class GalacticPosition(Position):
    first_side: Literal[0, 1] = 0
    """Who has the first turn of each round."""
    turn: Literal[0, 1] | None = None
    """Whose it is. Default: the deciding side's, or else `first_side`."""
    decision: GalacticDecision | None = None
    units: list[GalacticUnit] | None = None
    known: Annotated[list[GalacticUnit] | None, WHERE_IT_APPLIES] = None
