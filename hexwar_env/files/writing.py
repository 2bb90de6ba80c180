"""Writing a file so that nobody ever sees half of it, and none is replaced unasked."""

import os
import shutil
import sys
import time
import uuid
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from hexwar_env.errors import InputError
from hexwar_env.files.problems import printable

PAUSES = 0.01, 0.05, 0.2, 0.5, 1, 1, 2  # seconds between tries to replace a file that is in use


def check_destination(path: str | Path, overwrite: bool, suffixes: Sequence[str] = ()) -> None:
    """Called before the work, so that none is done for a file that cannot be written."""
    target = Path(path)
    folder = next(parent for parent in target.resolve().parents or [target] if parent.exists())
    if target.is_dir():
        fault = "is a folder; name a file in it"
    elif suffixes and target.suffix.lower() not in suffixes:
        fault = f"is not a name that ends in {' or '.join(suffixes)}"
    elif target.exists() and not overwrite:
        fault = "already exists; choose another name, or pass --overwrite"
    elif not folder.is_dir() or not os.access(folder, os.W_OK):
        fault = f"cannot be written, as {folder} is not a folder that you may write in"
    else:
        return
    raise InputError(printable(f"{path} {fault}"))


def write_atomically(path: str | Path, data: bytes | str) -> None:
    """Replace the file in one step, making its folder if need be. Text is written as UTF-8.

    Whoever could read or write the old file can the new one, and nobody else.
    """
    target = Path(path).resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        replacing = target.exists()
        with open(draft, "xb", opener=partial(os.open, mode=0o600 if replacing else 0o666)) as file:
            if replacing:
                _copy_permissions(target, draft)
            file.write(data.encode() if isinstance(data, str) else data)
            file.flush()
            os.fsync(file.fileno())
        _replace(target, draft)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error  # the draft's name would puzzle
    finally:
        draft.unlink(missing_ok=True)


def _replace(target: Path, draft: Path) -> None:
    """Windows refuses while any program has the target open, as a reader or a virus scanner briefly does."""
    for pause in (*PAUSES, None):
        try:
            draft.replace(target)
            return
        except PermissionError as error:
            if sys.platform != "win32":
                raise
            if pause is None:
                advice = "is read-only, or open in another program; close that, and try again"
                raise PermissionError(error.errno, advice) from error
            time.sleep(pause)


def _copy_permissions(old: Path, new: Path) -> None:
    if sys.platform == "win32":  # where a file takes its folder's
        return
    status = old.stat()
    for owner in (-1, status.st_uid):  # only root may give a file away
        with suppress(OSError):
            os.chown(new, owner, status.st_gid)
    with suppress(OSError):  # some disks keep no permissions
        shutil.copystat(old, new)  # with any access control list
        os.utime(new)
        if new.stat().st_gid != status.st_gid:
            new.chmod(status.st_mode & 0o707)
