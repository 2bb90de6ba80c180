"""Writing a scenario as a YAML file that people can read and edit."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

import yaml

from hexwar_env.files.document import Bare
from hexwar_env.files.model import plain
from hexwar_env.files.problems import Problems
from hexwar_env.scenario.discovery import schema_of
from hexwar_env.scenario.library import Catalogue
from hexwar_env.scenario.model import Scenario


class _Dumper(yaml.SafeDumper):
    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> yaml.ScalarNode:
        if tag == self.DEFAULT_SCALAR_TAG and Bare.FORM.fullmatch(value):
            style = "'"
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)

    def represent_mapping(self, tag: str, mapping: Any, flow_style: bool | None = None) -> yaml.MappingNode:
        return super().represent_mapping(tag, mapping, "at" in mapping or flow_style)


_Dumper.add_multi_representer(str, lambda dumper, text: dumper.represent_str(str(text)))


def staggered(rows: Sequence[str]) -> Iterator[str]:
    """A map's rows, spaced as the hexes lie."""
    return (" " * (number % 2) + " ".join(row) for number, row in enumerate(rows))


def to_yaml(scenario: Scenario) -> str:
    """It reads back as an equal scenario. Definitions come last, without those that the library has."""
    data, schema = scenario.to_dict(), schema_of(scenario.ruleset)
    if scenario.map.rows:
        data["map"]["rows"] = "".join(f"{row}\n" for row in staggered(scenario.map.rows))
    for section, model in (("terrain", schema.Terrain), ("units", schema.UnitType)):
        library = Catalogue(model, section, scenario.ruleset, None, Problems())
        shipped = {
            name: json.dumps(plain(library.get(name))) for name in data[section] if name in library.names
        }
        # Compared as text, since the order of locations and abilities matters.
        if own := {
            name: keys for name, keys in data.pop(section).items() if json.dumps(keys) != shipped.get(name)
        }:
            data[section] = own
    return yaml.dump(
        data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, default_flow_style=None, width=110
    )
