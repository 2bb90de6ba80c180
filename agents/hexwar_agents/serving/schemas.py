"""The protocol's JSON Schemas, made from its models."""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from hexwar_agents.protocol.messages import PROTOCOL, Refusal
from hexwar_agents.serving.service import OPERATIONS


class _Untitled(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def definitions(place: str) -> dict[str, Any]:
    """Every message and part by name. They refer to each other under `place`."""
    models: list[Any] = [Refusal, *(model for op in OPERATIONS.values() for model in (op.request, op.reply))]
    _, schema = models_json_schema(
        [(model, "validation") for model in dict.fromkeys(models)],
        ref_template=place + "{model}",
        schema_generator=_Untitled,
    )
    return dict(schema["$defs"])


def protocol_schema() -> dict[str, Any]:
    """`operations` gives each `type` its route, request and reply."""
    place = "#/$defs/"
    return {
        "$schema": GenerateJsonSchema.schema_dialect,
        "title": f"HexWar protocol {PROTOCOL}",
        "operations": {
            op.name: {
                "http": f"{op.verb} {op.path}",
                "request": {"$ref": place + op.request.__name__},
                "reply": {"$ref": place + op.reply.__name__},
            }
            for op in OPERATIONS.values()
        },
        "$defs": definitions(place),
    }
