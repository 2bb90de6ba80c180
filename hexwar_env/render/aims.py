"""A side's victory conditions (B13), in words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from hexwar_env.files.problems import printable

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
    return [
        Aim(printable(_words(way, position, side, needs)), has, needs, _called(way.get("destroy"), enemies))
        for way, (has, needs) in zip(ways, position["progress"][side] if ways else (), strict=True)
    ]


def _called(words: Sequence[str] | None, units: Sequence[Data]) -> list[str]:
    """Each word is a unit's name, or else a type."""
    types = set(words or ()) - {unit["name"] for unit in units}
    return [unit["name"] for unit in units if unit["name"] in (words or ()) or unit.get("type") in types]


def _words(way: Data, position: Data, side: int, needs: int) -> str:
    scenario = position["scenario"]
    if targets := way.get("destroy"):
        names = {unit["name"] for unit in position["units"]}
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
