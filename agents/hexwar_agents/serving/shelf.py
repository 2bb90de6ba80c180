"""The battles that a server holds."""

import secrets
import threading
import time

from hexwar_agents.serving.protocol import RefusedError
from hexwar_agents.serving.refereeing import RefereedBattle
from hexwar_env.files.suggest import quote

MAX_BATTLES = 256


class Shelf:
    """A battle's name cannot be guessed, and is all that a client needs to play it."""

    def __init__(self, room: int = MAX_BATTLES, abandoned_after: float | None = None) -> None:
        """One that nobody has asked about for `abandoned_after` seconds counts as finished."""
        self._room, self._abandoned_after = room, abandoned_after
        self._battles: dict[str, RefereedBattle] = {}
        self._last_used: dict[str, float] = {}
        self._lock = threading.Lock()

    def add(self, battle: RefereedBattle) -> str:
        """Only a finished battle makes room: the one that was used longest ago."""
        with self._lock:
            if len(self._battles) >= self._room:
                if not (finished := list(filter(self._is_finished, self._battles))):
                    fault = (
                        f"this server holds its limit of {self._room} battles in play; finish or delete one"
                    )
                    raise RefusedError("full", "battle", fault)
                self._drop(min(finished, key=self._last_used.__getitem__))
            name = secrets.token_hex(12)
            self._battles[name], self._last_used[name] = battle, time.monotonic()
            return name

    def find(self, name: str) -> RefereedBattle:
        with self._lock:
            if name not in self._battles:
                fault = f"this server holds no battle {quote(name)}; it was deleted, or the server restarted"
                raise RefusedError("not_found", "battle", fault)
            self._last_used[name] = time.monotonic()
            return self._battles[name]

    def remove(self, name: str) -> None:
        self.find(name)
        with self._lock:
            self._drop(name)

    def _drop(self, name: str) -> None:
        self._battles.pop(name, None)
        self._last_used.pop(name, None)

    def _is_finished(self, name: str) -> bool:
        battle, idle = self._battles[name], time.monotonic() - self._last_used[name]
        abandoned = self._abandoned_after is not None and idle > self._abandoned_after
        return not battle.lock.locked() and (abandoned or battle.awaiting == "nothing")
