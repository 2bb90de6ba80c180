"""A position holds all that a battle's future depends on."""

import json

from hexwar_env.battle import Battle
from hexwar_env.conformance.playing import differing_column, differing_key, random_play, require
from hexwar_env.errors import FieldError
from hexwar_env.scenario import Scenario

SEED, PLAYED_ON = 5, 25


def check_round_trip(battle: Battle, decisions: int = PLAYED_ON) -> None:
    position, clone = battle.to_position(), battle.clone(SEED)
    try:
        restored = Battle.from_position(
            json.loads(json.dumps(position)) | {"scenario": battle.scenario}, SEED
        )
    except FieldError as error:
        return require(False, battle, f"its own position is refused: {error}")
    key = differing_key(position, restored.to_position())
    require(not key, battle, f"once it is read back, position{key}")
    lacks = "a position lacks something that `restore` does not work out"
    for action in random_play(clone, 0, decisions):
        column = differing_column(clone.observe(), restored)
        require(not column, battle, f"{lacks}: {column}")
        restored.apply(action)
    key = differing_key(clone.to_position(), restored.to_position())
    require(not key, battle, f"{lacks}: later, position{key}")
    require(restored.events == clone.events[len(battle.events) :], battle, f"{lacks}: the events differ")


def check_positions(scenario: Scenario, seed: int, decisions: int) -> None:
    battle = Battle(scenario, seed)
    for _ in random_play(battle, seed, decisions):
        check_round_trip(battle, min(decisions // 8 + 1, PLAYED_ON))
    check_round_trip(battle)
