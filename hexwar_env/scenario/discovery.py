"""Finding the rulesets: each is a folder of `hexwar_env` with a `schema.py`."""

from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

from hexwar_env.files.document import lookup
from hexwar_env.files.problems import Problems
from hexwar_env.files.suggest import match, unknown


@cache
def ruleset_names() -> tuple[str, ...]:
    return tuple(sorted(path.parent.name for path in Path(__file__).parents[1].glob("*/schema.py")))


def known_ruleset(typed: str) -> str:
    if ruleset := match(typed, ruleset_names()):
        return ruleset
    raise unknown("ruleset", typed, ruleset_names())


def schema_of(ruleset: str) -> ModuleType:
    """The module with the ruleset's `Scenario`, `UnitType` and `Terrain`."""
    return import_module(f"hexwar_env.{known_ruleset(ruleset)}.schema")


def other_game(subject: str, its: str, wanted: str) -> str:
    """The message for something of one ruleset that turns up in another."""
    return f"{subject} belongs to the {its} ruleset, and cannot be used in the {wanted} ruleset"


def declared_ruleset(written: object, problems: Problems) -> str:
    """The ruleset that a document names. Nothing else in it can be judged without one."""
    typed = lookup(written, "ruleset")
    ruleset = match(typed, ruleset_names())
    if typed is None:
        problems.add(("ruleset",), f"is required but missing; choose from {', '.join(ruleset_names())}")
    elif ruleset is None:
        problems.add(("ruleset",), str(unknown("ruleset", typed, ruleset_names())))
    if ruleset is None:
        problems.raise_any()
    return str(ruleset)
