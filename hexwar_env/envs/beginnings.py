"""The options of `reset` that say where an episode begins: in a scenario, or at a position."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from hexwar_env.battle import Battle
from hexwar_env.errors import InputError
from hexwar_env.family import load_scenario_or_family
from hexwar_env.runtime.tables import ScenarioOrFamily, ScenarioSource

BEGINNINGS = ("position", "scenario")


class Beginning(NamedTuple):
    source: ScenarioOrFamily
    position: Mapping[str, Any] | None = None
    side: int = 0  # that decides in the position


def beginning_of(options: Mapping[str, Any] | None, known: Sequence[ScenarioOrFamily]) -> Beginning | None:
    """A name is first looked for among the `known` scenarios, which need not be in any library."""
    position, named = (options.get(key) if options else None for key in BEGINNINGS)
    if position is None:
        return None if named is None else Beginning(_found(named, known))
    if named is not None:
        raise InputError("reset() takes a position or a scenario, not both; a position names its scenario")
    if isinstance(position, Battle):
        position = position.to_position() | {"scenario": position.scenario}
    if isinstance(position, Mapping):
        named = position.get("scenario", known[0] if len(known) == 1 else None)
        position = {**position, "scenario": _found(named, known) if isinstance(named, str) else named}
    battle = Battle.from_position(position, seed=0)
    if battle.decision is None:
        raise InputError("position: nobody has a decision left in it, so no episode can begin there")
    return Beginning(battle.scenario, position, battle.decision.side)


def _found(named: Any, known: Sequence[ScenarioOrFamily]) -> ScenarioOrFamily:
    if not isinstance(named, ScenarioSource):
        raise InputError(f"scenario: expected one name, path, Scenario or Family; found {named!r:.60}")
    return next((source for source in known if source.name == named), None) or load_scenario_or_family(named)
