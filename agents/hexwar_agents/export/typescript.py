"""TypeScript types for a ruleset's actions, events and positions, from their own classes."""

import json
from dataclasses import MISSING, fields
from typing import Any, cast

from pydantic import TypeAdapter

from hexwar_env.embedded.shapes import events_of
from hexwar_env.engine.ruleset import Ruleset

SIMPLE = {"integer": "number", "number": "number", "string": "string", "boolean": "boolean", "null": "null"}


def _type(schema: dict[str, Any]) -> str:
    if "$ref" in schema:
        return str(schema["$ref"].rpartition("/")[2])
    if "anyOf" in schema:
        return " | ".join(map(_type, schema["anyOf"]))
    if "const" in schema or "enum" in schema:
        return " | ".join(map(json.dumps, schema.get("enum") or [schema["const"]]))
    if "prefixItems" in schema:
        return f"[{', '.join(map(_type, schema['prefixItems']))}]"
    if "items" in schema:
        return f"Array<{_type(schema['items'])}>"
    if isinstance(schema.get("additionalProperties"), dict):
        return f"Record<string, {_type(schema['additionalProperties'])}>"
    return SIMPLE.get(str(schema.get("type")), "unknown")


def _variant(kind: Any, tag: str) -> str:
    keys = [f"{tag}: {json.dumps(getattr(kind, tag))}"]
    for field in fields(kind):
        optional = "" if field.default is MISSING else "?"
        keys.append(f"{field.name}{optional}: {_type(TypeAdapter(cast(Any, field.type)).json_schema())}")
    return f"{{ {'; '.join(keys)} }}"


def _keys(schema: dict[str, Any]) -> list[tuple[str, str, str]]:
    """Each key with its question mark, its type and what it means."""
    return [
        (key + ("" if key in schema.get("required", ()) else "?"), _type(value), value.get("description", ""))
        for key, value in schema["properties"].items()
    ]


def types_of(ruleset: Ruleset) -> dict[str, Any]:
    """As the template of hexwar.d.ts takes them."""
    position = ruleset.position.model_json_schema()
    position["properties"]["scenario"] = {"$ref": "ScenarioName"}
    del position["properties"]["listed"]
    schemas = {"Position": position} | position["$defs"]
    return {
        "actions": [_variant(kind, "kind") for kind in ruleset.actions],
        "events": [_variant(kind, "event") for kind in events_of(ruleset)],
        "interfaces": {name: _keys(schema) for name, schema in schemas.items()},
        "phases": ruleset.phases,
        "heads": ruleset.heads,
    }
