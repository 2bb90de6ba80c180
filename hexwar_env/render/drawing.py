"""SVG elements, and where hexes lie on the page.

Nothing has an `id` or a style sheet, so any number of pictures can be pasted into one web page.
"""

import math
from collections.abc import Iterable
from html import escape

from hexwar_env.render.looks import FAINT_INK, INK
from hexwar_env.render.scene import Hex

Point = tuple[float, float]

# In the map's own units a hex's corners are 100 from its centre.
COLUMN_STEP = 174
ROW_STEP = 150
CORNERS = ((87, -50), (87, 50), (0, 100), (-87, 50), (-87, -50), (0, -100))  # face n starts at corner n
TILE = "m0-96l83 48v96l-83 48-83-48v-96z"
LETTER_WIDTH = 0.55  # of the font size, on average, in DejaVu Sans


def tag(name: str, *children: str, **attributes: str | float) -> str:
    """An element; `stroke_width=2` becomes `stroke-width="2"`."""
    listed = "".join(
        f' {key.replace("_", "-")}="{escape(value) if isinstance(value, str) else f"{round(value, 3):g}"}"'
        for key, value in attributes.items()
    )
    return f"<{name}{listed}>{''.join(children)}</{name}>" if children else f"<{name}{listed}/>"


def placed(at: Point, *children: str, scale: float = 1, turn: float = 0) -> str:
    return tag(
        "g", *children, transform=f"translate({at[0]:.1f} {at[1]:.1f})scale({scale:.4g})rotate({turn:g})"
    )


def text(
    words: str,
    at: Point,
    size: float,
    fill: str = INK,
    anchor: str = "start",
    bold: bool = False,
    aside: str = "",
) -> str:
    """A line of text, centred on `at` from top to bottom. An `aside` follows it in fainter ink."""
    return tag(
        "text",
        escape(words),
        tag("tspan", escape(aside), dx=size / 2, fill=FAINT_INK) if aside else "",
        x=at[0],
        y=at[1] + 0.36 * size,
        font_size=size,
        fill=fill,
        text_anchor=anchor,
        font_weight="bold" if bold else "normal",
    )


def shortened(words: str, letters: int) -> str:
    """At most so many letters. The end is kept, because that is where like units' names differ."""
    return words if len(words) <= letters else f"{words[: letters - 4]}…{words[-3:]}"


def line(points: Iterable[Point], colour: str, width: float, **attributes: str | float) -> str:
    route = "M" + "L".join(f"{x:.0f} {y:.0f}" for x, y in points)
    return tag("path", d=route, fill="none", stroke=colour, stroke_width=width, **attributes)


def stamped(shape: str, points: Iterable[Point], fill: str, **attributes: str | float) -> str:
    """One path that repeats a relative `shape` at every point."""
    route = "".join(f"M{x:g} {y:g}{shape}" for x, y in points) if shape else ""
    return tag("path", d=route, fill=fill, **attributes) if route else ""


def star(at: Point, tips: int, outer: float, inner: float, fill: str, **attributes: str | float) -> str:
    spokes = [(math.pi * n / tips, inner if n % 2 else outer) for n in range(2 * tips)]
    points = " ".join(f"{at[0] + r * math.sin(a):.0f},{at[1] - r * math.cos(a):.0f}" for a, r in spokes)
    return tag("polygon", points=points, fill=fill, **attributes)


def centre(at: Hex) -> Point:
    column, row = at
    return COLUMN_STEP * (column + row % 2 / 2), ROW_STEP * row
