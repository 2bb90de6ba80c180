"""Finding the rulesets: HexWar's own, and those of installed packages. Each is imported on first use."""

import traceback
from functools import cache
from importlib import import_module
from types import ModuleType, SimpleNamespace
from typing import Any

from hexwar_env.errors import InputError
from hexwar_env.files.document import lookup
from hexwar_env.files.packages import SHIPPED_RULESETS, described, offer_of, offers, working
from hexwar_env.files.problems import Problems
from hexwar_env.files.suggest import match, unknown


def ruleset_names() -> tuple[str, ...]:
    """Broken ones too."""
    return *SHIPPED_RULESETS, *offers()


def working_rulesets() -> tuple[str, ...]:
    """This imports every package's."""
    return tuple(working(ruleset_names(), lineage))


def known_ruleset(typed: object) -> str:
    if ruleset := match(typed, SHIPPED_RULESETS) or match(typed, offers()):
        return ruleset
    raise unknown("ruleset", typed, ruleset_names())


@cache
def load_ruleset(ruleset: str) -> Any:
    """Its `engine.ruleset.Ruleset`."""
    if ruleset in SHIPPED_RULESETS:
        return import_module(f"hexwar_env.{ruleset}.ruleset").RULESET
    point = offer_of(ruleset)
    try:
        found = point.load()
    except (Exception, SystemExit) as error:
        raise InputError(f"{described(point)} cannot be imported: {with_place(error)}") from error
    if isinstance(found, type) or not hasattr(found, "features"):
        raise InputError(f"{described(point)}: {point.value} must be an instance of a subclass of Ruleset")
    if found.name != ruleset:
        raise InputError(f"{described(point)} calls itself {found.name!r}; set its `name` to {ruleset!r}")
    return found


def with_place(error: BaseException) -> str:
    """The last line of a package's own that an error went through."""
    places = [
        f" ({frame.f_code.co_filename}, line {line})"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if not frame.f_globals.get("__name__", "").startswith(
            ("hexwar_env.", "importlib", "pydantic", "__main__")
        )
    ]
    return f"{type(error).__name__}: {error}{''.join(places[-1:])}"


@cache
def lineage(ruleset: str) -> tuple[str, ...]:
    """The ruleset's name, then those of the rulesets that it extends."""
    if (ruleset := known_ruleset(ruleset)) in SHIPPED_RULESETS:
        return (ruleset,)
    names = (vars(base).get("name") for base in type(load_ruleset(ruleset)).__mro__)
    return tuple(dict.fromkeys(name for name in names if name in ruleset_names()))


def schema_of(ruleset: str) -> ModuleType | SimpleNamespace:
    """It has the ruleset's `Scenario`, `UnitType` and `Terrain`."""
    if (ruleset := known_ruleset(ruleset)) in SHIPPED_RULESETS:
        return import_module(f"hexwar_env.{ruleset}.schema")  # which is quick, since it needs no engine
    found = load_ruleset(ruleset)
    return SimpleNamespace(Scenario=found.scenario, UnitType=found.unit_type, Terrain=found.terrain)


def part_of(ruleset: str, part: str) -> Any:
    """A package's `guide` or `recruiting`; or that module of the shipped game that it extends; or None."""
    ruleset, root = lineage(ruleset)[0], lineage(ruleset)[-1]
    if ruleset not in SHIPPED_RULESETS and (own := getattr(load_ruleset(ruleset), part)):
        return own
    return import_module(f"hexwar_env.{root}.{part}") if root in SHIPPED_RULESETS else None


def other_game(subject: str, its: str, wanted: str) -> str:
    """The message for something of one ruleset that turns up in another."""
    return f"{subject} belongs to the {its} ruleset, and cannot be used in the {wanted} ruleset"


def declared_ruleset(written: object, problems: Problems) -> str:
    """The ruleset that a document names. Nothing else in it can be judged without one."""
    if (typed := lookup(written, "ruleset")) is None:
        problems.add(("ruleset",), f"is required but missing; choose from {', '.join(ruleset_names())}")
    else:
        try:
            return lineage(known_ruleset(typed))[0]
        except InputError as error:
            problems.add(("ruleset",), str(error))
    problems.raise_any()
    raise AssertionError
