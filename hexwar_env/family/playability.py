"""Refusing a family that could not give a playable battle for every seed."""

from collections.abc import Callable

from hexwar_env.core.limits import MAX_UNITS
from hexwar_env.family.settings import Settings
from hexwar_env.family.troops import Types, depth_needed, recruiting_of, variants_each
from hexwar_env.files.problems import Problems
from hexwar_env.scenario.unit_type import UnitType


def march_rounds(settings: Settings) -> int:
    """The most rounds that crossing the map may take, so that some are left for the fight."""
    most = settings.rounds[1]
    return most - min(recruiting_of(settings.ruleset).FIGHT_ROUNDS, most // 2)


def check_troops(settings: Settings, written: Types, problems: Problems) -> None:
    for name in settings.unit_types or ():
        if not recruiting_of(settings.ruleset).pace(written[name]):
            fault = "cannot move in every round, so it might never reach the enemy"
            problems.add(("units", name), f"{fault}; change it, or leave it out of `unit_types`")
    if variants_each(settings, written) < bool(settings.variation):
        counted = "with their missiles, variants and commanders"
        problems.add(("unit_types",), f"{counted}, these are more than the limit of {MAX_UNITS} types")
    problems.raise_any()


def duellist(settings: Settings, written: Types, problems: Problems) -> str:
    """A type that makes a playable duel on the smallest budget: the last resort of every draw."""
    rules, (budget, _), (_, size) = recruiting_of(settings.ruleset), settings.army_points, settings.size
    fit = {name: written[name] for name in settings.unit_types or ()}

    def keep(key: str, need: Callable[[UnitType], int], have: int, fault: str) -> None:
        name = min(fit, key=lambda name: need(fit[name]))
        if need(fit[name]) > have:
            problems.add((key,), fault.format(name=name, need=need(fit[name]), have=have))
            problems.raise_any()
        for name in [name for name in fit if need(fit[name]) > have]:
            del fit[name]

    def harmless(unit: UnitType) -> bool:
        return not rules.prey(unit, {**written, "": unit})[-1]

    def rounds_to_meet(unit: UnitType) -> int:
        return -(
            -6 * depth_needed(rules, unit) // (5 * rules.pace(unit))
        )  # with the detours that `muster` allows

    keep(
        "army_points",
        lambda unit: unit.points,
        budget,
        "{have} buys no unit; the cheapest, {name}, costs {need}",
    )
    keep(
        "most_units",
        lambda unit: 1 + len(unit.launchers),
        settings.most_units,
        "is {have}, but {name} and its missiles count as {need}; raise it",
    )
    keep(
        "unit_types",
        harmless,
        0,
        f"no type that {budget} points can buy is able to harm its own kind, so nobody might win; add one",
    )
    keep(
        "size",
        lambda unit: depth_needed(rules, unit),
        size,
        "{have} hexes are too few to start out of charge range; {name} needs {need}",
    )
    keep(
        "rounds",
        rounds_to_meet,
        march_rounds(settings),
        "too few to meet and fight: {name} needs {need} rounds just to reach the enemy",
    )
    return min(fit, key=lambda name: depth_needed(rules, fit[name]))
