"""Observations cut down to their legal options, which is all that a network scores."""

from collections.abc import Mapping
from typing import Any, TypeAlias, TypeVar

import numpy as np
from array_api_compat import array_namespace
from numpy.typing import NDArray

from hexwar_env.runtime.batch import Batch, Indices
from hexwar_env.runtime.observer import Form

Arrays: TypeAlias = dict[str, NDArray[Any]]
Table = TypeVar("Table")
SITUATION = ("battle", "units", "abilities")
TABLES = (*SITUATION, "options")
INPUTS = (*TABLES, "owners")
BY_ROW = ("owners", "actions")
COMPACT = Form(options="compact")


def observe_for_network(batch: Batch, form: Form = COMPACT, battles: Indices | None = None) -> Arrays:
    """In any form, with the `owners` and `actions` of the legal options."""
    observed = batch.observe(battles, **form._asdict())
    if form.options == "compact":
        return observed
    places = np.divmod(np.flatnonzero(observed["action_mask"].view(bool)), batch.tables.action_count)
    return observed | dict(zip(BY_ROW, places, strict=True))


def legal_rows(observations: Mapping[str, Table]) -> tuple[dict[str, Table], Table]:
    """A network's inputs, and the flat action of each row of their `options`: all arrays, or all tensors.

    `options` has the legal rows of all the observations end to end; `owners` says whose each is.
    """
    mask: Any = observations["action_mask"]
    library, width = array_namespace(mask), mask.shape[1]
    (places,) = library.nonzero(library.reshape(mask != 0, (-1,)))
    options = library.take(library.reshape(observations["options"], (len(mask) * width, -1)), places, axis=0)
    inputs = {key: observations[key] for key in SITUATION}
    return inputs | {"options": options, "owners": places // width}, places % width


def rows_of(starts: NDArray[np.int64], counts: NDArray[np.int64]) -> tuple[NDArray[np.int64], ...]:
    """For some decisions out of a store of legal rows: the places of their rows, and the rows' `owners`."""
    owners = np.arange(len(counts)).repeat(counts)
    return np.arange(len(owners)) + (starts - counts.cumsum() + counts)[owners], owners


def best_rows(scores: NDArray[np.floating[Any]], owners: NDArray[np.int64]) -> NDArray[np.int64]:
    """The row with each owner's highest score; on a tie, the first."""
    starts = np.flatnonzero(np.diff(owners, prepend=-1))
    best = np.flatnonzero(scores == np.maximum.reduceat(scores, starts)[owners])
    return best[np.searchsorted(best, starts)]
