"""Fog as it is written (B16)."""

from typing import Annotated

from pydantic import Field

from hexwar_env.core.limits import MAX_RANGE
from hexwar_env.files.fields import WHOLE, between
from hexwar_env.files.model import Model

Sight = Annotated[int, between(1, MAX_RANGE), WHOLE]


class Fog(Model):
    sight: Sight = Field(description="How many hexes a unit sees, unless its type has a `sight`.")
