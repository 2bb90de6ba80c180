"""Finds a ruleset by the name of its folder. One game never imports, or compiles, the other."""

from importlib import import_module
from typing import TYPE_CHECKING, cast

from hexwar_env.scenario.discovery import known_ruleset

if TYPE_CHECKING:
    from hexwar_env.engine.ruleset import Ruleset

RULES_VERSION = 0  # the `v0` of the environments: it changes when a seed would play out differently


def ruleset(name: str) -> "Ruleset":
    return cast("Ruleset", import_module(f"hexwar_env.{known_ruleset(name)}.ruleset").RULESET)
