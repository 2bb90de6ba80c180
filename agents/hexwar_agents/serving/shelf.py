"""The battles that a server holds: the latest ready to play, and the rest packed until they are wanted."""

import threading
import time
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from hexwar_agents.protocol.messages import RefusedError
from hexwar_agents.serving.names import key_of, seat_in
from hexwar_agents.serving.offer import ServedBot
from hexwar_agents.serving.refereeing import RefereedBattle
from hexwar_env.files.suggest import quote

MAX_BATTLES = 10_000
ABANDONED_AFTER = 3600.0  # seconds
MOST_READY = 128
MOST_READY_SCENARIOS = 16  # a scenario's tables are far larger than a battle
MOST_PACKED_BYTES = 128 << 20

Players = Sequence[ServedBot | None]


class _Place:
    """Hold `lock` to use it."""

    def __init__(self, battle: RefereedBattle) -> None:
        self.lock, self.last_used = threading.Lock(), time.monotonic()
        self.players, self.scenario, self.over = battle.players, hash(battle.battle.scenario), False
        self.seats = battle.seats
        self.held: RefereedBattle | bytes = battle


class Shelf:
    """A battle's name cannot be guessed, and is all that a client needs to play it."""

    def __init__(self, room: int = MAX_BATTLES, abandoned_after: float = ABANDONED_AFTER) -> None:
        """One that nobody has asked about for `abandoned_after` seconds counts as finished."""
        self._room, self._abandoned_after = room, abandoned_after
        self._places = OrderedDict[str, _Place]()  # the one used longest ago comes first
        self._ready = OrderedDict[_Place, None]()  # likewise
        self._packed = dict[_Place, int]()  # with their sizes
        self._lock = threading.Lock()

    def add(self, battle: RefereedBattle) -> None:
        """Only a finished battle makes room: the one that was used longest ago. One that is here stays."""
        with self._lock:
            if battle.key in self._places:
                return
            while len(self._places) >= self._room or sum(self._packed.values()) > MOST_PACKED_BYTES:
                if not (finished := next(filter(self._is_finished, self._places), None)):
                    fault = (
                        f"this server is full, with {len(self._places)} battles in play; finish or delete one"
                    )
                    raise RefusedError("full", "battle", fault)
                self._drop(finished)
            place = _Place(battle)
            self._places[battle.key], self._ready[place] = place, None

    def __contains__(self, name: str) -> bool:
        place = self._places.get(key_of(name))
        if place and place.seats:
            return seat_in(place.seats, name) is not None
        return name in self._places

    def players(self, name: str) -> Players:
        return self._find(name).players

    @contextmanager
    def holding(self, name: str) -> Iterator[RefereedBattle]:
        """The battle, for one thread at a time."""
        place = self._find(name)
        with place.lock:
            if isinstance(place.held, bytes):
                place.held = RefereedBattle.unpacked(place.held, place.players)
            try:
                yield place.held
            finally:
                place.over = place.held.awaiting == "nothing"
                with self._lock:
                    if name in self:
                        self._packed.pop(place, None)
                        self._ready[place] = None
                        self._ready.move_to_end(place)
                self._pack_the_idlest()

    def remove(self, name: str) -> None:
        self._find(name)
        with self._lock:
            self._drop(key_of(name))

    def _find(self, name: str) -> _Place:
        with self._lock:
            if name not in self:
                why = "it was deleted, or dropped to make room, or the server restarted"
                raise RefusedError("not_found", "battle", f"this server holds no battle {quote(name)}; {why}")
            self._places.move_to_end(key := key_of(name))
            self._places[key].last_used = time.monotonic()
            return self._places[key]

    def _drop(self, name: str) -> None:
        if place := self._places.pop(name, None):
            self._ready.pop(place, None)
            self._packed.pop(place, None)

    def _is_finished(self, name: str) -> bool:
        place = self._places[name]
        abandoned = time.monotonic() - place.last_used > self._abandoned_after
        return not place.lock.locked() and (abandoned or place.over)

    def _pack_the_idlest(self) -> None:
        while place := self._one_too_many():
            try:
                assert isinstance(place.held, RefereedBattle)
                place.held = place.held.packed()
                with self._lock:
                    if self._ready.pop(place, True) is None:  # unless it was deleted meanwhile
                        self._packed[place] = len(place.held)
            finally:
                place.lock.release()

    def _one_too_many(self) -> _Place | None:
        """It comes locked."""
        with self._lock:
            scenarios = {place.scenario for place in self._ready}
            if len(self._ready) <= MOST_READY and len(scenarios) <= MOST_READY_SCENARIOS:
                return None
            return next((place for place in self._ready if place.lock.acquire(blocking=False)), None)
