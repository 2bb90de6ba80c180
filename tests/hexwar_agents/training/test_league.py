from collections import Counter

import numpy as np
import pytest

from hexwar_agents import Bot
from hexwar_agents.training.league import Pool
from hexwar_agents.training.recipe import League
from hexwar_env import Battle
from hexwar_env.agents.network import Network
from hexwar_env.runtime.tables import tables_for
from tests.playing import ROOT


@pytest.fixture
def pool_of(exporter):
    def make(*ratings):
        rules = League(share=0.25, every=1, size=max(2, len(ratings)))
        pool = Pool(rules, lambda weights, name: Network(weights, "mech", name), np.random.default_rng(0))
        for rating in ratings:
            pool.add(exporter.network.arrays(), rating)
        return pool

    return make


def test_the_rival_gets_its_share_of_the_draw(pool_of):
    pool = pool_of(0.5, 0.5)
    assert pool.draw({"a": 2, "b": 1}) == {"a": 2, "b": 1, pool.rival.agent: 1}


def test_the_hardest_past_self_comes_up_most(pool_of):
    pool = pool_of(0.9, 0.3)
    drawn, (easy, hard) = Counter([*pool.draw({"tactic": 1})][-1] for _ in range(500)), pool.members
    assert drawn[hard.agent] > 10 * drawn[easy.agent] > 0


def test_a_full_pool_replaces_its_easiest_member_that_is_not_in_play(pool_of):
    pool, battle = pool_of(0.9, 0.8, 0.3), Battle("duel", 0)
    pool.rival, weights = pool.members[0], pool.members[0].weights
    pool.add(weights | {"sharpness": 2 * weights["sharpness"]})
    assert [member.rating for member in pool.members] == [0.9, 0.5, 0.3]
    old, new, other = (np.array([*member.agent.scores(battle).values()]) for member in pool.members)
    assert new == pytest.approx(2 * old, abs=1e-4)
    assert other.tolist() == old.tolist()


def test_a_rating_follows_the_learners_score_against_that_member(pool_of):
    pool = pool_of(0.5, 0.5)
    for points in [1, 1, 1, 0] * 300:
        pool.rate(pool.members[0].agent, points)
        pool.rate("tactic", 0)
    assert [member.rating for member in pool.members] == pytest.approx([0.75, 0.5], abs=0.01)


def test_a_pool_that_release_0_1_saved_as_bots_files_plays_on(pool_of):
    bot, pool, battle = Bot(ROOT / "tests/formats/1/run/bot.onnx"), pool_of(), Battle("duel", 0)
    saved = {"pool.0": np.frombuffer(bot.data, np.uint8), "ratings": np.array([0.7])}
    pool.restore(saved, bot.features, tables_for("duel"))
    assert [member.rating for member in pool.members] == [0.7]
    assert pool.members[0].agent.scores(battle) == pytest.approx(bot.scores(battle), abs=1e-4)
