"""The turns that the engine passes over because they hold no choice, and the energy that went unused."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import cast

from hexwar_env.battle import Battle
from hexwar_env.core.events import Destroyed, Event, Exited
from hexwar_env.guide.base import Written
from hexwar_env.guide.parts import Note
from hexwar_env.mech.events import AbilityLost, Allocated, Attack, Launched, MissileSpent, ShotWasted
from hexwar_env.mech.round import highest_starts
from hexwar_env.mech.schema import UnitType
from hexwar_env.mech.state import PHASES

NO_TARGET = "no target in range, arc and sight"


def in_turn_order(position: Written, phase: str) -> list[Written]:
    ranked = [unit for unit in position["units"] if unit["order"] is not None and not unit.get("away")]
    return sorted(ranked, key=lambda unit: unit["order"], reverse=highest_starts(PHASES.index(phase)))


def omissions(before: Battle, events: Sequence[Event], after: Battle) -> Iterator[Note]:
    if (before.round, before.phase, before.decision) == (after.round, after.phase, after.decision):
        return
    position = before.to_position()
    turns = [(phase, unit) for phase in PHASES for unit in in_turn_order(position, phase)]
    names = [(phase, unit["name"]) for phase, unit in turns]
    first, past = names.index((before.phase, position["decision"]["unit"])) + 1, len(turns)
    if after.decision and after.round == before.round:
        past = names.index((after.phase, after.decision.unit))
    elif after.over and after.phase != PHASES[-1]:
        return
    events = [event for event in events if event.round == before.round]
    for phase, unit in turns[first:past]:
        earlier = [event for event in events if PHASES.index(event.phase) <= PHASES.index(phase)]
        design = cast(UnitType, before.scenario.units[unit["type"]])
        if (held := _charges_held(unit, earlier)) is not None and (words := _excuse(phase, design, held)):
            yield Note(round=before.round, phase=phase, after=len(earlier), unit=unit["name"], words=words)


def _charges_held(unit: Written, events: Sequence[Event]) -> Counter[str] | None:
    """By ability, after these events. None if the unit has left play."""
    held = Counter({name: use["charges"] for name, use in unit["abilities"].items()})
    for event in events:
        if isinstance(event, Destroyed | Exited | MissileSpent) and event.unit == unit["name"]:
            return None
        if isinstance(event, Allocated) and event.unit == unit["name"]:
            held[event.ability] = event.charges
        elif isinstance(event, Attack | Launched | ShotWasted) and event.unit == unit["name"]:
            held[event.weapon] -= 1
        elif isinstance(event, AbilityLost) and event.unit == unit["name"]:
            held[event.ability] = 0
    return +held


def _excuse(phase: str, design: UnitType, held: Counter[str]) -> str | None:
    """Why a unit that holds these charges had nothing to decide in the phase."""
    charged = [(design.abilities[name], charges) for name, charges in held.items()]
    kinds = {ability.kind for ability, _ in charged}
    weapons = [(ability, charges) for ability, charges in charged if ability.kind == "weapon"]
    if phase == "movement":
        return "nowhere to move to" if "drive" in kinds else "no drive is charged, so no move"
    if phase == "shortest" and not design.is_launched:
        return "cannot turn"
    if phase == "first_shooting":
        return NO_TARGET if weapons else "no weapon is charged, so no shot"
    if phase == "second_shooting" and weapons:
        return NO_TARGET if any(not weapon.launches for weapon, _ in weapons) else "too late to launch"
    if phase == "restoration" and (energy := sum(weapon.energy * charges for weapon, charges in weapons)):
        return f"{energy} E wasted on weapons that did not fire"
    return None
