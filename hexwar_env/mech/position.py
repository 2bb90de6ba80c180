"""The mech game's own keys in a position."""

from collections.abc import Sequence
from typing import Annotated

from hexwar_env.engine.position import (
    OR_NULL,
    WHERE_IT_APPLIES,
    DecisionPosition,
    Part,
    Position,
    UnitPosition,
)


class MechAbility(Part):
    charges: int | None = None
    """Allocated and not yet used. Default: none, or all for an ability that needs neither E nor crew."""
    extra_crew: int = 0
    fired: int = 0
    """Uses since recoil was reset."""
    ammo: Annotated[int | None, WHERE_IT_APPLIES] = None
    """Left. Default: as at the start."""
    shield: Annotated[int | None, WHERE_IT_APPLIES] = None
    """Points left. Default: all that its charges give."""
    lost: bool | None = None
    """Default: true if its location has 0 AP."""


class MechUnit(UnitPosition):
    facing: str | None = None
    """E, SE, SW, W, NW or NE. Default: as at the start."""
    energy: int | None = None
    """In store. Default: as at the start, less what its charges cost."""
    energy_owed: int = 0
    """Drained beyond the store."""
    moved: Annotated[bool, WHERE_IT_APPLIES] = False
    """In this round. It is written only under house rules, as no rule of the book reads it."""
    crew: int | None = None
    """Not allocated. Default: all whom its charges do not need."""
    initiative: int | None = None
    """Default: what an average roll gives."""
    order: Annotated[int | None, OR_NULL] = None
    """Its place in the initiative order, worst first. Default: by `initiative`, and then as listed."""
    ap: dict[str, int] | None = None
    """Left, by location. Default: as at the start."""
    abilities: dict[str, MechAbility] | None = None
    target: Annotated[str | None, WHERE_IT_APPLIES, OR_NULL] = None
    """A missile's."""
    launched: Annotated[int | None, WHERE_IT_APPLIES] = None
    """The round in which a missile was. Default: the last."""
    battery: int | None = None
    """For display, like `shield`."""
    shield: int | None = None


class MechShot(Part):
    weapon: str
    target: str


class MechDecision(DecisionPosition):
    ability: Annotated[str | None, WHERE_IT_APPLIES] = None
    """The one being allocated to. Default: the next after those that have been."""
    volley: Annotated[Sequence[MechShot], WHERE_IT_APPLIES] = ()
    """The shots declared so far."""


class MechPosition(Position):
    last_place: int = 1
    """In this round's initiative order, even if that unit has gone since."""
    decision: MechDecision | None = None
    units: list[MechUnit] | None = None
    known: Annotated[list[MechUnit] | None, WHERE_IT_APPLIES] = None
