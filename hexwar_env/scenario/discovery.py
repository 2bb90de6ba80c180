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


def schema_of(ruleset: str) -> ModuleType:
    """The module with the ruleset's `Scenario`, `UnitType` and `Terrain`."""
    if ruleset not in ruleset_names():
        raise unknown("ruleset", ruleset, ruleset_names())
    return import_module(f"hexwar_env.{ruleset}.schema")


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
