"""All that house rules import: from here, and from `.mech` or `.galactic`. See docs/house-rules.md."""

from hexwar_env.board.units import distance
from hexwar_env.compiler.kernels import checked_kernel as kernel
from hexwar_env.core.dice import purpose, roll
from hexwar_env.core.events import Event, UnitName
from hexwar_env.core.log import log
from hexwar_env.engine.extending import Key

__all__ = ["Event", "Key", "UnitName", "distance", "kernel", "log", "purpose", "roll"]
