"""Seeded, spoilt calls of a library. Each is made from its earlier replies, so that many get far in."""

import json
import random
from collections.abc import Iterator
from typing import Any

from benchmarks.export_calls import Call, Library, Raw, Reply

BATTLES = range(1, 7)  # their variables
NUMBERS = [-(2**63), -(2**31), -2, -1, 0, 1, 2, 3, 7, 16, 32, 127, 128, 255, 256, 10_000, 2**15, 2**31]
NUMBERS += [2**63 - 1]
STRANGERS: list[Any] = [None, True, False, "", "-", "é" * 70, "\0", "\ud800", 0.5, 2**70]
STRANGERS += [[], {}, [None, 0], {"name": 1}]
STRAY_BYTES = b'"\\{}[],:-.0e \n\x01\x80\xc3\xff'


def _places(value: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])


class Fuzz:
    """The library is open, in variable 0. The bots must be ones whose decisions no rounding changes."""

    def __init__(self, library: Library, scenarios: list[str], bots: list[str], seed: int) -> None:
        self.library, self.scenarios, self.bots, self.rng = library, scenarios, bots, random.Random(seed)
        self.made: list[tuple[Call, Reply]] = []
        self._seen: dict[Any, list[Any]] = {}  # some values that each key has had

    def _ask(self, function: str, capacity: int = 1 << 16, /, **given: Any) -> Reply:
        call = Call(function, given, capacity)
        self.made.append((call, reply := self.library.make(call)))
        return reply

    def _try(self, function: str, **given: Any) -> Reply:
        """Now and then with little room, or with one more argument wrong."""
        rng = self.rng
        if rng.random() < 0.08:
            name = rng.choice(list(given))
            if name in ("battle", "library"):
                given[name] = rng.choice([0 if name == "battle" else 1, Raw(rng.choice(NUMBERS))])
            elif name in ("seed", "simulations", "milliseconds"):
                given[name] = rng.choice([-(2**63), -1, 7, 2**32 + 8, 2**63 - 1][name == "milliseconds" :: 2])
            else:
                given[name] = None if name == "new_battle" else rng.choice([None, b"", rng.randbytes(9)])
        tight = rng.random() < 0.1
        return self._ask(
            function, rng.choice([-64, 0, 1, 2, rng.randrange(400)]) if tight else 1 << 16, **given
        )

    def _change(self, holder: Any, key: Any) -> None:
        rng, old, way = self.rng, holder[key], self.rng.random()
        if way < 0.15:
            del holder[key]
        elif way < 0.22:
            holder[key] = json.loads(json.dumps(rng.choice(STRANGERS)))
        elif isinstance(old, bool):
            holder[key] = not old
        elif isinstance(old, int) and way < 0.8:
            holder[key] = old + rng.choice([-2, -1, 1, 2]) if way < 0.65 else rng.choice(NUMBERS)
        elif isinstance(old, str) and isinstance(holder, list) and old:  # a row of the map
            symbols = "".join(map(str, holder))
            holder[key] = "".join(rng.choice(symbols) if rng.random() < 0.3 else each for each in old)
        else:
            holder[key] = json.loads(rng.choice(self._seen.get(key) or ["0"]))

    def _spoilt(self, value: Any) -> bytes:
        rng = self.rng
        for _ in range(rng.choice([0, 1, 1, 1, 2, 3, 6])):
            by_key: dict[Any, list[Any]] = {}
            for holder, key in _places(value):
                by_key.setdefault(key, []).append(holder)
            if by_key:
                for key in rng.choices(list(by_key), k=20):
                    seen = self._seen.setdefault(key, [])
                    seen[:] = [*seen[-20:], json.dumps(rng.choice(by_key[key])[key])]
                self._change(rng.choice(by_key[key]), key)
        text = json.dumps(value).encode()
        if rng.random() < 0.07:
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice([b"", bytes([rng.choice(STRAY_BYTES)]) + text[at + 1 :]])
        return text

    def _dice(self) -> bytes | None:
        rng = self.rng
        return self._spoilt(rng.choices(range(2, 9), k=rng.randrange(7))) if rng.random() < 0.2 else None

    def _budget(self) -> dict[str, Any]:
        return {"bot": self.rng.choice(self.bots), "simulations": 8, "milliseconds": 0}

    def _play(self, battle: int, count: int) -> None:
        for _ in range(count):
            reply = self._ask("legal_actions", battle=battle)
            if reply.code != "ok" or not reply.value:
                return
            self._ask("apply", battle=battle, action=self.rng.choice(reply.value))

    def _take_up(self, source: int) -> None:
        rng, goal = self.rng, self.rng.choice(BATTLES)
        if (reply := self._ask("save", battle=source)).code != "ok":
            return
        position, way = reply.value["position"], rng.random()
        if way < 0.2:
            self._try("decide_position", library=0, position=self._spoilt(position), seed=1, **self._budget())
            return
        self._ask("free", battle=goal)
        if way < 0.4:
            self._try("load", library=0, saved=self._spoilt(reply.value), new_battle=goal)
        else:
            given = {"position": self._spoilt(position), "seed": rng.getrandbits(63), "dice": self._dice()}
            self._try("from_position", library=0, new_battle=goal, **given)
        self._try("decide", battle=goal, **self._budget())
        self._play(goal, rng.randrange(12))

    def _turn(self) -> None:
        rng, battle, way = self.rng, self.rng.choice(BATTLES), self.rng.random()
        status = self._ask("status", battle=battle)
        if status.code != "ok" or (status.value["over"] and way < 0.3):
            self._ask("free", battle=battle)
            given = {
                "scenario": rng.choice(self.scenarios),
                "seed": rng.getrandbits(63),
                "dice": self._dice(),
            }
            self._try("new_battle", library=0, new_battle=battle, **given)
            self._play(battle, rng.randrange(40))
        elif way < 0.6:
            self._take_up(battle)
        elif way < 0.85:
            action = rng.choice(self._ask("legal_actions", battle=battle).value or [{}])
            before = self._ask("save", battle=battle)
            if self._try("apply", battle=battle, action=self._spoilt(action), dice=self._dice()).code != "ok":
                assert self._ask("save", battle=battle) == before, "a refusal changed the battle"
        elif way < 0.88:
            before = self._ask("save", battle=battle)
            self._try("view", battle=battle, side=rng.choice([0, 1, 2, -1]))
            assert self._ask("save", battle=battle) == before, "a view changed the battle"
        elif way < 0.95:
            self._try(rng.choice(["legal_actions", "status", "position", "save"]), battle=battle)
        else:
            self._try("scenario", library=0, scenario=rng.choice(self.scenarios))

    def run(self, turns: int) -> list[tuple[Call, Reply]]:
        """It leaves no battle open."""
        for _ in range(turns):
            self._turn()
        for battle in BATTLES:
            self._ask("free", battle=battle)
        return self.made
