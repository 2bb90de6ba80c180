"""TypeScript types for a ruleset's actions, events and positions, from their own classes."""

import json
import re
from collections.abc import Sequence
from dataclasses import MISSING, fields
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from hexwar_env.embedded.shapes import events_of
from hexwar_env.engine.position import OR_NULL, WHERE_IT_APPLIES, DecisionPosition, Part, Position
from hexwar_env.engine.ruleset import Ruleset

SIMPLE = {int: "number", float: "number", str: "string", bool: "boolean", NoneType: "null"}
# The template's own types, for keys that Python leaves as any text, number or pair.
NARROWED = {"scenario": "ScenarioName", "phase": "Phase", "side": "Side", "at": "Hex", "to": "Hex"}
FULL = "Full"  # begins the names of the parts of a position that HexWar has written


class Key(NamedTuple):
    name: str  # with its question mark
    type: str
    about: str


def _name(part: type[Part]) -> str:
    return "Position" if issubclass(part, Position) else part.__name__


def _type(annotation: Any, prefix: str = "") -> str:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Literal:
        return " | ".join(map(json.dumps, arguments))
    if origin is Annotated:
        return _type(arguments[0], prefix)
    inner = [_type(argument, prefix) for argument in arguments]
    if origin in (Union, UnionType):
        return " | ".join(inner)
    if origin is tuple and ... not in arguments:
        return f"[{', '.join(inner)}]"
    if origin in (list, tuple, Sequence):
        return f"Array<{inner[0]}>"
    if origin is dict:
        return f"Record<string, {inner[1]}>"
    return prefix + _name(annotation) if _is_part(annotation) else SIMPLE.get(annotation, "unknown")


def _is_part(annotation: Any) -> bool:
    return get_origin(annotation) is None and isinstance(annotation, type) and issubclass(annotation, Part)


def _parts_in(annotation: Any) -> list[type[Part]]:
    if not _is_part(annotation):
        return [part for argument in get_args(annotation) for part in _parts_in(argument)]
    inner = (field.annotation for field in annotation.model_fields.values())
    return [annotation, *(part for each in inner for part in _parts_in(each))]


def _narrowed(key: str, kind: str, narrowed: dict[str, str] = NARROWED) -> str:
    return narrowed[key] + (" | null" if kind.endswith(" | null") else "") if key in narrowed else kind


def _variant(kind: Any, tag: str) -> str:
    keys = [f"{tag}: {json.dumps(getattr(kind, tag))}"]
    for field in fields(kind):
        optional = "" if field.default is MISSING else "?"
        keys.append(f"{field.name}{optional}: {_narrowed(field.name, _type(field.type))}")
    return f"{{ {'; '.join(keys)} }}"


def _keys(part: type[Part], prefix: str) -> list[Key]:
    narrowed = NARROWED | ({"kind": "DecisionKind"} if issubclass(part, DecisionPosition) else {})
    keys = []
    for name, field in part.model_fields.items():
        kind, about = _narrowed(name, _type(field.annotation, prefix), narrowed), field.description or ""
        optional = not field.is_required()
        if prefix == FULL:
            optional = WHERE_IT_APPLIES in field.metadata
            about = re.sub(r" ?(Default: |For display|One that is not listed).*", "", about)
            if OR_NULL not in field.metadata and name != "decision":
                kind = kind.removesuffix(" | null")
        if name != "listed":  # it goes with a scenario that is written out in the position
            keys.append(Key(name + "?" * optional, kind, "" if name == "scenario" else about))
    return keys


def types_of(ruleset: Ruleset) -> dict[str, Any]:
    """As the template of hexwar.d.ts takes them."""
    parts = _parts_in(ruleset.position)
    return {
        "actions": [_variant(kind, "kind") for kind in ruleset.actions],
        "events": [_variant(kind, "event") for kind in events_of(ruleset)],
        "interfaces": {prefix + _name(part): _keys(part, prefix) for prefix in ("", FULL) for part in parts},
        "phases": ruleset.phases,
        "heads": ruleset.heads,
    }
