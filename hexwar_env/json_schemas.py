"""JSON Schemas made from the models, so that editors can complete and check the YAML."""

import re
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema

from hexwar_env.core.limits import MAX_FACTORS, MAX_NUMBER, MAX_TERMS
from hexwar_env.family.settings import Settings
from hexwar_env.files.model import FORMAT, Model
from hexwar_env.files.packages import SHIPPED_RULESETS
from hexwar_env.files.suggest import SPELLINGS
from hexwar_env.scenario.discovery import schema_of
from hexwar_env.scenario.including import UNIT_FILE_KEYS
from hexwar_env.tactics.tactic_file import RANDOM, Heading, WrittenDecision, vocabulary

Schema = dict[str, Any]
INCLUDE = {
    "description": "Unit files, by their paths from this file's folder.",
    "type": ["string", "array"],
    "items": {"type": "string"},
}


def _any_case(*words: str) -> Schema:
    """Keywords, offered in their own spelling and accepted in any letter case."""
    patterns = (re.sub("[a-z]", lambda letter: f"[{letter[0]}{letter[0].upper()}]", w.lower()) for w in words)
    return {"anyOf": [{"enum": list(words)}, {"type": "string", "pattern": f"^({'|'.join(patterns)})$"}]}


class _AsTyped(GenerateJsonSchema):
    """Describes values as the loader takes them: `60%`, `Mech`, `armor`, a name such as 007."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def int_schema(self, schema: Any) -> Schema:
        return super().int_schema(schema) | {"type": ["integer", "string"], "pattern": "^[-+]?[0-9]+ ?%?$"}

    def float_schema(self, schema: Any) -> Schema:
        return super().float_schema(schema) | {"type": ["number", "string"], "pattern": "^[0-9.]+ ?%$"}

    def str_schema(self, schema: Any) -> Schema:
        return {"type": ["string", "integer"]}

    def literal_schema(self, schema: Any) -> Schema:
        return _any_case(*schema["expected"])

    def model_schema(self, schema: Any) -> Schema:
        described, model = super().model_schema(schema), schema["cls"]
        keys = described["properties"]
        if issubclass(model, Model) and model.KIND_KEYS:
            described["allOf"] = [
                {
                    "if": {"properties": {"kind": _any_case(kind)}, "required": ["kind"]},
                    "then": _only(model, kind),
                }
                for kind in model.KIND_KEYS
            ]
        for other, key in SPELLINGS.items():
            if key in keys:
                keys[other] = keys[key]
                described["required"] = [name for name in described.get("required", ()) if name != key]
        return described


def _only(model: type[Model], kind: str) -> Schema:
    own = model.keys_of(kind)
    return {
        "required": [
            key for key, required in own.items() if required and not model.model_fields[key].is_required()
        ],
        "properties": {key: False for key in model.model_fields if key not in own},
    }


def _described(model: type[BaseModel]) -> Schema:
    return model.model_json_schema(schema_generator=_AsTyped)


def _as_changes(schema: Any) -> Any:
    """The schema of what follows `extend`: nothing is required, and null removes a key."""
    if isinstance(schema, list):
        return [_as_changes(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    changes = {key: _as_changes(part) for key, part in schema.items() if key not in ("required", "allOf")}
    if "$ref" in changes:
        changes["$ref"] += "Changes"
    if isinstance(kinds := changes.get("type"), str | list) and kinds != "null":
        changes["type"] = [*([kinds] if isinstance(kinds, str) else kinds), "null"]
    return changes


def _extendable(name: str, definitions: Schema) -> Schema:
    """One entry under `units` or `terrain`."""
    waiting = [name]
    while waiting:
        part = waiting.pop()
        definitions[f"{part}Changes"] = _as_changes(definitions[part])
        waiting += re.findall(r"#/\$defs/(\w+)", str(definitions[part]))
    extend = {
        "type": ["string", "integer"],
        "description": "Start from this one, and change some of its keys.",
    }
    for variant in (name, f"{name}Changes"):
        definitions[variant]["properties"]["extend"] = extend
    return {
        "if": {"required": ["extend"]},
        "then": {"$ref": f"#/$defs/{name}Changes"},
        "else": {"$ref": f"#/$defs/{name}"},
    }


def _file(title: str, ruleset: str, schema: Schema) -> Schema:
    keys = {"format": {"const": FORMAT}} | schema["properties"] | {"ruleset": _any_case(ruleset)}
    heading = {"$schema": GenerateJsonSchema.schema_dialect, "title": f"HexWar {ruleset} {title}"}
    return heading | schema | heading | {"properties": keys}


def scenario_schema(ruleset: str) -> Schema:
    schema = _described(schema_of(ruleset).Scenario)
    keys, definitions = schema["properties"], schema["$defs"]
    keys["include"] = INCLUDE
    keys["units"]["additionalProperties"] = _extendable("UnitType", definitions)
    keys["terrain"]["additionalProperties"] = _extendable("Terrain", definitions)
    definitions["Squad"]["type"] = ["object", "string"]
    for name in ("Orders", "Condition"):
        definitions[name]["type"] = ["object", "string"]
    for name, needed in (("Objective", ["at", "points"]), ("Exit", ["at", "side"])):
        site = definitions[name]["properties"]
        site["at"] = {"anyOf": [site["at"], _any_case("centre", "center")]}
        definitions[name] |= {"required": [], "anyOf": [{"required": needed}, {"required": ["name"]}]}
    return _file("scenario", ruleset, schema)


def unit_file_schema(ruleset: str) -> Schema:
    schema = scenario_schema(ruleset)
    keys = {key: schema["properties"][key] for key in UNIT_FILE_KEYS}
    return _file("unit file", ruleset, schema | {"properties": keys, "required": []})


def family_schema(ruleset: str) -> Schema:
    schema, units = _described(Settings), unit_file_schema(ruleset)
    merged = {key: units[key] | schema[key] for key in ("properties", "$defs")}
    return _file("family", ruleset, schema | merged)


def tactic_schema(ruleset: str) -> Schema:
    kinds, factors = vocabulary(ruleset)
    weight = {"type": "number", "minimum": -MAX_NUMBER, "maximum": MAX_NUMBER}
    factor = f"({'|'.join(map(re.escape, factors))})"
    weights = {
        "type": "object",
        "maxProperties": MAX_TERMS,
        "properties": {name: weight for name in factors if "." not in name},
        "patternProperties": {f"^{factor}( *[*×] *{factor}){{1,{MAX_FACTORS - 1}}}$": weight},
        "additionalProperties": False,
    }
    decision = _described(WrittenDecision)
    decision["properties"]["weights"]["anyOf"] = [weights, _any_case(RANDOM)]
    schema: Schema = _described(Heading) | {"required": ["ruleset"], "$defs": {"Decision": decision}}
    schema["properties"]["decisions"] = {
        "type": "object",
        "properties": {kind: {"anyOf": [{"$ref": "#/$defs/Decision"}, _any_case(RANDOM)]} for kind in kinds},
        "additionalProperties": False,
    }
    return _file("tactic", ruleset, schema)


def all_schemas() -> dict[str, Schema]:
    """By file name."""
    makers = {
        "scenario": scenario_schema,
        "family": family_schema,
        "units": unit_file_schema,
        "tactic": tactic_schema,
    }
    return {
        f"{ruleset}-{what}.json": make(ruleset)
        for ruleset in SHIPPED_RULESETS
        for what, make in makers.items()
    }
