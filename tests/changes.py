"""Changes one number of a position or its scenario at a time, to see whether the raw observation notices."""

import copy
from typing import get_args

from hexwar_env import Battle, InputError, Scenario
from hexwar_env.galactic import schema as galactic
from hexwar_env.mech import schema as mech
from hexwar_env.scenario.armies import Face
from tests.playing import played, same

WORDS = [
    *map(
        get_args,
        (Face, mech.Arc, mech.Mode, mech.Timing, mech.UnitKind, galactic.Sequence, galactic.UnitKind),
    ),
    ("4d6", "5d6", "2d10", "1d20", "9d2", "1d3", "2d2", "1d6", "2d6"),
    ("move", "shoot"),
    ("red", "blue"),
    ("dice", "player"),
]
NAMED = (
    "units",
    "terrain",
    "locations",
    "abilities",
    "weapons",
    "ap",
    "ammo",
    "fired",
)  # keys are the user's


def leaves(data, path=()):
    if isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from leaves(value, (*path, key))
    else:
        yield path, data


def kind_of(path):
    """Such as `units.*.locations.*.ap`."""
    return ".".join(
        "*" if isinstance(key, int) or (place and path[place - 1] in NAMED) else key
        for place, key in enumerate(path)
    )


def others(value, names):
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int):
        return [value + 1, value - 1]
    return [word for words in (*WORDS, names) if value in words for word in words if word != value][:2]


def changed(data, path, value):
    data = inner = copy.deepcopy(data)
    for key in path[:-1]:
        inner = inner[key]
    inner[path[-1]] = value
    return data


def variants(data, load, wanted, names=()):
    """For each `wanted` path: what `load` makes of the data with another value there, if any is allowed."""
    for path, value in leaves(data):
        for other in others(value, names) if wanted(path) else ():
            try:
                yield path, load(changed(data, path, other))
                break
            except InputError:
                continue


def raw(battle, sides=None):
    """Without the mask, which would show much that the tables do not."""
    views = [battle] if sides is None else map(battle.view, sides)
    return [view.observe(observation="raw") | {"action_mask": None} for view in views]


def check_scenario_changes(scenario, wanted):
    """Yields each path whose change some side sees at once. Any other must change nothing in the battle."""

    def load(data):
        return Battle(Scenario.from_dict(data), 0)

    before, names = raw(Battle(scenario, 0), (0, 1)), [unit.name for unit in scenario.roster]
    for path, battle in variants(scenario.to_dict(), load, wanted, names):
        if not same(raw(battle, (0, 1)), before):
            yield path
        else:
            assert played(battle, most=300).events == played(Battle(scenario, 0), most=300).events, path


def check_position_changes(battle, wanted):
    """Any change to the position, as the side that decides knows it, must show. Yields the paths."""

    def load(position):
        return Battle.from_position(position | {"scenario": battle.scenario}, 0, play_on=False)

    position = battle.view().to_position()
    before, names = raw(load(position)), [unit["name"] for unit in position["units"]]
    for path, other in variants(position, load, wanted, names):
        if other.to_position() != position:
            assert not same(raw(other), before), path
            yield path
