"""A side's victory conditions (B13), in words."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from hexwar_env.files.problems import printable
from hexwar_env.scenario import Scenario

Data = Mapping[str, Any]


@dataclass(frozen=True)
class Aim:
    words: str
    has: int
    needs: int
    targets: Sequence[str]  # the units to destroy


def aims_of(position: Data, side: int) -> list[Aim]:
    ways = position["scenario"]["sides"][side].get("victory") or ()
    enemies = [unit for unit in position["units"] if unit["side"] != side]
    scenario, names = position["scenario"], {unit["name"] for unit in position["units"]}
    return [
        Aim(
            printable(_words(way, scenario, names, side, needs)),
            has,
            needs,
            _called(way.get("destroy"), enemies),
        )
        for way, (has, needs) in zip(ways, position["progress"][side] if ways else (), strict=True)
    ]


def ways_to_win(scenario: Scenario, side: int) -> str:
    """Before any battle; empty if the side has no conditions."""
    written, names, ways = scenario.to_dict(), {unit.name for unit in scenario.roster}, []
    for way in scenario.sides[side].victory or ():
        needs = way.exit or way.score or way.rounds or (1 if way.hold else scenario.rounds)
        ways.append(_words(way.to_dict(), written, names, side, needs))
    return printable(", or ".join(ways))


def _called(words: Sequence[str] | None, units: Sequence[Data]) -> list[str]:
    """Each word is a unit's name, or else a type."""
    types = set(words or ()) - {unit["name"] for unit in units}
    return [unit["name"] for unit in units if unit["name"] in (words or ()) or unit.get("type") in types]


def _words(way: Data, scenario: Data, names: Collection[str], side: int, needs: int) -> str:
    if targets := way.get("destroy"):
        *others, last = (word if word in names else f"every {word.replace('_', ' ')}" for word in targets)
        return f"destroy {', '.join(others)} and {last}" if others else f"destroy {last}"
    if way.get("exit"):
        own = [each for each in scenario["exits"] if each["side"] == scenario["sides"][side]["name"]]
        where = own[0].get("name") or "the exit" if len(own) == 1 else "the exits"
        return f"get {_counted(needs, 'unit')} out by {where}"
    if place := way.get("hold"):
        each = "round" if needs == (way.get("rounds") or 1) else "turn"  # a game may score twice a round
        return f"hold {place} for {_counted(needs, each)}{' running' if needs > 1 else ''}"
    if way.get("score"):
        return f"score {_counted(needs, 'point')}"
    return f"hold out for {_counted(needs, 'round')}"


def _counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"
