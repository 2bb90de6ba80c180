"""Reading a replay, and writing it as JSON, a film or a picture."""

from collections import deque
from pathlib import Path

from pydantic import ValidationError

from hexwar_env import render
from hexwar_env.errors import InputError
from hexwar_env.files.json_data import parse_json
from hexwar_env.files.model import explain
from hexwar_env.files.problems import printable
from hexwar_env.files.suggest import quote
from hexwar_env.files.writing import check_destination, write_atomically
from hexwar_env.replay.model import Replay

MAX_REPLAY_BYTES = 32 * 1024 * 1024
SUFFIXES = (".json", ".gif", ".svg", ".png")


def load_replay(path: str | Path) -> Replay:
    def refusal(reason: str) -> InputError:
        return InputError(printable(f"{path}: {reason}"))

    advice = "make one with `hexwar watch A B --out battle.json`"
    try:
        with Path(path).open("rb") as file:
            content = file.read(MAX_REPLAY_BYTES + 1)
    except OSError as error:
        raise refusal(f"cannot be read: {error.strerror}") from None
    if len(content) > MAX_REPLAY_BYTES:
        raise refusal(f"larger than the limit of {MAX_REPLAY_BYTES >> 20} MB for a replay")
    try:
        data = parse_json(content)
    except ValueError as error:
        raise refusal(f"not a replay, as it is not valid JSON ({error}); {advice}") from None
    if not isinstance(data, dict):
        raise refusal(f"not a replay; {advice}")
    if isinstance(version := data.get("format"), int) and version > 1:
        raise refusal(f"has format {quote(version)}, but this HexWar reads format 1; upgrade it")
    if "moments" not in data:
        raise refusal(f"not a replay, as it has no moments; {advice}")
    try:
        return Replay.model_validate(data)
    except ValidationError as error:
        keys, message, _ = next(explain(error))  # nobody mends a replay by hand, so one fault is enough
        raise refusal(
            ": ".join(filter(None, ("a damaged replay", ".".join(map(str, keys)), message)))
        ) from None


def save_replay(replay: Replay, path: str | Path, overwrite: bool = False, seconds: float = 1.0) -> None:
    """By its suffix: the replay (.json), a film with `seconds` a moment (.gif), or the end (.svg, .png)."""
    check_destination(path, overwrite, SUFFIXES)
    suffix = Path(path).suffix.lower()
    data: str | bytes
    if suffix == ".json":
        data = replay.model_dump_json(exclude_unset=True) + "\n"
        if len(data.encode()) > MAX_REPLAY_BYTES:
            raise InputError(
                f"this replay is over the limit of {MAX_REPLAY_BYTES >> 20} MB; play fewer rounds"
            )
    elif suffix == ".gif":
        data = render.gif(replay.frames(), seconds)
    else:
        [last] = deque(replay.frames(), maxlen=1)
        data = render.svg(*last) if suffix == ".svg" else render.png(*last)
    write_atomically(path, data)
