"""Saving a Matplotlib figure whose labels hold users' names, in whatever script they are written."""

import contextlib
import io
import warnings

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.text import Text

from hexwar_env.render.fonts import fonts_for


def chart_bytes(figure: Figure, kind: str, dpi: int) -> bytes:
    """`kind` is png, svg or pdf. An SVG keeps its text as text, for the viewer's fonts to draw."""
    for axes in figure.axes:  # their labels are written only when asked for
        axes.get_xticklabels()
        axes.get_yticklabels()
    texts = figure.findobj(Text)
    families = _families_for("" if kind == "svg" else "".join(text.get_text() for text in texts))
    for text in texts:
        text.set(fontfamily=[*families, "sans-serif"], parse_math=False)  # a name with dollar signs is a name
    picture = io.BytesIO()
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "hexwar"}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", r"Glyph \d+ ")  # `fonts_for` has said so once, with the remedy
        figure.savefig(picture, format=kind, dpi=dpi)
    return picture.getvalue()


def _families_for(text: str) -> list[str]:
    families = dict[str, None]()
    for path in fonts_for(text):
        with contextlib.suppress(NotImplementedError):  # a font of bitmaps, as some of emoji are
            if not any(font.fname == path for font in fontManager.ttflist):
                fontManager.addfont(path)
            families[FontProperties(fname=path).get_name()] = None
    return list(families)
