"""Arrays may be unpickled as views of buffers that other processes share, as Ray's are."""

from typing import Any

import numpy as np

from hexwar_env.compiler.records import copy_records


class OwnsItsArrays:
    """For a class that writes into the arrays that are its attributes."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, value in state.items():
            if isinstance(value, np.ndarray):
                value = copy_records(value) if value.dtype.names else value.copy()
            vars(self)[name] = value
