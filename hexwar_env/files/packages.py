"""The installed packages that offer rulesets. Nothing here imports one."""

import logging
import re
from collections.abc import Callable, Iterable
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from hexwar_env.errors import InputError

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

GROUP = "hexwar.rulesets"
SHIPPED_RULESETS = ("galactic", "mech")
T = TypeVar("T")


@cache
def offers() -> "dict[str, list[EntryPoint]]":
    """By ruleset. Looking through every package takes milliseconds, which the shipped games do not spend."""
    from importlib.metadata import entry_points

    found: dict[str, list[EntryPoint]] = {}
    for point in entry_points(group=GROUP):
        if point.name in SHIPPED_RULESETS:
            _leave_out(f"{described(point)} takes the name of a ruleset of HexWar's own")
        elif not re.fullmatch("[a-z][a-z0-9_]{0,39}", point.name):
            _leave_out(f"{described(point)} needs a name of up to 40 small letters, digits and underscores")
        else:
            found.setdefault(point.name, []).append(point)
    return dict(sorted(found.items()))


def described(point: "EntryPoint") -> str:
    return f"the ruleset {point.name!r} of the package {point.dist and point.dist.name}"


def offer_of(ruleset: str) -> "EntryPoint":
    point, *rivals = offers()[ruleset]
    if rivals:
        packages = " and ".join(sorted(str(each.dist and each.dist.name) for each in (point, *rivals)))
        raise InputError(f"the packages {packages} each offer a ruleset {ruleset!r}; uninstall all but one")
    return point


def data_folders(point: "EntryPoint") -> list[Path]:
    """Of the top-level package that the entry point names. A lone module has none."""
    name = re.split("[.:]", point.value)[0].strip()
    spec = find_spec(name) if name else None
    return [*map(Path, (spec and spec.submodule_search_locations) or ())]


def working(names: Iterable[str], load: Callable[[str], T]) -> dict[str, T]:
    """For a list of all that is installed: one package's fault must not hide the rest."""
    loaded = {}
    for name in names:
        try:
            loaded[name] = load(name)
        except InputError as error:
            _leave_out(str(error))
    return loaded


@cache
def _leave_out(fault: str) -> None:
    logging.getLogger("hexwar").warning("HexWar: left out: %s", fault)
