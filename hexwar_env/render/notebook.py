"""HTML for a notebook's cell. Every word in it is escaped."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from html import escape

from hexwar_env.render.picture import svg
from hexwar_env.render.scene import Data, Scene

WIDTH = 800  # pixels
NO_MATHS = "tex2jax_ignore mathjax_ignore"  # or a name with two $ would be set as a formula


def picture(position: Data, events: Sequence[Data] = (), caption: str = "") -> str:
    """As an image, since pictures that are written into one page would share their ids."""
    scene, drawn = Scene(position), b64encode(svg(position, events).encode()).decode()
    words = escape(f"{scene.title}, {scene.round}: {scene.status}")
    image = f'<img src="data:image/svg+xml;base64,{drawn}" alt="{words}" width="{WIDTH}">'
    return f'<figure class="{NO_MATHS}">{image}<figcaption>{escape(caption)}</figcaption></figure>'


def table(headings: Sequence[str], rows: Iterable[Sequence[str]], caption: str) -> str:
    def line(tag: str, cells: Sequence[str]) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"

    lines = "".join([line("th", headings), *(line("td", row) for row in rows)])
    return f'<table class="{NO_MATHS}"><caption>{escape(caption)}</caption>{lines}</table>'
