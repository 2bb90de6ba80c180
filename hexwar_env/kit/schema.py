"""The keys that a new game's unit types begin with."""

from typing import Annotated, Any

from pydantic import Field

from hexwar_env.core.limits import MAX_MOVE, MAX_NUMBER, MAX_RANGE
from hexwar_env.files.fields import WHOLE, Name, Positive, between
from hexwar_env.scenario import unit_type
from hexwar_env.scenario.unit_type import Mobility, RecordSheet


def whole(least: int = 0, most: int = MAX_NUMBER) -> Any:
    """The type of a key that takes a whole number."""
    return Annotated[int, between(least, most), WHOLE]


class UnitType(unit_type.UnitType):
    kind: Name = Field("piece", description="Picks its figure in pictures.")
    move: Annotated[int, between(0, MAX_MOVE), WHOLE] = Field(description="Movement points in one move.")
    health: Positive = Field(1, description="Damage that destroys it.")
    range: Annotated[int, between(1, MAX_RANGE), WHOLE] = Field(1, description="Of its attacks, in hexes.")

    @classmethod
    def figures(cls) -> dict[str, Any]:
        """The keys that kernels can read, with their types."""
        kinds = {key: field.annotation for key, field in cls.model_fields.items()}
        return {key: kind for key, kind in kinds.items() if kind in (int, bool, float)}

    @property
    def mobility(self) -> Mobility:
        return Mobility(self.move)

    def record_sheet(self) -> RecordSheet:
        own = (key for key in self.figures() if key != "points")
        return RecordSheet({key.replace("_", " "): str(getattr(self, key)) for key in own}, (), [])
