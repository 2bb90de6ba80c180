"""Many battles in flat arrays, advanced by one compiled call. Every interface is an adapter over this."""

import math
import os
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hexwar_env.board.atlas import route_entries
from hexwar_env.compiler.cache import compile_entry
from hexwar_env.compiler.lanes import BYTE_LANES
from hexwar_env.compiler.records import copy_records, sparse_zeros
from hexwar_env.core.game import NO_DECISION, Entry, GameOf, Hex
from hexwar_env.core.setups import NOBODY
from hexwar_env.engine import loop
from hexwar_env.engine.episodes import OUTSIDE, Lineup, Seats
from hexwar_env.engine.ruleset import Ruleset
from hexwar_env.engine.stage import Stage
from hexwar_env.engine.tactics import CompiledTactic
from hexwar_env.errors import InputError
from hexwar_env.memory import require_memory
from hexwar_env.runtime.draws import Draw, Draws, lasting_draws
from hexwar_env.runtime.tables import Tables
from hexwar_env.runtime.unpickling import OwnsItsArrays
from hexwar_env.stopping import checkpoint

Observations: TypeAlias = dict[str, NDArray[Any]]
Indices: TypeAlias = NDArray[np.int64]

MAX_SEED = 2**63 - 1
_FLOAT = np.dtype(np.float32)
_NO_LINEUP = Lineup.zeros(1)  # for copies, which draw no episodes


class Desk:
    """One thread's scratch space for one ruleset, with views that are quick to read."""

    def __init__(self, ruleset: Ruleset) -> None:
        self.works = ruleset.work.zeros(1)
        self.work = self.works[0]
        self.logged = self.works["logged"].data
        self.log = self.works["log"][0].view(np.int32).reshape(-1, Entry.dtype.itemsize // 4)


class _Desks(threading.local):
    def __init__(self) -> None:
        self.by_ruleset: dict[Ruleset, Desk] = {}


_DESKS = _Desks()
_COMPILED: dict[Ruleset, Callable[..., int]] = {}
_COMPILING = threading.Lock()


def desk_for(ruleset: Ruleset) -> Desk:
    desks = _DESKS.by_ruleset
    if ruleset not in desks:
        desks[ruleset] = Desk(ruleset)
    return desks[ruleset]


def checked_seed(seed: Any) -> int:
    if isinstance(seed, bool) or not isinstance(seed, int | np.integer) or not 0 <= seed <= MAX_SEED:
        raise InputError(f"seed: expected a whole number from 0 to 2**63 - 1, found {seed!r}")
    return int(seed)


def as_array(actions: Any) -> NDArray[Any]:
    try:
        return np.asarray(actions)
    except ValueError:
        raise InputError(
            "actions: expected an array of whole numbers, found rows of unequal length"
        ) from None


class Batch(OwnsItsArrays):
    """`size` battles. Each seat is played by one of the batch's scripts, or from outside.

    `run` trusts its arguments, as compiled code checks no bounds; the other methods check theirs.
    """

    def __init__(
        self,
        tables: Tables,
        size: int,
        *,
        recording: bool = False,
        threads: int = 1,
        more_floats: int = 0,
        reused: bool = False,
    ) -> None:
        """`more_floats` is what the caller adds to each observation, for the estimate of memory.

        In a batch that is `reused`, battles begin at different times, and a draw overwrites the one before.
        """
        for name, count in (("num_envs", size), ("threads", threads)):
            if not isinstance(count, int | np.integer) or count < 1:
                raise InputError(f"{name}: expected a whole number, 1 or more; found {count!r}")
        ruleset, (unit_count, hex_count, routes) = tables.ruleset, _room_for(tables)
        state = 2 * routes + ruleset.state.dtype.itemsize + unit_count * ruleset.unit.dtype.itemsize
        state += tables.has_families * ruleset.setup.dtype.itemsize  # mostly unused, but it must be granted
        observation = 4 * (sum(map(math.prod, tables.shapes.values())) + more_floats)
        each = state + hex_count * Hex.dtype.itemsize + 5 * observation  # the spaces' bounds take room too
        require_memory(size * each, f"{size:,} battles at once", "the number of battles (num_envs)")
        self.tables, self.size, self.threads, self.reused = tables, size, threads, reused
        self.seats, self.states = Seats.zeros(size), ruleset.state.zeros(size)
        self.units, self.hexes = ruleset.unit.zeros(size, unit_count), Hex.zeros(size, hex_count)
        self.routes, self.draws = np.zeros((size, routes), np.int16), _no_draws(ruleset)
        self.masks = np.zeros((size, tables.action_count), np.int8)
        # Until it is started, so that no order can play an empty battle.
        self.states["over"], self.states["head"], self.states["actor"] = True, NO_DECISION, NOBODY
        self.scripts, self.lineups = CompiledTactic.zeros(0), Lineup.zeros(1)
        self.recording = recording
        self.log: list[NDArray[np.int32]] = []  # entries not yet taken, as rows of numbers
        self._script_keys: list[bytes] = []
        self.bind()

    def bind(self) -> None:
        """Call after replacing an array."""
        self.everyone = np.arange(self.size, dtype=np.int64)
        shared = self.draws.setups, self.tables.setups, self.scripts, self.lineups
        self._arrays = self.seats, self.states, self.units, self.hexes, self.routes, self.masks, *shared
        ruleset = self.tables.ruleset
        if ruleset not in _COMPILED:
            arrays = *self.tables.unwanted, *self._arrays, desk_for(ruleset).works
            example = self.everyone, self.everyone, *arrays, False, 0, 0
            with _COMPILING:
                _COMPILED[ruleset] = _COMPILED.get(ruleset) or compile_entry(loop.run, ruleset.name, example)
        self._run = _COMPILED[ruleset]

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("_arrays", "_run", "draws")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        self.draws = _no_draws(self.tables.ruleset)
        self.bind()
        self.set_up_draws(np.flatnonzero(self.seats["drawn"]))

    def copy(self, battles: slice | Indices) -> Self:
        """A new batch of copies of these battles, played from outside. They still have the same dice."""
        twin = object.__new__(type(self))
        twin.states, twin.units = copy_records(self.states, battles), copy_records(self.units, battles)
        twin.hexes, twin.masks = copy_records(self.hexes, battles), self.masks[battles].copy()
        twin.routes = self._copy_routes(battles)
        twin.tables, twin.size, twin.threads, twin.log = self.tables, len(twin.states), 1, []
        twin.seats, twin.lineups = Seats.zeros(twin.size), _NO_LINEUP
        twin.seats["scenario"], twin.seats["players"] = self.seats["scenario"][battles], OUTSIDE
        twin.scripts, twin._script_keys = self.scripts, self._script_keys
        twin.recording, twin.reused, twin.draws = self.recording, False, self.draws
        if self.tables.has_families:
            for field in ("drawn", "draw", "slot"):
                twin.seats[field] = self.seats[field][battles]
            if self.reused:  # the copies may outlast these draws
                twin._keep_apart(self.draws.held)
        twin.bind()
        return twin

    def _copy_routes(self, battles: slice | Indices) -> NDArray[np.int16]:
        if not self.tables.has_families:
            return self.routes[battles].copy()
        # There is room for the largest draw, and most use a small part of it.
        objectives = self._from_setups(lambda setups: setups["objective_count"])[battles]
        hexes = self._from_setups(lambda setups: setups["hex_count"])[battles]
        used = route_entries(int(objectives.max(initial=0)), int(hexes.max(initial=0)))
        routes = sparse_zeros(np.dtype(np.int16), len(hexes), self.routes.shape[1])
        routes[:, :used] = self.routes[battles, :used]
        return routes

    def look_ahead(self, battles: Indices, seeds: ArrayLike, rounds: int, own: int, enemy: int) -> Self:
        """Copies with new dice, whose luck is matched between equal seeds. Scripts play once stepped.

        `own` plays for the side now to decide, up to its first decision `rounds` rounds after this one.
        """
        twin = self.copy(battles)
        twin.recording, sides = False, twin.states["side"]
        twin.seats["learner"], twin.seats["horizon"] = sides, twin.states["round_number"] + rounds
        twin.reseed(seeds)
        players = twin.seats["players"]
        players[twin.everyone, sides], players[twin.everyone, 1 - sides] = own, enemy
        return twin

    def take_up(self, tables: Tables) -> None:
        """Other tables, of the same sizes. They have the scenario of every battle that has begun."""
        other, numbers = Batch(tables, self.size), {source: n for n, source in enumerate(tables.scenarios)}
        for new, old in ((other.units, self.units), (other.hexes, self.hexes)):
            width = min(new.shape[1], old.shape[1]) * new.itemsize
            new.view(np.uint8)[:, :width] = old.view(np.uint8)[:, :width]
        renumbered = np.array([numbers.get(source, 0) for source in self.tables.scenarios])
        self.seats["scenario"] = renumbered[self.seats["scenario"]]
        self.tables, self.units, self.hexes, self.routes = tables, other.units, other.hexes, other.routes
        self.draws = self.draws if tables.has_families else other.draws
        self.bind()

    def set_up_draws(self, battles: Indices) -> None:
        """Call when these battles' seats name another scenario or draw."""
        seats, stocks = self.seats, self.tables.stocks
        seats["drawn"][battles] = drawn = self.tables.is_family[seats["scenario"][battles]]
        battles = battles[drawn]
        if not len(battles):
            return
        if not self.reused:
            self._keep_apart({})
            self.bind()
            return
        if len(self.draws.setups) < self.size:
            self.draws = Draws(self.tables.ruleset, self.size)
            self.bind()
        seats["slot"][battles] = battles
        families, seeds = seats["scenario"][battles].tolist(), seats["draw"][battles].tolist()
        self.draws.put(zip(battles.tolist(), map(Draw, [stocks[n] for n in families], seeds), strict=True))

    def _keep_apart(self, known: Mapping[int, Draw]) -> None:
        """Put the battles' draws in slots that never change, so that copies can share them."""
        seats, stocks, slots = self.seats, self.tables.stocks, dict[Draw, int]()
        battles = np.flatnonzero(seats["drawn"])
        named = zip(*(seats[field][battles].tolist() for field in ("slot", "scenario", "draw")), strict=True)
        draws = [known.get(slot) or Draw(stocks[family], seed) for slot, family, seed in named]
        seats["slot"][battles] = [slots.setdefault(draw, len(slots)) for draw in draws]
        self.draws = lasting_draws(self.tables.ruleset, tuple(slots))

    def stage(self, battle: int) -> Stage:
        seats = self.seats[battle]
        return self.draws.held[seats.slot].stage if seats.drawn else self.tables.stocks[seats.scenario].stage

    def scenario_name(self, battle: int) -> str:
        """A draw's is such as `any-mech#7`."""
        seats = self.seats[battle]
        return self.draws.held[seats.slot].name if seats.drawn else str(self.tables.names[seats.scenario])

    def _from_setups(self, pick: Callable[[NDArray[Any]], NDArray[Any]]) -> NDArray[Any]:
        """A row for each battle, of what is picked from its setup."""
        rows: NDArray[Any] = pick(self.tables.setups)[self.seats["scenario"]]
        if self.tables.has_families:
            drawn = self.seats["drawn"]
            rows[drawn] = pick(self.draws.setups)[self.seats["slot"][drawn]]
        return rows

    def stakes(self) -> NDArray[np.int32]:
        """What one side could hope to score in each battle."""
        return self._from_setups(lambda setups: setups["stakes"])

    def units_fielded(self) -> NDArray[np.int32]:
        """In each battle, by both sides together. Missiles do not count."""
        return self._from_setups(lambda setups: setups["fielded"])

    def unit_types(self) -> NDArray[np.int32]:
        """(battles, units): places among the scenario's or family's types; NOBODY past the last unit."""
        width = self.units.shape[1]
        types = self._from_setups(lambda setups: setups["starts"]["unit_type"][:, :width])
        counts = self._from_setups(lambda setups: setups["unit_count"])
        return np.where(np.arange(width) < counts[:, None], types, NOBODY)

    def game(self, battle: int) -> Any:
        """One battle's records, as kernels take them."""
        seats = self.seats[battle]
        setup = self.draws.setups[seats.slot] if seats.drawn else self.tables.setups[seats.scenario]
        work = desk_for(self.tables.ruleset).work
        own = self.states[battle], self.units[battle], self.hexes[battle], self.routes[battle]
        return GameOf(*own, setup, work)

    def add_script(self, key: bytes, script: NDArray[Any]) -> int:
        """The number by which a seat can name the script. Equal keys are the same script."""
        if key not in self._script_keys:
            joined = np.concatenate([self.scripts.view(np.uint8), script.view(np.uint8)])
            self.scripts, self._script_keys = joined.view(CompiledTactic.dtype), [*self._script_keys, key]
            self.bind()
        return self._script_keys.index(key)

    def run(
        self,
        orders: Indices,
        battles: Indices,
        outputs: Sequence[NDArray[Any]] | None = None,
    ) -> None:
        """Give each battle its order (see `engine.loop`). Both are contiguous arrays of int64."""
        outputs = outputs or self.tables.unwanted
        if self.threads == 1:
            self._run_rows(orders, battles, outputs, 0, len(battles))
            return
        shares = iter(_shares(len(battles), self.threads))

        def work() -> None:
            for first, past in shares:
                self._run_rows(orders, battles, outputs, first, past)

        jobs = [_pool(self.threads, os.getpid()).submit(work) for _ in range(self.threads - 1)]
        try:
            work()
        finally:
            for job in jobs:
                if not job.cancel():  # one that has not begun has nothing left to do
                    job.result()

    def _run_rows(self, orders: Indices, battles: Indices, outputs: Any, first: int, past: int) -> None:
        desk = desk_for(self.tables.ruleset)
        while True:
            first = self._run(
                battles, orders, *outputs, *self._arrays, desk.works, self.recording, first, past
            )
            if logged := desk.logged[0]:
                self.log.append(desk.log[:logged].copy())
            if first == past:
                return
            if logged <= loop.LOG_PAUSE:  # so it paused for effort, which only scripts make
                desk.work.effort = 0
                checkpoint()
            orders = orders.copy()
            orders[first] = loop.PLAY_ON

    def run_and_observe(
        self, orders: Indices, battles: Indices, options: bool = True, alone: bool = False
    ) -> Observations:
        """As `run`, and return a fresh observation of each battle. One `alone` has no batch axis."""
        count, outputs = len(battles), list(self.tables.unwanted)
        observed: Observations = {}
        for place, (key, shape, rows, row) in enumerate(self.tables.outputs[: None if options else -1]):
            # Floats, seen as rows by the engine: NumPy takes a long time to make an array of records.
            observed[key] = floats = np.empty(shape if alone else (count, *shape), _FLOAT)
            outputs[place] = np.ndarray((count, rows), row, floats)
        self.run(orders, battles, outputs)
        masks = self.masks.take(battles, 0)
        observed["action_mask"] = masks[0] if alone else masks
        return observed

    def chosen(self, battles: ArrayLike | None) -> Indices:
        """The battles' numbers, checked; all of them by default."""
        return self.everyone if battles is None else self.everyone[np.asarray(battles, np.int64)].ravel()

    def start(self, seeds: ArrayLike, players: ArrayLike = OUTSIDE, battles: ArrayLike | None = None) -> None:
        """Begin battles. `players` is (battles, 2): script numbers or OUTSIDE. Two scripts play it out.

        In a family, a battle's seed also draws its scenario.
        """
        battles, players = self.chosen(battles), np.asarray(players)
        if players.size and not OUTSIDE <= players.min() <= players.max() < len(self.scripts):
            raise InputError("players: each is OUTSIDE, or a number that `add_script` returned")
        if np.size(seeds):
            checked_seed(np.min(seeds)), checked_seed(np.max(seeds))
        self.seats["seed"][battles], self.seats["players"][battles] = seeds, players
        if self.tables.has_families:
            self.seats["draw"][battles] = seeds
            self.set_up_draws(battles)
        self.run(np.full(len(battles), loop.START), battles)

    def reseed(self, seeds: ArrayLike) -> None:
        """New dice for every battle."""
        self.seats["seed"] = seeds
        self.run(np.array([loop.RESEED] * self.size, np.int64), self.everyone)

    def step(self, actions: ArrayLike, battles: ArrayLike | None = None) -> None:
        """Play flat actions. An illegal one plays option 0, and sets `seats["illegal"]`."""
        battles = self.chosen(battles)
        self.run(self.checked_actions(actions, len(battles)), battles)

    def checked_actions(self, actions: ArrayLike, count: int) -> Indices:
        given, most = as_array(actions), self.tables.action_count - 1
        if given.shape != (count,) or (count and given.dtype.kind not in "iu"):
            raise InputError(
                f"actions: expected {count} whole numbers, found {given.dtype} of shape {given.shape}"
            )
        orders = given.astype(np.int64)
        unsigned = orders.view(np.uint64)
        if count and unsigned.item(unsigned.argmax()) > most:  # far quicker than `max`
            row = np.argmax(unsigned > most)
            raise InputError(f"actions[{row}] is {given[row]}, outside the action space (0 to {most})")
        return orders

    def observe(self, battles: ArrayLike | None = None, options: bool = True) -> Observations:
        battles = self.chosen(battles)
        return self.run_and_observe(np.full(len(battles), loop.LOOK), battles, options)

    def advise(self, script: int, battles: ArrayLike | None = None) -> tuple[Indices, NDArray[np.float32]]:
        """What a script would play in each battle, and its score for each flat action (0 where illegal)."""
        battles = self.chosen(battles)
        self.seats["adviser"][battles], self.seats["advice"][battles] = range(len(self.scripts))[script], 0
        scores = np.zeros((len(battles), self.tables.action_count), np.float32)
        self.run(np.full(len(battles), loop.ADVISE), battles, (*self.tables.unwanted[:-1], scores))
        return self.seats["advice"][battles].astype(np.int64), scores

    def luck(self) -> NDArray[np.floating[Any]]:
        """The points' worth by which each battle's attack rolls so far have favoured its learner."""
        misfortune = self.states["luck"]["misfortune"]
        return np.asarray((misfortune[:, 1] - misfortune[:, 0]) * (1 - 2 * self.seats["learner"]))

    def take_log(self) -> NDArray[np.int32]:
        """The entries logged since the last call: rows of (battle, code, round, phase, details...)."""
        entries, self.log = self.log, []
        return np.concatenate(entries) if entries else desk_for(self.tables.ruleset).log[:0].copy()


def _room_for(tables: Tables) -> tuple[int, int, int]:
    """The most units, hexes and entries of routes that a battle may need."""
    stocks = tables.stocks
    routes = max(route_entries(stock.most_objectives, stock.most_hexes) for stock in stocks)
    return max(s.most_units for s in stocks), max(s.most_hexes for s in stocks) + BYTE_LANES, routes


@cache
def _no_draws(ruleset: Ruleset) -> Draws:
    return Draws(ruleset, 0)


@lru_cache(maxsize=64)
def _shares(count: int, threads: int) -> list[tuple[int, int]]:
    """Runs of rows for threads to take as they come free: a long one each, then short ones to even out."""
    ends = [count * 5 * share // (6 * threads) for share in range(threads)]
    ends += [count * (10 * threads + share) // (12 * threads) for share in range(2 * threads + 1)]
    return list(pairwise(dict.fromkeys(ends)))


@cache
def _pool(threads: int, process: int) -> ThreadPoolExecutor:
    """One for each process, since threads do not survive a fork."""
    return ThreadPoolExecutor(threads - 1, "hexwar")
