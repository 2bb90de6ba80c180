"""95% intervals for the mean of samples that lie between 0 and 1, such as the scores of pairs of games."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

ERROR_RATE = 0.05
Z = 1.959964
STAKES = 0.9 * 0.6 ** np.arange(10)  # shares of a bankroll: large ones find big gaps, small ones slight gaps

Counts = list[tuple[float, int]]  # each value, and how often it came up


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def __format__(self, style: str) -> str:
        style = style or ".3f"
        return f"{self.value:{style}} ({self.low:{style}} to {self.high:{style}})"

    def to_dict(self, key: str = "score") -> dict[str, float]:
        return {key: self.value, "low": self.low, "high": self.high}


def estimate(samples: ArrayLike) -> Estimate:
    """The means that the score test or the likelihood-ratio test would keep.

    Each mean is judged by the likeliest distribution on [0, 1] that has it, as in Wilson's interval, so a
    clean sweep or a handful of samples gets a wide interval, never one of no width.
    """
    return _invert(_fits, samples)


def estimate_gain(after: ArrayLike, before: ArrayLike) -> Estimate:
    """The mean difference between samples that were played on the same seeds."""
    return Estimate(*(2 * bound - 1 for bound in estimate((np.subtract(after, before) + 1) / 2)))


def estimate_across(scores: ArrayLike) -> Estimate:
    """Student's interval for the mean of some runs' scores. One run says nothing of the others."""
    from scipy.special import stdtrit  # slow to import

    runs = np.asarray(scores, float)
    mean, count = float(runs.mean()), len(runs)
    if count == 1:
        return Estimate(mean, 0, 1)
    margin = float(stdtrit(count - 1, 1 - ERROR_RATE / 2) * runs.std(ddof=1) / math.sqrt(count))
    return Estimate(mean, max(0, mean - margin), min(1, mean + margin))


def estimate_at_any_stop(samples: ArrayLike) -> Estimate:
    """A wider interval, which holds however often one looked before stopping."""
    return _invert(_withstands_bets, samples)


def first_decisive(rounds: NDArray[np.float64]) -> int | None:
    """How many rows of samples it takes for `estimate_at_any_stop` to leave out 0.5, if it ever does.

    A gambler who bets on every sample of a fair match multiplies a bankroll by 20 at most once in 20
    matches, however long they last (Ville's inequality).
    """
    growth = _log_growth(rounds, 0.5).sum(axis=1).cumsum(axis=0)
    decisive = np.flatnonzero(_is_rich(growth))
    return int(decisive[0]) + 1 if len(decisive) else None


def _log_growth(samples: NDArray[np.float64], mean: float) -> NDArray[np.float64]:
    """What each sample does to each bankroll; the last axis is the bets, above and below `mean`."""
    bets = np.concatenate([STAKES / mean, -STAKES / (1 - mean)])
    return np.log1p((samples[..., None] - mean) * bets)


def _is_rich(log_bankrolls: NDArray[np.float64]) -> NDArray[np.bool_]:
    average = np.logaddexp.reduce(log_bankrolls, axis=-1) - math.log(log_bankrolls.shape[-1])
    return np.asarray(average >= -math.log(ERROR_RATE))


def _withstands_bets(counts: Counts, mean: float) -> bool:
    values, times = np.array(counts).T
    return not _is_rich(times @ _log_growth(values, mean))


def _fits(counts: Counts, mean: float) -> bool:
    gaps = [(value - mean, times) for value, times in counts]
    total = sum(times for _, times in gaps)
    excess = sum(gap * times for gap, times in gaps)
    # The likeliest distribution with this mean gives each sample 1 / (total × (1 + tilt × gap)), and what
    # is left over to the far end of [0, 1].
    far_end = -mean if excess > 0 else 1 - mean
    tilt = _edge(lambda t: excess * sum(n * gap / (1 + t * gap) for gap, n in gaps) > 0, 0, -1 / far_end)
    masses = [(gap, times / total / (1 + tilt * gap)) for gap, times in gaps]
    variance = sum(mass * gap**2 for gap, mass in masses) + (1 - sum(m for _, m in masses)) * far_end**2
    deviance = 2 * sum(times * math.log1p(tilt * gap) for gap, times in gaps)
    # Where all samples are equal, their exact chance is known; it matters when there are very few.
    is_likely = len(counts) == 1 and math.exp(-deviance / 2) >= ERROR_RATE
    return is_likely or excess**2 <= Z**2 * total * variance or deviance <= Z**2


def _invert(keeps: Callable[[Counts, float], bool], samples: ArrayLike) -> Estimate:
    values, times = np.unique(np.asarray(samples, float), return_counts=True)
    counts = list(zip(values.tolist(), times.tolist(), strict=True))
    mean = float(values @ times / times.sum())
    low, high = (mean if mean == end else _edge(lambda m: keeps(counts, m), mean, end) for end in (0, 1))
    return Estimate(mean, low, high)


def _edge(holds: Callable[[float], bool], inside: float, outside: float) -> float:
    """By bisection, as importing SciPy for it would take longer than a match."""
    for _ in range(26):
        middle = (inside + outside) / 2
        inside, outside = (middle, outside) if holds(middle) else (inside, middle)
    return inside
