"""A seed and the actions settle a battle, whatever was played or looked at before."""

from hexwar_env.battle import Battle
from hexwar_env.conformance.playing import differing_column, differing_key, random_play, require
from hexwar_env.scenario import Scenario

REUSED = "after another battle in the same memory"


def check_determinism(scenario: Scenario, seed: int, decisions: int) -> None:
    used = Battle(scenario, seed + 1)
    for _ in random_play(used, seed, decisions):
        pass
    used.batch.log.clear()
    used.batch.start([seed])
    battle, unwatched = Battle(scenario, seed), Battle(scenario, seed)
    twins = {"in a second run": Battle(scenario, seed), REUSED: Battle.of_batch(used.batch)}
    for action in random_play(battle, seed, decisions):
        position, observed = battle.to_position(), battle.observe()
        for when, twin in twins.items():
            key = differing_key(position, twin.to_position())
            require(not key, battle, f"{when}, position{key}")
            column = differing_column(observed, twin)
            require(not column, battle, f"{when}, {column}")
            twin.apply(action)
        key = differing_key(position, unwatched.to_position())
        require(not key, battle, f"observing a battle changes it: position{key}")
        unwatched.apply(action)
    for when, twin in (*twins.items(), ("when it is not observed", unwatched)):
        require(twin.events == battle.events, battle, f"the events differ {when}")
