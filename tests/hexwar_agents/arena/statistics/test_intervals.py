from itertools import product

import numpy as np
import pytest
from scipy.stats import binom, binomtest, multinomial

from hexwar_agents.arena.statistics.intervals import (
    estimate,
    estimate_at_any_stop,
    estimate_gain,
    first_decisive,
)

PAIR_SCORES = np.linspace(0, 1, 5)


@pytest.mark.parametrize(
    ("chances", "pairs"),
    [
        ([0.22, 0.02, 0.52, 0.02, 0.22], 50),
        ([0.04, 0.01, 0.3, 0.03, 0.62], 50),
        ([0.05, 0, 0.88, 0, 0.07], 500),
    ],
)
def test_the_interval_covers_the_true_score_in_93_to_97_percent_of_matches(chances, pairs):
    truth, matches = (
        PAIR_SCORES @ chances,
        np.random.default_rng(1).choice(PAIR_SCORES, (1000, pairs), p=chances),
    )
    assert 930 <= sum(low <= truth <= high for _, low, high in map(estimate, matches)) <= 970


@pytest.mark.parametrize("pairs", [1, 3, 10, 50])
def test_coverage_holds_for_few_pairs_and_near_the_ends(pairs):
    """Exact, for the widest spread there is: pairs that are won or lost whole."""
    _, lows, highs = np.array([estimate([1] * won + [0] * (pairs - won)) for won in range(pairs + 1)]).T
    for truth in np.linspace(0.001, 0.999, 300):
        assert binom.pmf(np.arange(pairs + 1), pairs, truth) @ ((lows <= truth) & (truth <= highs)) > 0.92


def test_equals_are_called_different_about_once_in_twenty_matches_of_100_games():
    """Exact. A pair of unpaired games is won, split or lost."""
    called = 0
    for won, lost in product(range(30), repeat=2):
        if (split := 50 - won - lost) >= 0:
            _, low, high = estimate([1] * won + [0.5] * split + [0] * lost)
            called += multinomial.pmf([won, split, lost], 50, [0.25, 0.5, 0.25]) * (not low <= 0.5 <= high)
    assert called == pytest.approx(0.054, abs=0.001)


def test_a_clean_sweep_gets_wilsons_interval():
    wilson = binomtest(50, 50).proportion_ci(method="wilson")
    assert estimate([1] * 50) == pytest.approx((1, wilson.low, 1), abs=1e-5)
    assert estimate([0] * 50) == pytest.approx((0, 0, 1 - wilson.low), abs=1e-5)


def test_pairs_that_all_split_still_leave_room_for_doubt():
    score, low, high = estimate([0.5] * 10)
    assert (score, low + high) == pytest.approx((0.5, 1))
    assert 0.3 < low < 0.4


def test_a_gain_on_shared_seeds_is_known_better_than_either_score():
    before = np.arange(400) % 2
    after = np.maximum(before, np.arange(400) < 20)
    gain = estimate_gain(after, before)
    assert gain.value == pytest.approx(0.025)
    assert 0 < gain.low < gain.high < 0.05
    assert estimate(after).low < estimate(before).value


def test_the_sequential_test_calls_equals_different_at_most_once_in_twenty():
    matches = np.random.default_rng(2).integers(0, 2, (1000, 1500, 1)).astype(float)
    assert 0 < sum(first_decisive(pairs) is not None for pairs in matches) <= 50


def test_the_sequential_test_stops_exactly_when_its_interval_leaves_out_a_half():
    pairs = np.random.default_rng(3).binomial(2, 0.6, (2000, 1)) / 2
    stop = first_decisive(pairs)
    assert estimate_at_any_stop(pairs[: stop - 1]).low <= 0.5 < estimate_at_any_stop(pairs[:stop]).low
