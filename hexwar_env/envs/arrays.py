"""Arrays that a vector environment returns, and that Gymnasium's wrappers could not take as plain ones."""

from typing import Any

import numpy as np
from gymnasium.wrappers.array_conversion import array_conversion


class _Special(np.ndarray[Any, Any]):
    def __array_ufunc__(self, ufunc: np.ufunc, method: Any, *inputs: Any, **keywords: Any) -> Any:
        """What is worked out from it is a plain array."""
        if "out" in keywords:
            keywords["out"] = _plain(keywords["out"])
        return getattr(ufunc, method)(*_plain(inputs), **keywords)


def _plain(arrays: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(np.asarray(array) if isinstance(array, _Special) else array for array in arrays)


class Objects(_Special):
    """A name, tuple or dict for each battle. `NumpyToTorch` converts the arrays in them, and no names."""


@array_conversion.register(Objects)
def _convert(objects: Objects, xp: Any, device: Any = None) -> Any:
    each = (one if isinstance(one, str) else array_conversion(one, xp, device) for one in objects)
    return np.fromiter(each, object, len(objects)).view(Objects)


class BySide(_Special):
    """(battles, sides). Added in place to one total for each battle, it gives the first side's.

    That is how `RecordEpisodeStatistics` adds up rewards.
    """

    def __array_ufunc__(self, ufunc: np.ufunc, method: Any, *inputs: Any, **keywords: Any) -> Any:
        totals = keywords.get("out", [None])[0]
        if ufunc is np.add and inputs[0] is totals and (totals.ndim, self.ndim) == (1, 2):
            inputs = totals, self[:, 0]
        return super().__array_ufunc__(ufunc, method, *inputs, **keywords)
