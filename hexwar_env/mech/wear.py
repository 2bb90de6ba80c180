"""The state in which an army entry starts a unit of the mech game: its AP, energy and ammo."""

from collections.abc import Iterator, Mapping

from hexwar_env.files.problems import Problem
from hexwar_env.files.suggest import advice, match, quote


def check_amounts(key: str, given: Mapping[str, int] | None, full: Mapping[str, int]) -> Iterator[Problem]:
    named = set()
    for typed, amount in (given or {}).items():
        if (name := match(typed, full)) is None:
            yield Problem((key, typed), f"the unit has no {key} at {quote(typed)}; {advice(typed, full)}")
        elif name in named:
            yield Problem((key, typed), f"repeats {name!r}; keep one")
        elif amount > full[name]:
            yield Problem((key, typed), f"is {amount}, but the unit has {full[name]} at most")
        named.add(name)


def missing(given: Mapping[str, int] | None, full: Mapping[str, int]) -> dict[str, int]:
    """What each falls short by."""
    named = ((match(typed, full), amount) for typed, amount in (given or {}).items())
    return dict.fromkeys(full, 0) | {name: full[name] - amount for name, amount in named if name}
