"""Rewrite docs/schemas/ from the models. Run it after changing a file format or a feature's name."""

import json
from pathlib import Path

from hexwar_agents.serving.schemas import protocol_schema
from hexwar_env.files.writing import write_atomically
from hexwar_env.json_schemas import all_schemas

if __name__ == "__main__":
    for name, schema in (all_schemas() | {"protocol.json": protocol_schema()}).items():
        write_atomically(
            Path(__file__).parents[1] / "docs/schemas" / name, json.dumps(schema, indent=1) + "\n"
        )
