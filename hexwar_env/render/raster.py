"""Turns the SVG picture into pixels: PNG, arrays and GIF."""

import io
from collections.abc import Iterable, Sequence
from importlib.metadata import distribution

import numpy as np
import resvg_py
from numpy.typing import NDArray
from PIL import Image

from hexwar_env.render.picture import svg
from hexwar_env.render.scene import Data

LAST_FRAME_SECONDS = 3


def png(position: Data, events: Sequence[Data] = ()) -> bytes:
    # Matplotlib's copy of the font, so that a machine with no fonts gives the same pixels as any other.
    fonts = distribution("matplotlib").locate_file("matplotlib/mpl-data/fonts/ttf")
    return resvg_py.svg_to_bytes(
        svg(position, events),
        skip_system_fonts=True,
        font_files=[f"{fonts}/DejaVuSans.ttf", f"{fonts}/DejaVuSans-Bold.ttf"],
    )


def _image(position: Data, events: Sequence[Data]) -> Image.Image:
    return Image.open(io.BytesIO(png(position, events))).convert("RGB")


def rgb_array(position: Data, events: Sequence[Data] = ()) -> NDArray[np.uint8]:
    """The picture as (height, width, 3) bytes. The shape depends on the scenario alone."""
    return np.array(_image(position, events))


def gif(frames: Iterable[tuple[Data, Sequence[Data]]], seconds: float = 1.0) -> bytes:
    """A looping film of (position, events) frames, each shown for `seconds`."""
    images = [
        _image(*frame).quantize(255, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE) for frame in frames
    ]
    # Browsers play anything under 20 ms slowly.
    durations = [max(round(1000 * seconds), 20)] * (len(images) - 1) + [1000 * LAST_FRAME_SECONDS]
    film = io.BytesIO()
    images[0].save(film, "GIF", save_all=True, append_images=images[1:], duration=durations, loop=0)
    return film.getvalue()
