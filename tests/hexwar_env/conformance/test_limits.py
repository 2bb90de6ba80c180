"""The largest scenario that files allow plays, in tables that are sized for exactly that."""

import re
from types import SimpleNamespace

import gymnasium as gym
import numpy as np
import pytest

from hexwar_env import Battle, Tactic, aec_env
from tests.documents import refusal
from tests.episodes import make, make_vec
from tests.largest import largest
from tests.playing import RULESETS, legal, played, sample, varied


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_scenario_at_every_limit_plays(ruleset):
    battle, tactic, kinds = Battle(largest(ruleset), 0), Tactic("tactician"), set()
    assert len(battle.units) == 256
    while battle.round == 1 and not battle.over:
        if battle.decision.kind not in kinds:
            kinds.add(battle.decision.kind)
            assert all(np.isfinite(rows).all() for rows in battle.observe().values())
            assert Battle.from_dict(battle.to_dict()).to_dict() == battle.to_dict()
            battle.apply(tactic.act(battle))
        else:
            battle.apply(int(np.flatnonzero(battle.batch.masks[0])[-1]))
    assert {"movement", "targeting"} <= kinds
    assert any(event.event == "destroyed" for event in battle.events)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_scenario_at_every_limit_plays_through_every_environment(ruleset):
    rng, keywords = np.random.default_rng(0), {"scenario": largest(ruleset), "board": True}
    self_play = gym.make_vec("HexWarSelfPlay-v0", num_envs=2, **keywords)
    for env in make(**keywords), make_vec(2, threads=2, **keywords), self_play:
        observed, _ = env.reset(seed=0)
        for _ in range(10):
            observed, *_, info = env.step(legal(rng, observed["action_mask"]))
            assert not np.any(info["illegal"])
        assert observed in env.observation_space
    aec = aec_env(**keywords)
    aec.reset(seed=0)
    for player in aec.agent_iter(10):
        observed = aec.last()[0]
        assert observed in aec.observation_space(player)
        aec.step(legal(rng, observed["action_mask"]))


@pytest.mark.parametrize("ruleset", RULESETS)
def test_too_many_of_them_are_refused_with_the_memory_that_they_need(ruleset, monkeypatch):
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(available=10**9))
    plain, with_planes = (refusal(make_vec, 1000, largest(ruleset), board=board) for board in (False, True))
    needs = [
        float(re.search(r"would need about ([\d.]+) GB", message)[1]) for message in (plain, with_planes)
    ]
    assert 1 < needs[0] < needs[1] - 1


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_smallest_map_plays_for_the_most_rounds(ruleset):
    scenario = sample(ruleset).to_dict()
    sides = [
        {"name": side["name"], "units": [{"type": side["units"][0]["type"]}]} for side in scenario["sides"]
    ]
    battle = Battle(varied(sample(ruleset), rounds=500, map={"rows": [".."]}, objectives=[], sides=sides), 0)
    assert played(battle.clone(0)).over
    while not battle.over:
        battle.apply(battle.legal_actions()[0])
    assert (battle.round, battle.winner) == (500, None)
