"""Reading a scenario's objectives and exits, and putting them on its map."""

from typing import Any, TypeVar

from hexwar_env.core.limits import MAX_OBJECTIVES
from hexwar_env.files.document import KeyPath, lookup, merge
from hexwar_env.files.model import validated
from hexwar_env.files.problems import Problems
from hexwar_env.files.suggest import fold, quote
from hexwar_env.scenario.battlefield import Site
from hexwar_env.scenario.ground import Ground
from hexwar_env.scenario.markers import Markers

NOWHERE = (0, 0)  # stands in for a hex that is not known yet, so that the other keys can be judged
S = TypeVar("S", bound=Site)


def read_sites(
    model: type[S], written: Any, ground: Ground | None, markers: Markers, problems: Problems
) -> list[S]:
    """`written` is None if the scenario has no such key. An empty list leaves out a Tiled map's own too."""
    noun = model.__name__.lower()
    key = f"{noun}s"
    if not isinstance(written, list | tuple | None):
        problems.add((key,), f"expected a list, found {quote(written)}")
        return []
    if written or written is None:
        written = markers.sites(noun, written or ())
        if isinstance(problems.data, dict):  # so that a fault in an object's property names the object
            problems = problems.about(merge(problems.data, {key: written}))
    if len(written) > MAX_OBJECTIVES:
        problems.add((key,), f"has {len(written)} {key}; the limit is {MAX_OBJECTIVES}")
        return []
    sites: list[S] = []
    for index, entry in enumerate(written):
        if site := _read(model, entry, (key, index), ground, markers, problems):
            if site.name and any(other.name == site.name for other in sites):
                problems.add((key, index, "name"), f"another {noun} has this name; change one")
            sites.append(site)
    return sites


def _read(
    model: type[S], entry: Any, path: KeyPath, ground: Ground | None, markers: Markers, problems: Problems
) -> S | None:
    at = lookup(entry, "at")
    if isinstance(at, str):
        entry = merge(entry, {"at": _centre(at, ground, (*path, "at"), problems)})
    if waiting := at is None and lookup(entry, "name") is not None:
        entry = merge(entry, {"at": NOWHERE})
    site = validated(model.model_validate, entry, path, problems)
    if site is None or ground is None:
        return site
    must_be_passable = site.radius == 0
    if site.name and (placed := markers.claim(site.name, not waiting, path, must_be_passable)):
        return site.model_copy(update={"at": placed})
    if not waiting and (fault := ground.fault(site.at, must_be_passable)):
        problems.add((*path, "at"), fault)
    elif waiting and site.name not in markers:
        problems.add((*path, "at"), f"is required, unless a Tiled map has an object named {site.name!r}")
    return site


def _centre(word: str, ground: Ground | None, path: KeyPath, problems: Problems) -> tuple[int, int]:
    if fold(word) != "centre":
        problems.add(path, f"expected [column, row] or 'centre', found {quote(word)}")
    return (len(ground.grid[0]) // 2, len(ground.grid) // 2) if ground else NOWHERE
