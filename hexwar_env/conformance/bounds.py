"""Observations stay within their space, and units on the board."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexwar_env.battle import Battle
from hexwar_env.conformance.playing import random_play, require
from hexwar_env.envs.bounds import bounds_of, scales_of
from hexwar_env.runtime.tables import Tables
from hexwar_env.scenario import Scenario


@lru_cache(maxsize=1)
def _bounds(tables: Tables) -> dict[str, NDArray[Any]]:
    return bounds_of(tables, tables.features, scales_of(tables.stocks))


def check_observation(battle: Battle) -> None:
    observed, tables = battle.observe(), battle.batch.tables
    for table, (low, high) in _bounds(tables).items():
        for *row, column in np.argwhere(~((low <= observed[table]) & (observed[table] <= high))):
            name, value = tables.features[table][column], observed[table][*row, column]
            require(
                False, battle, f"{table}.{name} is {value:g}, not from {low[column]:g} to {high[column]:g}"
            )
    mask, legal = observed["action_mask"], battle.legal_actions()
    require(not observed["options"][mask == 0].any(), battle, "an option that is not legal has features")
    if battle.kind is not None:
        head, indices = tables.heads[battle.kind], np.flatnonzero(mask).tolist()
        require(head.start == indices[0] < indices[-1] < head.stop, battle, "an option lies outside its head")
        require(len(set(legal)) == len(indices), battle, "two options are the same action")
        require(
            list(map(battle.encode, legal)) == indices, battle, "an action is not read back as its option"
        )


def check_units(battle: Battle) -> None:
    game, taken = battle.batch.game(0), set()
    for info, unit in zip(battle.stage.units, game.units, strict=False):
        if unit.alive:
            require(0 < unit.health <= unit.full_health, battle, f"{info.name} has {unit.health} health")
            passable = (
                0 <= unit.hex < game.setup.hex_count
                and game.setup.terrains[game.hexes[unit.hex].terrain].cost
            )
            require(passable, battle, f"{info.name} is off the map, or on impassable terrain")
            require(unit.reserve or unit.hex not in taken, battle, f"{info.name} shares its hex")
            taken.add(None if unit.reserve else unit.hex)


def check_bounds(scenario: Scenario, seed: int, decisions: int) -> None:
    battle = Battle(scenario, seed)
    for _ in random_play(battle, seed, decisions):
        check_observation(battle)
        check_units(battle)
    check_observation(battle)
    check_units(battle)
