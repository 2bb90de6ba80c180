"""Turns the SVG picture into pixels: PNG, arrays and GIF."""

import io
from collections.abc import Iterable, Sequence

import numpy as np
import resvg_py
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from hexwar_env.render.fonts import fonts_for
from hexwar_env.render.picture import svg
from hexwar_env.render.scene import Data

LAST_FRAME_SECONDS = 3
GIF_COLOURS = UNCHANGED = 255  # the colour after the last marks the pixels that a frame leaves as they are
LEFT_IN_PLACE, END_OF_GIF = 1, b";"
FLAT_COLOURS = 96
PALETTE_SAMPLES = 5


def png(position: Data, events: Sequence[Data] = ()) -> bytes:
    picture = svg(position, events)
    return resvg_py.svg_to_bytes(picture, skip_system_fonts=True, font_files=fonts_for(picture))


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
    # Browsers play anything under 20 ms slowly.
    durations = [max(round(1000 * seconds), 20)] * (len(frames) - 1) + [1000 * LAST_FRAME_SECONDS]
    film, before = list[bytes](), None
    for frame, duration in zip(frames, durations, strict=True):  # Pillow's `save` would hold them all
        image = _image(*frame).quantize(palette=palette, dither=Image.Dither.NONE)
        pixels = np.array(image)
        if before is None:
            image.putpalette([*(palette.getpalette() or []), *[0] * 3 * 256][: 3 * 256])
            film += GifImagePlugin.getheader(image, info={"loop": 0})[0]
            film += GifImagePlugin.getdata(image, duration=duration, disposal=LEFT_IN_PLACE)
        else:
            changes = Image.fromarray(np.where(pixels == before, np.uint8(UNCHANGED), pixels))
            film += GifImagePlugin.getdata(
                changes, duration=duration, disposal=LEFT_IN_PLACE, transparency=UNCHANGED
            )
        before = pixels
    return b"".join([*film, END_OF_GIF])
