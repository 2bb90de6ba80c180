"""How much better than expected each decision turned out, once the dice's part in that is taken off."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Steps: TypeAlias = NDArray[np.float32]  # (steps, battles)


def advantages_of(surprises: Steps, decay: Steps, luck: Steps, expected: Steps) -> Steps:
    """Generalised advantage estimates, less the part that `luck` explains.

    Luck is nothing on average whatever is played, so this removes noise and adds no bias. What it is worth
    is fitted to each rollout, with a second term since it matters less where the `expected` result is clear.
    """
    sums = np.stack([surprises, luck, luck * expected**2], axis=-1)
    for step in reversed(range(len(sums) - 1)):
        sums[step] += decay[step, :, None] * sums[step + 1]
    advantages, lucks = sums[..., 0].ravel(), sums[..., 1:].reshape(-1, 2)
    worth = np.linalg.lstsq(lucks.T @ lucks, lucks.T @ advantages)[0]
    return np.asarray(advantages - lucks @ worth, np.float32).reshape(surprises.shape)
