"""Sequential halving: options race the base's choice with matched luck, and the worse half drops out."""

import math
import time

import numpy as np
from numpy.typing import NDArray

from hexwar_agents.agents.derived import Scores
from hexwar_agents.search.playouts import Playouts
from hexwar_env.runtime.batch import Indices
from hexwar_env.stopping import checkpoint, until

FEWEST = 8  # simulations
FIELDS = {480: 32, 128: 16, 72: 8, FEWEST: 4}  # how many options race, from so many simulations on
DOUBT = 0.5  # standard errors by which an option must beat the base's choice
HOPE = 1.5  # standard errors behind it at which an option drops out early
EVIDENCE = 4  # trials before one can
SHRINKAGE = 0.05  # of luck's worth, where luck hardly varies
TINY = 1e-9


class Gains:
    """By battle and option: its results less those of the base's choice with the same seeds."""

    def __init__(self, shape: tuple[int, int]) -> None:
        self.trials, self.gain, self.luck = np.zeros((3, *shape))
        self.gain_squared, self.luck_squared, self.both = np.zeros((3, *shape))

    def add(self, racing: NDArray[np.bool_], results: Scores, lucks: Scores) -> None:
        """`results` and `lucks` have a row of trials for each option that is racing, the base's first."""
        battles, options = racing.nonzero()
        bases = np.flatnonzero(options == 0)[np.cumsum(options == 0) - 1]
        gain, luck, at = results - results[bases], lucks - lucks[bases], (battles, options)
        self.trials[at] += gain.shape[1]
        self.gain[at] += gain.sum(axis=1)
        self.luck[at] += luck.sum(axis=1)
        self.gain_squared[at] += (gain * gain).sum(axis=1)
        self.luck_squared[at] += (luck * luck).sum(axis=1)
        self.both[at] += (gain * luck).sum(axis=1)

    def estimate(self) -> tuple[Scores, Scores]:
        """Each mean and its standard error, without the part that a battle's trials show to be luck."""
        # Fitted within each option: a near-certain hit is a little lucky every time, and explains nothing.
        trials = np.maximum(self.trials, 1)
        together = (self.both - self.gain * self.luck / trials).sum(axis=1, keepdims=True)
        spread = (self.luck_squared - (1 - SHRINKAGE) * self.luck**2 / trials).sum(axis=1, keepdims=True)
        worth = np.maximum(together, 0) / (spread + TINY)
        mean = (self.gain - worth * self.luck) / trials
        square = (self.gain_squared - 2 * worth * self.both + worth**2 * self.luck_squared) / trials
        return mean, np.sqrt(np.maximum(square - mean**2, 0) / np.maximum(trials - 1, 1))


def race(
    playouts: Playouts, battles: Indices, ranked: Indices, simulations: int, deadline: float = math.inf
) -> Scores:
    """Scores 0 for the base's choice, which `ranked` lists first, and more only for one that beats it.

    Where no simulation of the first heat comes to an attack, the base's choice stands: its routes see
    further than they do, and within their horizon a march is all cost.
    """
    field = next(options for least, options in FIELDS.items() if simulations >= least)
    actions, heats = ranked[:, :field], int(math.log2(field))
    entered = playouts.copies.masks[battles[:, None], actions] != 0
    racing, gains, trials = entered.copy(), Gains(entered.shape), range(0)
    for heat in range(heats):
        places = field >> heat
        if heat:
            mean, error = gains.estimate()
            racing &= (mean + HOPE * error > TINY) | (gains.trials < EVIDENCE)
            racing &= playouts.fought[battles, None]
            racing[:, 0] = False
            racing &= (
                np.where(racing, -mean, np.inf).argsort(axis=1, kind="stable").argsort(axis=1) < places - 1
            )
        racing[:, 0] = racing[:, 1:].any(axis=1)
        rows, options = racing.nonzero()
        if not len(rows):
            break
        trials = range(trials.stop, trials.stop + simulations // heats // places)
        step = len(trials) if deadline == math.inf else max(1, playouts.at_once // len(rows))
        for first in range(0, len(trials), step):
            with until(lambda: time.perf_counter() >= deadline):
                checkpoint()
                gains.add(
                    racing, *playouts.play(battles[rows], actions[rows, options], trials[first:][:step])
                )
    mean, error = gains.estimate()
    merits = mean - DOUBT * error
    merits = np.where(racing & (merits > TINY), merits, np.minimum(merits, -TINY))
    merits[:, 0] = 0
    scores = np.full(ranked.shape, -np.inf)
    np.put_along_axis(scores, actions, np.where(entered, merits, -np.inf), axis=1)
    return scores
