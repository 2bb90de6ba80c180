"""Tiled's XML files (.tmx, .tsx, .tx), put in the shape of their JSON twins."""

from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

LISTS = {
    "map": {"tileset": "tilesets", **dict.fromkeys(("layer", "objectgroup", "group"), "layers")},
    "group": dict.fromkeys(("layer", "objectgroup", "group"), "layers"),
    "tileset": {"tile": "tiles"},
    "objectgroup": {"object": "objects"},
}


def parse_xml(content: bytes) -> dict[str, Any]:
    """Raises ValueError, and nothing else, for what is not XML."""
    builder, parser = TreeBuilder(), expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = builder.data, _refuse_definitions
    try:
        parser.Parse(content, True)
        return _as_json(builder.close())
    except (expat.ExpatError, LookupError) as error:  # the second is for an unknown encoding
        raise ValueError(str(error)) from None
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def _refuse_definitions(_name: str, _system: str | None, _public: str | None, has_definitions: int) -> None:
    """Entities can make a small file expand without end. Tiled writes none."""
    if has_definitions:
        raise ValueError("its DOCTYPE defines entities or attributes, which is not allowed")


def _as_json(element: Element) -> dict[str, Any]:
    part: dict[str, Any] = dict(element.attrib)
    lists: dict[str, list[Any]] = {}
    for child in element:
        if key := LISTS.get(element.tag, {}).get(child.tag):
            lists.setdefault(key, []).append(_as_json(child))
        elif element.tag == "template":
            part[child.tag] = _as_json(child)
        elif child.tag == "properties":
            part["properties"] = [{"value": each.text} | each.attrib for each in child]
        elif child.tag in ("polygon", "polyline"):
            points = child.get("points", "").split()
            part[child.tag] = [dict(zip("xy", point.split(","), strict=False)) for point in points]
        elif child.tag == "data":
            part |= child.attrib
            part["chunks"] = [chunk.attrib | {"data": _tiles(chunk)} for chunk in child.findall("chunk")]
            part["data"] = None if part["chunks"] else _tiles(child)
    return part | lists


def _tiles(element: Element) -> list[str] | str:
    return [tile.get("gid", "0") for tile in element] or (element.text or "").strip()
