"""A seed and the actions settle a battle, whatever was played or looked at before."""

from hexwar_env.battle import Battle
from hexwar_env.conformance.playing import differing_column, differing_key, random_play, require
from hexwar_env.scenario import Scenario


def check_determinism(scenario: Scenario, seed: int, decisions: int) -> None:
    """One cause at a time, or a game that never repeats could be blamed on either of the later two."""
    _play_beside(Battle(scenario, seed), seed, decisions, "in a second run")
    used = Battle(scenario, seed + 1)
    for _ in random_play(used, seed, decisions):
        pass
    used.batch.log.clear()
    used.batch.start([seed])
    _play_beside(Battle.of_batch(used.batch), seed, decisions, "after another battle in the same memory")
    _play_beside(Battle(scenario, seed), seed, decisions, "observing a battle changes it", observed=False)


def _play_beside(twin: Battle, seed: int, decisions: int, cause: str, observed: bool = True) -> None:
    """The twin must keep in step with a new battle, which is observed at every decision."""
    battle = Battle(twin.scenario, seed)
    for action in random_play(battle, seed, decisions):
        key, observation = differing_key(battle.to_position(), twin.to_position()), battle.observe()
        require(not key, battle, f"{cause}: position{key}")
        column = observed and differing_column(observation, twin)
        require(not column, battle, f"{cause}: {column}")
        twin.apply(action)
    require(twin.events == battle.events, battle, f"{cause}: the events differ")
