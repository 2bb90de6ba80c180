"""The unit types that a family fields: those that it names, their variants, and commanders."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, cast

import numpy as np
from numpy.typing import NDArray

from hexwar_env.core.limits import MAX_NUMBER, MAX_UNITS
from hexwar_env.family.settings import Settings
from hexwar_env.files.fields import LONGEST_NAME
from hexwar_env.scenario.discovery import part_of
from hexwar_env.scenario.unit_type import UnitType

MOST_VARIANTS = 6  # of one type; the last has a big gun
PLAIN_WEIGHT = 4  # how often a type is picked as it was written, for once that each variant is
COMMANDER_WORTH = 4  # times its type's points
LEAST_GAP = 6  # hexes between the armies
ELBOW_ROOM = 2  # hexes that units may stand ahead of their homes

Types = Mapping[str, UnitType]


class Recruiting(Protocol):
    """A ruleset's `recruiting.py`."""

    FIGHT_ROUNDS: int  # how long a fight lasts, once the armies have met

    def pace(self, unit: UnitType) -> int:
        """The movement points that it can have in every round."""

    def stride(self, unit: UnitType) -> int:
        """The highest terrain cost that it can afford."""

    def lunge(self, unit: UnitType) -> int:
        """From how far it could be at an enemy's throat in its first turn."""

    def prey(self, unit: UnitType, types: Types) -> list[bool]:
        """Whether it can harm each of the types."""

    def harms(self, types: Types, openness: float) -> NDArray[np.float64]:
        """[attacker, target]: roughly the share of the target that a round's fire destroys; above 0.

        Range counts for more as `openness` rises; 1 is a typical map. The factors were fitted to games.
        """

    def varied(self, unit: UnitType, stray: Callable[..., int]) -> dict[str, Any]:
        """The keys of a variant. `stray(value, least, most)` gives a number near the value."""

    def with_big_gun(self, unit: UnitType) -> dict[str, Any] | None:
        """The keys of a variant with one heavy and awkward weapon, if it can have one."""

    def add_effect(self, sheet: dict[str, Any], pick: Callable[[Sequence[Any]], Any]) -> bool:
        """Give a weapon among these keys some effect, if it has one to give it to. `pick` chooses by luck."""


def recruiting_of(ruleset: str) -> Recruiting:
    return cast(Recruiting, part_of(ruleset, "recruiting"))


class Troops(NamedTuple):
    units: dict[str, UnitType]  # missiles too
    weights: dict[str, int]  # how often each is picked for an army
    commanders: dict[str, str]  # by the type that each is promoted from


def gap_needed(rules: Recruiting, unit: UnitType) -> int:
    """How far it starts from every enemy."""
    return max(LEAST_GAP, rules.lunge(unit) + 1)


def depth_needed(rules: Recruiting, unit: UnitType) -> int:
    """The hexes from one army's edge of the map to the other's that leave room to deploy it."""
    return gap_needed(rules, unit) + ELBOW_ROOM + 2


def variants_each(settings: Settings, written: Types) -> int:
    """How many variants of each type there is room for; below 0 if there is none for the commanders."""
    room = (MAX_UNITS - len(written)) // len(settings.unit_types or ()) - bool(settings.commanders)
    return min(MOST_VARIANTS, room)


def raise_troops(settings: Settings, written: Types) -> Troops:
    rules = recruiting_of(settings.ruleset)
    troops = Troops(dict(written), dict.fromkeys(settings.unit_types or (), PLAIN_WEIGHT), {})
    count = variants_each(settings, written) if settings.variation or settings.effects else 0
    origins = {}
    for name in settings.unit_types or ():
        unit = written[name]
        for suffix, sheet in _sheets(rules, name, unit, count, settings):
            variant = unit.model_validate(sheet | {"role": f"A variant of {name}."})
            if rules.pace(variant):
                origins[_enrol(troops, name, suffix, variant, unit.points)] = name
        if settings.commanders:
            commander = unit.model_copy(update={"role": f"Fights as any {name}, but is worth far more."})
            troops.commanders[name] = _enrol(
                troops, name, "commander", commander, COMMANDER_WORTH * unit.points
            )
    strengths = _strengths(rules, troops) if origins else {}
    for name, origin in origins.items():
        points = written[origin].points
        price = round(points * strengths[name] / strengths[origin]) or min(points, 1)
        troops.units[name] = troops.units[name].model_copy(update={"points": min(price, MAX_NUMBER)})
    troops.weights.update(dict.fromkeys(origins, 1))
    return troops


def _strengths(rules: Recruiting, troops: Troops) -> dict[str, float]:
    """Each type's worth against those that are picked for armies, by the law in `mustering.py`."""
    harms, picked = rules.harms(troops.units, 1), [name in troops.weights for name in troops.units]
    dealt, taken = harms[:, picked].mean(axis=1), harms[picked].mean(axis=0)
    return dict(zip(troops.units, ((dealt / taken) ** (2 / 3)).tolist(), strict=True))


def _sheets(
    rules: Recruiting, name: str, unit: UnitType, count: int, settings: Settings
) -> Iterator[tuple[str, dict[str, Any]]]:
    luck = random.Random(name).random  # the one method whose stream Python promises to keep
    other_luck, variation = random.Random(f"{name} effects").random, settings.variation

    def stray(value: int, least: int = 1, most: int = MAX_NUMBER) -> int:
        """Rounded by luck, so that small numbers vary too. 0 stays 0, and the bounds stretch to the value."""
        moved = int(value * (1 + variation * (2 * luck() - 1)) + luck())
        return min(max(moved, min(least, value)), max(most, value))

    def pick(choices: Sequence[Any]) -> Any:
        return choices[int(other_luck() * len(choices))]

    big_gun = rules.with_big_gun(unit) if count > 1 and variation else None
    for number in range(count - bool(big_gun)):
        sheet = rules.varied(unit, stray) if variation else unit.to_dict()
        has_effect = other_luck() < (settings.effects or 0) and rules.add_effect(sheet, pick)
        if variation or has_effect:
            yield f"mk{number + 2}", sheet
    if big_gun:
        yield "big_gun", big_gun


def _enrol(troops: Troops, stem: str, suffix: str, unit: UnitType, points: int) -> str:
    """Adds the unit under a name that is free, which it returns."""
    endings = (f"_{suffix}{f'_{repeat}' if repeat > 1 else ''}" for repeat in range(1, MAX_UNITS + 2))
    names = (stem[: LONGEST_NAME - len(ending)] + ending for ending in endings)
    name = next(name for name in names if name not in troops.units)
    troops.units[name] = unit.model_copy(update={"points": min(points, MAX_NUMBER)})
    return name
