"""Positions as people write them: most keys left out, and some of the rest taken from another moment."""

import random

import pytest

from hexwar_env import Battle
from hexwar_env.conformance.bounds import check_observation
from hexwar_env.errors import FieldError
from tests.playing import RULESETS, played, random_play, sample

KEPT = ("scenario", "name", "at")


def thinned(value, other, rng, share):
    if isinstance(value, list) and value and isinstance(value[0], dict):
        others = {item.get("name"): item for item in other or ()}
        items = rng.sample(value, len(value) - (rng.random() < 0.2))
        return [thinned(item, others.get(item.get("name")), rng, share) for item in items]
    if not isinstance(value, dict):
        return other if other is not None and rng.random() < 0.02 else value
    kept = [key for key in value if key in KEPT or rng.random() < share]
    return {key: thinned(value[key], (other or {}).get(key), rng, share) for key in kept}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_sparse_position_is_refused_by_its_field_or_plays_to_the_end(ruleset, long):
    rng, scenario, outcomes = random.Random(0), sample(ruleset), []
    battles = [Battle(scenario, seed) for seed in range(4)]
    positions = [battle.to_position() for battle in battles for _ in random_play(battle, 1)]
    for seed in range(20_000 if long else 400):
        position = thinned(*rng.sample(positions, 2), rng, rng.choice([0.5, 0.8, 0.95]))
        try:
            battle = Battle.from_position(position | {"scenario": scenario}, seed)
        except FieldError:
            outcomes.append("refused")
            continue
        outcomes.append("played")
        check_observation(battle)
        written = battle.to_position() | {"scenario": scenario}
        assert Battle.from_position(written).to_position() == battle.to_position()
        assert played(battle, seed).over
    assert min(map(outcomes.count, ("refused", "played"))) > len(outcomes) // 10
