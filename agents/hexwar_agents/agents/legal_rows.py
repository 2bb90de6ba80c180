"""Observations cut down to their legal options, which is all that a network scores."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Arrays: TypeAlias = dict[str, NDArray[Any]]
SITUATION = ("battle", "units", "abilities")
TABLES = (*SITUATION, "options")
INPUTS = (*TABLES, "owners")


def legal_rows(observations: Mapping[str, NDArray[Any]]) -> tuple[Arrays, NDArray[np.int64]]:
    """A network's inputs, and the flat action of each row of their `options`.

    `options` has the legal rows of all the observations end to end; `owners` says whose each is.
    """
    mask, options = observations["action_mask"], observations["options"]
    places = np.flatnonzero(mask != 0)
    owners, actions = np.divmod(places, mask.shape[1])
    inputs = {key: observations[key] for key in TABLES}
    return inputs | {"options": options.reshape(mask.size, -1).take(places, 0), "owners": owners}, actions


def best_rows(scores: NDArray[np.floating[Any]], owners: NDArray[np.int64]) -> NDArray[np.int64]:
    """The row with each owner's highest score; on a tie, the first."""
    starts = np.flatnonzero(np.diff(owners, prepend=-1))
    best = np.flatnonzero(scores == np.maximum.reduceat(scores, starts)[owners])
    return best[np.searchsorted(best, starts)]
