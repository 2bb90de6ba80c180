"""Arrays may be unpickled as views of buffers that other processes share, as Ray's are."""

from typing import Any

import numpy as np


class OwnsItsArrays:
    """For a class that writes into the arrays that are its attributes."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, value in state.items():
            vars(self)[name] = value.copy() if isinstance(value, np.ndarray) else value
