"""What each option of a race has gained over the first, in trials with the same dice."""

import math
from typing import Annotated

from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.records import Double, Record, Table

MOST_ENTRANTS = 32
SHRINKAGE = 0.05  # of luck's worth, where luck hardly varies
TINY = 1e-9


class Entrant(Record):
    place: int  # among the listed options
    option: int
    racing: bool
    trials: int
    gain: Double  # these five are sums over its trials
    luck: Double
    gain_squared: Double
    luck_squared: Double
    both: Double
    lead: Double  # these two are set by `estimate`
    error: Double


Entrants = Annotated[Table[Entrant], MOST_ENTRANTS]


@kernel
def add_trial(entrant: Entrant, gain: float, luck: float) -> None:
    entrant.trials += 1
    entrant.gain += gain
    entrant.luck += luck
    entrant.gain_squared += gain * gain
    entrant.luck_squared += luck * luck
    entrant.both += gain * luck


@kernel
def estimate(entrants: Table[Entrant], count: int) -> None:
    """Each mean gain and its standard error, without the part that the trials show to be luck."""
    together = spread = 0.0
    for index in range(count):
        # Fitted within each option: a near-certain hit is a little lucky every time, and explains nothing.
        entrant = entrants[index]
        together += entrant.both - entrant.gain * entrant.luck / max(entrant.trials, 1)
        spread += entrant.luck_squared - (1 - SHRINKAGE) * entrant.luck * entrant.luck / max(
            entrant.trials, 1
        )
    worth = max(together, 0.0) / (spread + TINY)
    for index in range(count):
        entrant = entrants[index]
        trials = max(entrant.trials, 1)
        entrant.lead = mean = (entrant.gain - worth * entrant.luck) / trials
        square = (
            entrant.gain_squared - 2 * worth * entrant.both + worth * worth * entrant.luck_squared
        ) / trials
        entrant.error = math.sqrt(max(square - mean * mean, 0.0) / max(trials - 1, 1))
