"""The font files that a picture's text needs."""

import warnings
from functools import cache
from importlib.metadata import distribution

OUR_OWN = set("·…−")  # with ASCII, all that HexWar itself writes


class MissingFontWarning(UserWarning):
    """No font on this machine has some letters of a name."""


def fonts_for(text: str) -> list[str]:
    """Matplotlib's DejaVu, so that every machine gives the same pixels; then this machine's, for the rest."""
    unusual = {letter for letter in set(text) - OUR_OWN if not letter.isascii()}
    found = {letter: _font_with(letter) for letter in sorted(unusual)}
    if lacking := [letter for letter, font in found.items() if font is None]:
        fault = f"no font on this machine has {''.join(lacking)[:20]}, so the picture shows boxes instead"
        remedy = "install one that does, such as a Noto font, or save the picture as .svg"
        warnings.warn(f"{fault}; {remedy}", MissingFontWarning, stacklevel=1)
    return list(dict.fromkeys([*_shipped(), *filter(None, found.values())]))


def _shipped() -> list[str]:
    folder = distribution("matplotlib").locate_file("matplotlib/mpl-data/fonts/ttf")
    return [f"{folder}/DejaVuSans.ttf", f"{folder}/DejaVuSans-Bold.ttf"]


@cache
def _installed() -> list[str]:
    """Plain faces first."""
    from matplotlib.font_manager import findSystemFonts  # slow to import

    return sorted(findSystemFonts(), key=lambda path: ("Regular" not in path, "Sans" not in path, path))


@cache
def _font_with(letter: str) -> str | None:
    if _has(_shipped()[0], letter):
        return _shipped()[0]
    return next((font for font in _installed() if _has(font, letter)), None)


def _has(font: str, letter: str) -> bool:
    from matplotlib.ft2font import FT2Font

    try:
        return FT2Font(font).get_char_index(ord(letter)) != 0
    except (OSError, RuntimeError):  # a kind of font that cannot be read
        return False
