"""Reading a scenario's objectives, and putting them on its map."""

from typing import Any

from hexwar_env.core.limits import MAX_OBJECTIVES
from hexwar_env.files.document import KeyPath, lookup, merge
from hexwar_env.files.model import validated
from hexwar_env.files.problems import Problems
from hexwar_env.files.suggest import fold, quote
from hexwar_env.scenario.battlefield import Objective
from hexwar_env.scenario.ground import Ground
from hexwar_env.scenario.markers import Markers

NOWHERE = (0, 0)  # stands in for a hex that is not known yet, so that the other keys can be judged


def read_objectives(
    written: Any, ground: Ground | None, markers: Markers, problems: Problems
) -> list[Objective]:
    """`written` is None if the scenario has no such key. An empty list leaves out a Tiled map's own too."""
    if not isinstance(written, list | tuple | None):
        problems.add(("objectives",), f"expected a list, found {quote(written)}")
        return []
    if written or written is None:
        written = markers.objectives(written or ())
        if isinstance(problems.data, dict):  # so that a fault in an object's property names the object
            problems = problems.about(merge(problems.data, {"objectives": written}))
    if len(written) > MAX_OBJECTIVES:
        problems.add(("objectives",), f"has {len(written)} objectives; the limit is {MAX_OBJECTIVES}")
        return []
    objectives: list[Objective] = []
    for index, entry in enumerate(written):
        if objective := _read(entry, ("objectives", index), ground, markers, problems):
            if objective.name and any(other.name == objective.name for other in objectives):
                problems.add(("objectives", index, "name"), "another objective has this name; change one")
            objectives.append(objective)
    return objectives


def _read(
    entry: Any, path: KeyPath, ground: Ground | None, markers: Markers, problems: Problems
) -> Objective | None:
    at = lookup(entry, "at")
    if isinstance(at, str):
        entry = merge(entry, {"at": _centre(at, ground, (*path, "at"), problems)})
    if waiting := at is None and lookup(entry, "name") is not None:
        entry = merge(entry, {"at": NOWHERE})
    objective = validated(Objective.model_validate, entry, path, problems)
    if objective is None or ground is None:
        return objective
    must_be_passable = objective.radius == 0
    if objective.name and (placed := markers.claim(objective.name, not waiting, path, must_be_passable)):
        return objective.model_copy(update={"at": placed})
    if not waiting and (fault := ground.fault(objective.at, must_be_passable)):
        problems.add((*path, "at"), fault)
    elif waiting and objective.name not in markers:
        problems.add((*path, "at"), f"is required, unless a Tiled map has an object named {objective.name!r}")
    return objective


def _centre(word: str, ground: Ground | None, path: KeyPath, problems: Problems) -> tuple[int, int]:
    if fold(word) != "centre":
        problems.add(path, f"expected [column, row] or 'centre', found {quote(word)}")
    return (len(ground.grid[0]) // 2, len(ground.grid) // 2) if ground else NOWHERE
