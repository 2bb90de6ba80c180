"""What is drawn on a Tiled map: the tiles in each hex, and the hex of each object."""

import cmath
import codecs
import re
from bisect import bisect_right
from collections.abc import Iterator
from math import radians
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np
from pydantic import ValidationError

from hexwar_env.core.limits import MAX_MAP_SIDE
from hexwar_env.errors import InputError
from hexwar_env.files.bundle import read_start
from hexwar_env.files.json_data import first_fault, parse_json
from hexwar_env.files.shipped import find_beside
from hexwar_env.files.suggest import fold, quote, tidy
from hexwar_env.tiled.layout import Cell, Layout
from hexwar_env.tiled.parts import ID_BITS, Document, Labelled, Layer, Object, Part, Template, Tile, Tileset
from hexwar_env.tiled.xml_format import parse_xml

P = TypeVar("P", bound=Part)
DECORATION = "decoration"
MAX_BYTES = 4 << 20  # of a map with its tilesets and templates
MAX_PARTS = 50_000  # XML elements and JSON objects in the same files, not counting the cells of layers
PART = re.compile(rb"\{|<(?!/|tile gid|tile/)")
MAX_CELLS = 32 * MAX_MAP_SIDE**2  # in all layers together
MAX_OBJECTS = 4096
MAX_TILESETS = 256
PATTERNS = {"tileset": "*.ts[xj]", "template": "*.t[xj]"}


class Marker(NamedTuple):
    """An object, in the hex under its middle."""

    name: str
    object: Object
    cell: Cell
    at: tuple[int, int]

    def __str__(self) -> str:
        return f"the object {quote(self.name) if self.name else self.object.id} at cell {self.cell}"


class Drawing:
    """Raises InputError with the file and the cause."""

    def __init__(self, path: Path) -> None:
        self.path, self._bytes, self._parts = path, 0, 0
        self._templates: dict[str, Template] = {}
        document = self._read(path, Document)
        if len(document.tilesets) > MAX_TILESETS:
            raise InputError(f"{path}: has {len(document.tilesets)} tilesets; the limit is {MAX_TILESETS}")
        self._tilesets = [
            self._whole(each, path) for each in sorted(document.tilesets, key=lambda each: each.firstgid)
        ]
        self._tiles = {each.firstgid + tile.id: tile for each in self._tilesets for tile in each.tiles}
        layers = list(_flattened(document.layers, 0))
        stacks = self._stacks(document, [layer for layer, _ in layers])
        self._layout = self._lay_out(document, stacks)
        self.columns, self.rows = self._layout.size
        self.stacks = {self._layout.hex(cell): ids for cell, ids in stacks.items()}  # the lowest tile first

        if (objects := sum(len(layer.objects) for layer, _ in layers)) > MAX_OBJECTS:
            raise InputError(f"{path}: has {objects:,} objects; the limit is {MAX_OBJECTS:,}")
        ground = next(offset for layer, offset in layers if layer.data or layer.chunks)
        markers = (self._marker(each, offset - ground) for layer, offset in layers for each in layer.objects)
        self.markers = [marker for marker in markers if fold(marker.object.label) != DECORATION]

    def tile(self, gid: int) -> Labelled:
        return self._tiles.get(gid) or Tile(id=0)

    def describe(self, gid: int) -> str:
        """With the ID that Tiled shows, which counts from 0 in each tileset."""
        tileset = self._tileset(gid)
        own = gid - tileset.firstgid
        beyond = tileset.tilecount is not None and own >= tileset.tilecount and gid not in self._tiles
        label = f", class {quote(label)}" if (label := self.tile(gid).label) else ""
        return f"{gid} (in no tileset)" if beyond else f"{gid} (ID {own} in {quote(tileset.name)}{label})"

    def _tileset(self, gid: int) -> Tileset:
        index = bisect_right(self._tilesets, gid, key=lambda each: each.firstgid)
        return self._tilesets[index - 1] if index else Tileset(tilecount=0)

    def _read(self, path: Path, model: type[P]) -> P:
        content = read_start(path, MAX_BYTES + 1)
        self._bytes += len(content)
        if self._bytes > MAX_BYTES:
            raise InputError(f"{self.path}: larger than the limit of {MAX_BYTES >> 20} MB, tilesets included")
        self._parts += len(PART.findall(content))
        if self._parts > MAX_PARTS:
            raise InputError(f"{self.path}: more than the limit of {MAX_PARTS:,} elements, tilesets included")
        content = content.removeprefix(codecs.BOM_UTF8).lstrip()
        is_json = path.suffix.lower() in (".json", ".tmj", ".tsj", ".tj")
        try:
            written = parse_json(content) if is_json else parse_xml(content)
            if not isinstance(written, dict):
                raise ValueError(f"it holds {quote(written)}")
        except ValueError as error:
            raise InputError(
                f"{path}: not readable as Tiled's {'JSON' if is_json else 'XML'}: {error}"
            ) from None
        try:
            return model.model_validate(written)
        except ValidationError as error:
            keys, fault = first_fault(error, model)
            where = ".".join(map(str, keys[:12]))
            raise InputError(": ".join(filter(None, (str(path), where, fault)))) from None

    def _find(self, what: str, name: str, parent: Path) -> Path:
        try:
            return find_beside(parent, what, name, {}, PATTERNS[what])
        except InputError as error:
            raise InputError(f"{parent}: its {what} is missing: {error}") from None

    def _whole(self, tileset: Tileset, parent: Path) -> Tileset:
        if tileset.source is None:
            return tileset
        external = self._read(self._find("tileset", tileset.source, parent), Tileset)
        return external.model_copy(update={"firstgid": tileset.firstgid})

    def _stacks(self, document: Document, layers: list[Layer]) -> dict[Cell, list[int]]:
        if not document.infinite:
            self._check_size(document.width, document.height, "shrink it with Map > Resize Map")
        chunks = [(layer, chunk) for layer in layers for chunk in layer.chunks]
        if not document.infinite:
            chunks = [(layer, layer) for layer in layers if layer.data is not None]
        if (cells := sum(max(1, chunk.width * chunk.height) for _, chunk in chunks)) > MAX_CELLS:
            raise InputError(f"{self.path}: its layers have {cells:,} cells; the limit is {MAX_CELLS:,}")
        stacks: dict[Cell, list[int]] = {}
        for layer, chunk in chunks:
            try:
                if layer.compression not in ("", "zlib", "gzip"):
                    remedy = "in Map Properties, set Tile Layer Format to CSV, zlib or gzip"
                    raise ValueError(f"{quote(layer.compression)} compression is not supported; {remedy}")
                ids = layer.ids(chunk)
            except ValueError as error:
                raise InputError(f"{self.path}: layer {quote(layer.name)}: {error}") from None
            ys, xs = np.nonzero(ids)
            for x, y, gid in np.column_stack((xs + chunk.x, ys + chunk.y, ids[ys, xs])).tolist():
                stacks.setdefault((x, y), []).append(gid)
        return stacks

    def _lay_out(self, document: Document, stacks: dict[Cell, list[int]]) -> Layout:
        if not stacks:
            raise InputError(f"{self.path}: the map is empty; paint its ground in a tile layer")
        xs, ys = zip(*stacks, strict=True)
        first, last = (min(xs), min(ys)), (max(xs), max(ys))
        if not document.infinite:
            if min(first) < 0 or last[0] >= document.width or last[1] >= document.height:
                raise InputError(f"{self.path}: has tiles beyond its size; save it again in Tiled")
            first, last = (0, 0), (document.width - 1, document.height - 1)
        remedy = f"its tiles run from cell {first} to {last}"
        self._check_size(last[0] - first[0] + 1, last[1] - first[1] + 1, remedy)
        layout = Layout(document, first, last)
        self._check_size(
            *layout.size, "that counts an empty row which its Stagger Index needs; take a line off"
        )
        return layout

    def _check_size(self, width: int, height: int, remedy: str) -> None:
        if max(width, height) > MAX_MAP_SIDE:
            limit = f"{MAX_MAP_SIDE} × {MAX_MAP_SIDE}"
            raise InputError(f"{self.path}: the map is {width} × {height}; the limit is {limit}; {remedy}")

    def _marker(self, drawn: Object, offset: complex) -> Marker:
        gid = (drawn.gid or 0) & ID_BITS
        tileset, tile = self._tileset(gid), self.tile(gid)
        template = self._template(drawn.template) if drawn.template else Template(object=Object())
        if not gid and template.tileset:
            tileset = template.tileset
        own = {key: getattr(drawn, key) for key in drawn.model_fields_set}
        own["label"] = drawn.label or template.object.label or tile.label
        own["properties"] = tile.properties + template.object.properties + drawn.properties
        drawn = template.object.model_copy(update=own)
        middle = _middle(drawn, tileset.objectalignment, self._layout.document) + offset
        cell = self._layout.cell_at(middle.real, middle.imag)
        return Marker(" ".join(tidy(drawn.name).split()), drawn, cell, self._layout.hex(cell))

    def _template(self, name: str) -> Template:
        if name not in self._templates:
            path = self._find("template", name, self.path)
            template = self._read(path, Template)
            tileset = template.tileset and self._whole(template.tileset, path)
            self._templates[name] = Template(object=template.object, tileset=tileset)
        return self._templates[name]


def _flattened(layers: list[Layer], offset: complex) -> Iterator[tuple[Layer, complex]]:
    """The layers that count, from the bottom up, each with its offset in pixels."""
    for layer in layers:
        if DECORATION not in (fold(layer.name), fold(layer.label)):
            own = offset + complex(layer.offsetx, layer.offsety)
            yield layer, own
            yield from _flattened(layer.layers, own)


def _middle(drawn: Object, alignment: str, document: Document) -> complex:
    """In pixels. A shape hangs from its top left corner, and a tile from where its tileset says."""
    middle = complex(drawn.width, drawn.height) / 2
    if drawn.outline:
        middle = sum(complex(point.x, point.y) for point in drawn.outline) / len(drawn.outline)
    elif drawn.gid:
        anchor = "bottomleft" if alignment == "unspecified" else alignment
        across, down = ("left" in anchor) - ("right" in anchor), ("top" in anchor) - ("bottom" in anchor)
        width, height = drawn.width or document.tilewidth, drawn.height or document.tileheight
        middle = complex(across * width, down * height) / 2
    return complex(drawn.x, drawn.y) + middle * cmath.rect(1, radians(drawn.rotation))
