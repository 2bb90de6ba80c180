"""The text files of an export, made from the table of the library's calls."""

import json
import textwrap
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from hexwar_env.compiler.export_module import ENTRY
from hexwar_env.compiler.records import offset_of
from hexwar_env.embedded import interface
from hexwar_env.embedded.handles import MAX_HANDLES, Registry


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("hexwar_agents.export"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.globals |= {name: value for name, value in vars(interface).items() if name.isupper()}
    templates.globals |= {
        "ENTRY": ENTRY,
        "MAX_HANDLES": MAX_HANDLES,
        "REQUEST_SIZE": interface.Request.dtype.itemsize,
        "REGISTRY_SIZE": Registry.dtype.itemsize,
        "offset": lambda field: offset_of(interface.Request.dtype, field),
    }
    templates.filters |= {
        "pascal": lambda name: name.title().replace("_", ""),
        "json": json.dumps,
        "lines": lambda text: textwrap.wrap(text, 100),
    }
    return templates


def render(file: str, **values: Any) -> str:
    return _templates().get_template(f"{file}.jinja").render(values)
