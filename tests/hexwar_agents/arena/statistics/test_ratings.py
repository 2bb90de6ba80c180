import numpy as np
import pytest

from hexwar_agents.arena.statistics.ratings import ELO, rate


def test_known_ratings_are_recovered():
    known = np.array([150, 0, -50, -400])
    chances = 1 / (1 + 10 ** ((known - known[:, None]) / 400))
    wins = np.triu(np.random.default_rng(0).binomial(2, chances, (2000, 4, 4)), 1)
    ratings = rate(wins + np.tril(2.0 - wins.swapaxes(1, 2), -1), anchor=1)
    assert ratings[1] == (0, 0, 0)
    for elo, (_, low, high) in zip(known, ratings, strict=True):
        assert low <= elo <= high < low + 30


def test_two_players_get_the_interval_that_the_binomial_gives():
    wins = np.array([[[0, 1], [0, 0]]] * 750 + [[[0, 0], [1, 0]]] * 250, float)
    elo, low, high = rate(wins, anchor=1)[0]
    assert elo == pytest.approx(400 * np.log10(3), abs=1)
    assert high - low == pytest.approx(2 * 1.96 * ELO / np.sqrt(1000 * 0.75 * 0.25), rel=0.1)


def test_an_agent_that_never_loses_has_a_finite_rating_and_a_wide_interval():
    elo, low, high = rate(np.array([[[0.0, 2], [0, 0]]] * 50), anchor=1)[0]
    assert 400 < low < elo - 100 < high - 200 < 2000
