"""Bradley-Terry ratings on the Elo scale, with intervals from a Bayesian bootstrap over seeds."""

import math

import choix
import numpy as np
from numpy.typing import NDArray

from hexwar_agents.arena.statistics.intervals import Estimate

ELO = 400 / math.log(10)
RESAMPLES = 1000
PRIOR = 0.5  # wins given to both players of every pairing, which keeps a perfect record's rating finite
LEAST_PRIOR = 0.05


def rate(wins: NDArray[np.float64], anchor: int, seed: int = 0) -> list[Estimate]:
    """`wins[s, i, j]` is what i won from j on seed s, a draw counting half. The anchor is rated 0.

    Whole seeds are reweighted, as every pairing plays the same ones. So is the prior, or a player who never
    lost would have the same rating in every resample.
    """
    random, players = np.random.default_rng(seed), wins.shape[1]
    # Seeds with equal results can share one weight, the sum of theirs.
    kinds, counts = np.unique(wins.reshape(len(wins), -1), axis=0, return_counts=True)
    best = _fit(wins.sum(axis=0) + PRIOR, anchor)
    resamples = []
    for _ in range(RESAMPLES):
        prior = np.maximum(random.gamma(PRIOR, size=(players, players)), LEAST_PRIOR)
        resamples.append(_fit((random.gamma(counts) @ kinds).reshape(players, players) + prior, anchor, best))
    lows, highs = np.quantile(resamples, [0.025, 0.975], axis=0)
    return [Estimate(*row) for row in (ELO * np.column_stack([best, lows, highs])).tolist()]


def _fit(
    wins: NDArray[np.float64], anchor: int, guess: NDArray[np.float64] | None = None
) -> NDArray[np.float64]:
    np.fill_diagonal(wins, 0)
    strengths = choix.ilsr_pairwise_dense(wins, initial_params=guess, max_iter=1000, tol=1e-4)
    return np.asarray(strengths - strengths[anchor])
