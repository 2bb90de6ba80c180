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
GIF_COLOURS = 255  # one more marks the pixels that a frame leaves unchanged
FLAT_COLOURS = 96
PALETTE_SAMPLES = 5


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


def _palette(samples: Sequence[NDArray[np.uint8]]) -> Image.Image:
    """One palette for a whole film, or it would flicker: the flat colours exactly, and a spread for edges."""
    sheet = Image.fromarray(np.concatenate(samples))
    by_use = sorted(sheet.getcolors(sheet.width * sheet.height) or [], reverse=True)
    palette = sheet.quantize(GIF_COLOURS - FLAT_COLOURS, Image.Quantize.MAXCOVERAGE)
    flat = np.array([colour for _, colour in by_use[:FLAT_COLOURS]]).ravel().tolist()
    palette.putpalette(flat + (palette.getpalette() or []))
    return palette


def gif(frames: Iterable[tuple[Data, Sequence[Data]]], seconds: float = 1.0) -> bytes:
    """A looping film of (position, events) frames, each shown for `seconds`."""
    frames = list(frames)
    palette = _palette([rgb_array(*frame) for frame in frames[:: -1 - len(frames) // PALETTE_SAMPLES]])
    images = [_image(*frame).quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]
    # Browsers play anything under 20 ms slowly.
    durations = [max(round(1000 * seconds), 20)] * (len(images) - 1) + [1000 * LAST_FRAME_SECONDS]
    film = io.BytesIO()
    images[0].save(film, "GIF", save_all=True, append_images=images[1:], duration=durations, loop=0)
    return film.getvalue()
