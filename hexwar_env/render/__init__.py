"""Pictures of a battle, drawn from plain data: `Battle.to_dict()`, and the `to_dict()` of its events."""

from hexwar_env.render.picture import svg
from hexwar_env.render.raster import gif, png, rgb_array
from hexwar_env.render.terminal import ansi

__all__ = ["ansi", "gif", "png", "rgb_array", "svg"]
