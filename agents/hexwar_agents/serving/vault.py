"""Saved battles under fog. They stay on the server, as a player could scout by opening one or going back."""

import json
import re
import threading
from pathlib import Path

from platformdirs import user_data_path

from hexwar_agents.protocol.messages import Create, RefusedError
from hexwar_agents.serving.names import key_of, seat_in
from hexwar_env.files.writing import write_atomically

FORMAT = 1
MOST_BYTES = 128 << 20

Seats = list[str | None]  # their names, by side


class Vault:
    """A file for each battle, with its latest save. When it is full, those saved longest ago make room."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder, self._lock = folder or user_data_path("hexwar") / "saves", threading.Lock()

    def _file(self, name: str) -> Path:
        return self._folder / f"{re.sub('[^0-9a-f]', '', key_of(name))}.json"

    def put(self, name: str, seats: Seats, save: Create) -> None:
        file, content = self._file(name), {"format": FORMAT, "seats": seats, "save": save.model_dump()}
        try:
            if not file.exists():
                self._make_room()
            write_atomically(file, json.dumps(content))
        except OSError as error:
            fault = f"cannot be saved, as the server cannot write its folder of saves: {error.strerror}"
            raise RefusedError("full", "battle", fault) from None

    def get(self, name: str) -> tuple[Seats, Create]:
        try:
            content = json.loads(self._file(name).read_bytes())
            if content["format"] == FORMAT and seat_in(content["seats"], name) is not None:
                return content["seats"], Create.model_validate(content["save"])
        except (OSError, ValueError, KeyError, TypeError):
            pass
        fault = "is not on this server; a battle under fog can be taken up only where it was saved"
        raise RefusedError("not_found", "saved", fault)

    def remove(self, name: str) -> None:
        if name != key_of(name):  # a seat's, so it may have been saved here
            self._file(name).unlink(missing_ok=True)

    def _make_room(self) -> None:
        with self._lock:
            self._folder.mkdir(0o700, parents=True, exist_ok=True)
            files, used = {file: file.stat() for file in self._folder.glob("*.json")}, 0
            for file in sorted(files, key=lambda file: -files[file].st_mtime):
                if (used := used + files[file].st_size) > MOST_BYTES:
                    file.unlink(missing_ok=True)
