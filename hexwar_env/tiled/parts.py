"""The parts of a Tiled file that matter here, under the keys of its JSON format. Other keys are ignored."""

import base64
import zlib
from typing import Annotated, Any, Literal, TypeVar

import numpy as np
from numpy.typing import NDArray
from pydantic import AliasChoices, BaseModel, ConfigDict, FailFast, Field, model_validator

from hexwar_env.files.fields import at_most, one_of
from hexwar_env.files.suggest import fold, quote, tidy

ID_BITS = 0x0FFFFFFF  # the four bits above flip and rotate the picture
FARTHEST = 10**9
MAX_PROPERTIES = 256
T = TypeVar("T")
Several = Annotated[list[T], FailFast()]  # only the first fault is told
Whole = Annotated[int, Field(ge=-FARTHEST, le=FARTHEST)]
Count = Annotated[int, Field(ge=0, le=FARTHEST)]
Pixels = Annotated[float, Field(ge=-FARTHEST, le=FARTHEST, allow_inf_nan=False)]


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Property(Part):
    name: str
    value: Any = None


class Labelled(Part):
    name: str = ""
    label: str = Field("", validation_alias=AliasChoices("class", "type"))  # Tiled 1.9 alone writes `class`
    properties: Annotated[Several[Property], at_most(MAX_PROPERTIES, "properties")] = []

    def get(self, name: str) -> Any:
        """The value of a custom property. None if it is missing or empty."""
        value = {fold(each.name): each.value for each in self.properties}.get(name)
        return tidy(value) or None if isinstance(value, str) else value


class Tile(Labelled):
    id: Count


class Tileset(Part):
    firstgid: Count = 1
    source: str | None = None
    name: str = ""
    tilecount: Count | None = None
    objectalignment: str = "unspecified"
    tiles: Several[Tile] = []


class Point(Part):
    x: Pixels = 0
    y: Pixels = 0


class Object(Labelled, Point):
    id: Count = 0
    width: Pixels = 0
    height: Pixels = 0
    rotation: Pixels = 0  # degrees clockwise, about x and y
    gid: int | None = None
    outline: Several[Point] = Field([], validation_alias=AliasChoices("polygon", "polyline"))
    template: str | None = None


class Template(Part):
    object: Object
    tileset: Tileset | None = None


class Chunk(Part):
    x: Whole = 0
    y: Whole = 0
    width: Count = 0
    height: Count = 0
    data: Any = None


class Layer(Labelled, Chunk):
    """Tiles, objects, or a group of further layers. The last of a list is on top."""

    label: str = Field("", validation_alias="class")
    offsetx: Pixels = 0
    offsety: Pixels = 0
    encoding: str = "csv"
    compression: str = ""
    chunks: Several[Chunk] = []
    objects: Several[Object] = []
    layers: Several["Layer"] = []

    def ids(self, chunk: Chunk) -> NDArray[np.int64]:
        """[y, x]: each cell's global tile id, or 0. Raises ValueError."""
        cells = chunk.width * chunk.height
        try:
            if self.encoding == "base64":
                ids = np.frombuffer(self._unpacked(chunk.data, 4 * cells), "<u4")
            else:
                listed = chunk.data.split(",") if isinstance(chunk.data, str) else chunk.data
                ids = np.fromiter(map(int, listed), np.uint32)
        except (ValueError, TypeError, OverflowError, zlib.error) as error:
            raise ValueError(f"its tiles are damaged ({str(error)[:80]}); save it again in Tiled") from None
        if len(ids) != cells:
            size = f"{chunk.width} × {chunk.height}"
            raise ValueError(f"has {'more' if len(ids) > cells else 'fewer'} tiles than its size of {size}")
        return np.array(ids & ID_BITS, np.int64).reshape(chunk.height, chunk.width)

    def _unpacked(self, text: str, size: int) -> bytes:
        packed = base64.b64decode(text)
        if not self.compression:
            return packed
        stream = zlib.decompressobj(zlib.MAX_WBITS | 32)  # takes zlib's header or gzip's
        unpacked = stream.decompress(packed, size + 4)  # a cell too many shows that there are more
        if len(unpacked) <= size and not stream.eof:
            raise ValueError("they are cut short")
        return unpacked


class Document(Part):
    width: Count
    height: Count
    infinite: bool = False
    tilewidth: Annotated[int, Field(ge=2, le=FARTHEST)]
    tileheight: Annotated[int, Field(ge=2, le=FARTHEST)]
    hexsidelength: Count = 0
    staggeraxis: Annotated[Literal["x", "y"], one_of("x", "y")] = "y"
    staggerindex: Annotated[Literal["odd", "even"], one_of("odd", "even")] = "odd"
    tilesets: Several[Tileset] = []
    layers: Several[Layer] = []

    @model_validator(mode="before")
    @classmethod
    def _hexagonal(cls, written: dict[str, Any]) -> dict[str, Any]:
        if (orientation := written.get("orientation")) is None:
            raise ValueError("is not a Tiled map: it has no `orientation`")
        if fold(orientation) != "hexagonal":
            remedy = "in Tiled's Map Properties, set Orientation to Hexagonal"
            raise ValueError(f"the map is {quote(orientation)}, not hexagonal; {remedy}")
        return written
