"""A scenario with one value changed, for both sides or for one."""

import contextlib
from typing import Any, NamedTuple

from hexwar_agents.arena.balance.entries import spelled_out
from hexwar_env.errors import InputError
from hexwar_env.files.overrides import overrides_from
from hexwar_env.files.problems import Problems
from hexwar_env.files.suggest import fold, match, quote, unknown
from hexwar_env.scenario import Scenario
from hexwar_env.scenario.model import build

BOTH = "both"
MOST_VALUES = 100
VARIED = "_varied"  # ends the name of one side's own copy of a unit type


class Change(NamedTuple):
    """What a sweep varies."""

    key: str
    unit: str | None  # the unit type that the key is about
    side: int | None  # None: both

    @staticmethod
    def of(scenario: Scenario, key: str, side: str | int | None) -> "Change":
        """By default a unit type changes for the first side that has it, since a mirror match stays even."""
        section, name, *rest = [*key.split("."), ""]
        unit = match(name.strip(), scenario.units) if fold(section) == "units" and rest[1:] else None
        if fold(section) == "units" and rest[1:] and unit is None:
            raise unknown(f"unit type in {scenario.name}:", name, scenario.units)
        names = {"0": 0, "1": 1, "first": 0, "second": 1, BOTH: None}
        names |= {each.name: number for number, each in enumerate(scenario.sides)}
        if side is not None and match(str(side), names) is None:
            raise unknown("side", side, [*(each.name for each in scenario.sides), BOTH])
        number = None if side is None else names[str(match(str(side), names))]
        if unit is None:
            if number is not None:
                raise InputError(
                    f"only a units.TYPE.KEY can vary for one side; drop the side for {quote(key)}"
                )
            return Change(key, None, None)
        having = [recruit.side for recruit in scenario.roster if recruit.type in users_of(scenario, unit)]
        if number is not None and number not in having:
            raise InputError(f"{scenario.sides[number].name} has no {unit}; vary it for the other side")
        return Change(key, unit, having[0] if side is None else number)

    def apply(self, scenario: Scenario, value: Any) -> Scenario:
        varied = scenario.vary({self.key: value})
        if self.side is None or self.unit is None:
            return varied
        data, copied, relinked = spelled_out(scenario), users_of(scenario, self.unit), {}
        for name, unit in varied.units.items():
            data["units"].setdefault(name, unit.to_dict())
        for name in copied & varied.units.keys():
            data["units"][name + VARIED] = varied.units[name].to_dict()
            for launches, path in varied.units[name].launchers.values():
                if launches in copied:
                    relinked[".".join(map(str, ("units", name + VARIED, *path)))] = launches + VARIED
        for squad in data["sides"][self.side]["units"]:
            squad["type"] += VARIED if squad["type"] in copied else ""
        fielded = {squad["type"] for squad in data["sides"][self.side]["units"]}
        relinked = {key: name for key, name in relinked.items() if key.split(".")[1] in fielded}
        return build(data, Problems(), overrides_from(relinked))


def users_of(scenario: Scenario, unit: str) -> set[str]:
    """The unit type, and those that launch it."""
    launching = {
        n for n, kind in scenario.units.items() for x in kind.launchers.values() if x.launches == unit
    }
    return {unit} | launching


def parse_sweep(text: str) -> tuple[str, list[Any]]:
    """The key and the values of `units.lancer.battery=8,10,12`."""
    key, _, typed = text.partition("=")
    words = [word for word in typed.split(",") if word.strip()]
    if not key.strip() or not words:
        raise InputError(
            f"--vary {quote(text)}: write KEY=VALUE,VALUE,... as in units.lancer.battery=8,10,12"
        )
    return key.strip(), [_number_or_word(word.strip()) for word in words]


def _number_or_word(word: str) -> float | str:
    for kind in (int, float):
        with contextlib.suppress(ValueError):
            return kind(word)
    return word
