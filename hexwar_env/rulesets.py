"""Finds a ruleset by its name. One game never imports, or compiles, the other."""

from typing import TYPE_CHECKING, cast

from hexwar_env.scenario.discovery import known_ruleset, load_ruleset

if TYPE_CHECKING:
    from hexwar_env.engine.ruleset import Ruleset

RULES_VERSION = 0  # the `v0` of the environments: it changes when a seed would play out differently


def ruleset(name: str) -> "Ruleset":
    return cast("Ruleset", load_ruleset(known_ruleset(name)))
