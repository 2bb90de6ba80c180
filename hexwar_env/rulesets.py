"""Finds a ruleset by its name. One game never imports, or compiles, the other."""

import ast
import hashlib
from collections.abc import Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING, TypeAlias, cast

from hexwar_env.compiler.origins import origins_of
from hexwar_env.files.packages import SHIPPED_RULESETS
from hexwar_env.scenario.discovery import known_ruleset, load_ruleset

if TYPE_CHECKING:
    from hexwar_env.engine.ruleset import Ruleset

RULES_VERSION = 0  # the `v0` of the environments: it changes when a seed would play out differently
RulesVersion: TypeAlias = int | str


def ruleset(name: str) -> "Ruleset":
    return cast("Ruleset", load_ruleset(known_ruleset(name)))


@cache
def rules_version(name: str) -> RulesVersion:
    """What results must share, beside the ruleset's name, to be compared.

    A package's `version` is followed by a hash of its code, as in `1+3fa9c2d1`, since nobody remembers to
    raise it at each edit. Comments and layout do not count.
    """
    if known_ruleset(name) in SHIPPED_RULESETS:
        return RULES_VERSION
    origins = origins_of(ruleset(name))
    code = [ast.unparse(ast.parse(file.read_bytes())) for file in origins.files]
    digest = hashlib.sha256(repr([RULES_VERSION, code, origins.constants]).encode())
    return f"{ruleset(name).version}+{digest.hexdigest()[:8]}"


def versions_of(names: Iterable[str]) -> dict[str, RulesVersion]:
    return {name: rules_version(name) for name in sorted(set(names))}


def package_versions(names: Iterable[str]) -> dict[str, RulesVersion]:
    """Those that RULES_VERSION does not cover."""
    return versions_of(name for name in names if name not in SHIPPED_RULESETS)


def in_words(versions: Mapping[str, RulesVersion]) -> str:
    return " and ".join(f"{name} rules version {version}" for name, version in versions.items())
