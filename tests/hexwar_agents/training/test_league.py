from collections import Counter

import pytest

from hexwar_agents.training.league import Pool
from hexwar_agents.training.recipe import League


def pool_of(**ratings):
    pool = Pool(League(share=0.25, every=1, size=len(ratings)), seed=0)
    for name, rating in ratings.items():
        pool.add(name)
        pool.members[-1].rating = rating
    return pool


def test_the_rival_gets_its_share_of_the_draw():
    pool = pool_of(first=0.5, second=0.5)
    assert pool.draw(["a", "b", "c"]).count(pool.rival) == 7
    assert len(pool.draw(["a", "b", "c"])) == 28


def test_the_hardest_past_self_comes_up_most():
    pool = pool_of(easy=0.9, hard=0.3)
    drawn = Counter(pool.draw(["script"])[-1].bot for _ in range(500))
    assert drawn["hard"] > 10 * drawn["easy"] > 0


def test_a_full_pool_drops_its_easiest_member_that_is_not_in_play():
    pool = pool_of(easiest=0.9, easy=0.8, hard=0.3)
    pool.rival = pool.members[0]
    pool.add("new")
    assert [(m.bot, m.rating) for m in pool.members] == [("easiest", 0.9), ("new", 0.5), ("hard", 0.3)]


def test_a_rating_follows_the_learners_score():
    member = pool_of(first=0.5, second=0.5).members[0]
    for points in [1, 1, 1, 0] * 300:
        member.rate(points)
    assert member.rating == pytest.approx(0.75, abs=0.01)
