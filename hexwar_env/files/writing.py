"""Writing a file so that nobody ever sees half of it."""

import os
import uuid
from pathlib import Path


def write_atomically(path: str | Path, data: bytes | str) -> None:
    """Replace the file in one step, making its folder if need be. Text is written as UTF-8."""
    target = Path(path).resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data.encode() if isinstance(data, str) else data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error  # the draft's name would puzzle
    finally:
        draft.unlink(missing_ok=True)
