"""Tiled's four hex layouts, and where their cells go on a grid whose odd rows sit to the right."""

from itertools import product
from math import dist, floor
from typing import NamedTuple

from hexwar_env.tiled.parts import Document

Cell = tuple[int, int]  # Tiled's x and y


class Layout(NamedTuple):
    """A flat-topped map is turned a quarter clockwise, as swapping x and y would mirror it."""

    document: Document
    first: Cell  # the corners of what is kept
    last: Cell

    @property
    def flat_topped(self) -> bool:
        return self.document.staggeraxis == "x"

    @property
    def size(self) -> tuple[int, int]:
        """In columns and rows."""
        column, row = self.hex((self.last[0], self.first[1]) if self.flat_topped else self.last)
        return column + 1, row + 1

    def hex(self, cell: Cell) -> tuple[int, int]:
        """[column, row]. A top row that sits to the right must be odd, so an empty one goes above it."""
        (x, y), (left, top) = cell, self.first
        if self.flat_topped:  # what was shifted down is now shifted left
            return self.last[1] - y, x - left + (not self._is_shifted(left))
        return x - left, y - top + self._is_shifted(top)

    def cell_at(self, x: float, y: float) -> Cell:
        """The cell whose centre is nearest to a pixel, as in Tiled."""
        width, height = self.document.tilewidth & ~1, self.document.tileheight & ~1
        if self.flat_topped:
            x, y, width, height = y, x, height, width
        pitch = (height + self.document.hexsidelength) // 2

        def centre(cell: Cell) -> tuple[float, float]:
            return width * (cell[0] + 0.5 + self._is_shifted(cell[1]) / 2), pitch * cell[1] + height / 2

        along, line = floor(x / width), floor(y / pitch)
        near = product((along - 1, along), (line - 1, line))
        along, line = min(near, key=lambda cell: dist(centre(cell), (x, y)))
        return (line, along) if self.flat_topped else (along, line)

    def _is_shifted(self, line: int) -> bool:
        return line % 2 == (self.document.staggerindex == "odd")
