"""Many battles, advanced by one compiled call. Every interface is an adapter over this."""

import math
import struct
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple, Self, TypeAlias, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hexwar_env.board.atlas import HEADING, route_entries
from hexwar_env.compiler.records import offset_of
from hexwar_env.core.dice import derive_seed
from hexwar_env.core.game import NO_DECISION, GameOf
from hexwar_env.core.setups import NOBODY
from hexwar_env.engine import loop
from hexwar_env.engine.blocks import OUTSIDE, Header, Origin
from hexwar_env.engine.episodes import Lineup
from hexwar_env.engine.ruleset import Ruleset
from hexwar_env.errors import InputError
from hexwar_env.memory import require_memory
from hexwar_env.runtime.blocks import Blocks
from hexwar_env.runtime.draws import Draw, Draws, lasting_draws
from hexwar_env.runtime.identities import Identities, identify, stand_for
from hexwar_env.runtime.observer import Form, observer_for
from hexwar_env.runtime.outputs import LegalOptions, Observations, OptionsForm, Outputs, empty_tables
from hexwar_env.runtime.policy import Policy, players_of
from hexwar_env.runtime.readings import Readings
from hexwar_env.runtime.running import compiled_loop, run_on_threads, run_plainly, run_rows
from hexwar_env.runtime.scratch import scratch_for
from hexwar_env.runtime.tables import Tables
from hexwar_env.runtime.views import narrow_view, turn_into_views, unveil

Indices: TypeAlias = NDArray[np.int64]

MAX_SEED = 2**63 - 1
USUAL_OPTIONS = 16  # for a decision; only a first guess at the room that they need
_NO_LINEUP = Lineup.zeros(1)  # for copies, which draw no episodes
_SEED_AT = offset_of(Header.dtype, "origin") + offset_of(Origin.dtype, "seed")
_write_seed = struct.Struct("q?").pack_into  # and `reseeded`, which follows it


class Advice(NamedTuple):
    """What a policy makes of some battles. One that is over gets action 0."""

    actions: Indices
    slipped: NDArray[np.bool_]
    values: NDArray[np.float32]  # if the policy has them
    simulations: NDArray[np.int32]  # that search played to their end
    legal: LegalOptions  # with their scores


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


class Batch(Readings):
    """`size` battles. Each seat is played by one of the batch's policies, or from outside.

    `run` trusts its arguments, as compiled code checks no bounds; the other methods check theirs.
    """

    is_unveiled = False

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
        setup = (
            tables.has_families * tables.ruleset.setup.dtype.itemsize
        )  # mostly unused, but it must be granted
        observation = 4 * (sum(map(math.prod, tables.shapes.values())) + more_floats)
        each = tables.layout.size + setup + 5 * observation  # the spaces' bounds take room too
        require_memory(size * each, f"{size:,} battles at once", "the number of battles (num_envs)")
        self.tables, self.size, self.threads, self.reused = tables, size, threads, reused
        self.blocks, self.draws = Blocks.zeros(tables.layout, size), _no_draws(tables.ruleset)
        # Until it is started, so that no order can play an empty battle.
        states = self.blocks.states
        states["over"], states["head"], states["actor"] = True, NO_DECISION, NOBODY
        self.policies, self.lineups = list[Policy](), Lineup.zeros(1)
        self.recording = recording
        self.log: list[NDArray[np.int32]] = []  # entries not yet taken, as rows of numbers
        self._usual_options = USUAL_OPTIONS
        self.bind()

    def bind(self) -> None:
        """Call after replacing anything but the blocks."""
        tables, policies = self.tables, self.policies
        self.everyone = np.arange(self.size, dtype=np.int64)
        players = players_of(policies)
        setups, kinds = (
            (self.draws.setups, tables.setups),
            (tables.ruleset.state.dtype, tables.ruleset.unit.dtype),
        )
        self.shared = tables.layout.records, *setups, players, self.lineups, *kinds
        deciding = policies + tables.characters
        self.searching = any(policy.search for policy in deciding)
        self._out_of_order = not all(policy.is_tactic or policy.search for policy in deciding)
        self._no_outputs = Outputs(tables, 0)
        self.loop = compiled_loop(self, self.shared)

    def __getstate__(self) -> dict[str, Any]:
        bound = ("shared", "loop", "draws", "blocks", "lineups", "_no_outputs")
        own = {name: value for name, value in vars(self).items() if name not in bound}
        return own | {"battles": self.save(self.everyone), "lineup": self.lineups.tobytes()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Into memory of its own: under Ray, unpickled arrays are views of a buffer that processes share."""
        battles, lineup = state.pop("battles"), state.pop("lineup")
        vars(self).update(state)
        self.blocks, self.draws = Blocks.zeros(self.tables.layout, self.size), _no_draws(self.tables.ruleset)
        self.lineups = np.frombuffer(bytearray(lineup), Lineup.dtype)
        self.bind()
        self.restore(self.everyone, battles)

    def save(self, battles: Indices) -> bytes:
        """These battles, for `load` in a batch with the same tables and the same HexWar."""
        return self.blocks.data[battles, : self.tables.layout.parts["routes"].start].tobytes()

    def load(self, battles: Indices, saved: bytes) -> None:
        """They are then played from outside."""
        self.restore(battles, saved)
        self.blocks.seats["players"][battles] = OUTSIDE

    def restore(self, battles: Indices, saved: bytes) -> None:
        """With the seats that they had."""
        size = self.tables.layout.parts["routes"].start
        self.blocks.data[battles, :size] = np.frombuffer(saved, np.uint8).reshape(-1, size)
        self.blocks.routes[battles, :HEADING] = 0  # they are worked out again
        self.set_up_draws(battles)

    def drop_routes(self) -> None:
        """Leave no trace of them. They are worked out again."""
        start = self.tables.layout.parts["routes"].start
        past = start + 2 * self._routes_in_use() if self.tables.has_families else None
        self.blocks.data[:, start:past] = 0

    def _routes_in_use(self) -> int:
        objectives = self._from_setups(lambda setups: setups["objective_count"])
        hexes = self._from_setups(lambda setups: setups["hex_count"])
        return int(route_entries(int(objectives.max(initial=0)), int(hexes.max(initial=0))))

    def copy(self, battles: slice | Indices) -> Self:
        """A new batch of copies of these battles, played from outside. They still have the same dice."""
        return self._copy(self.blocks.data, self.everyone[battles])

    def _copy(self, blocks: NDArray[np.uint8], rows: Indices) -> Self:
        twin, layout = object.__new__(type(self)), self.tables.layout
        vars(twin).update(vars(self), size=len(rows), threads=1, reused=False, log=[])
        # A family's blocks have room for its largest draw, and most use a small part of it.
        twin.blocks = Blocks.copied(
            layout, blocks, np.ascontiguousarray(rows, np.int64), sparse=self.tables.has_families
        )
        if self.reused and self.tables.has_families:  # the copies may outlast these draws
            twin._keep_apart(self.draws.held)
        if self.policies or self.reused:
            twin.policies, twin.lineups = [], _NO_LINEUP
            twin.bind()
        else:
            twin.everyone = np.arange(len(rows), dtype=np.int64)
        return twin

    def clone(self, seed: int) -> Self:
        """A copy of a batch of one battle, with new dice."""
        if self.policies or self.reused:
            twin = self.copy(self.everyone)
        else:  # the quick way, since a tree search clones at every step
            twin = object.__new__(type(self))
            twin.__dict__ = self.__dict__.copy()
            twin.blocks, twin.log = Blocks.copied(self.blocks.layout, self.blocks.data, self.everyone), []
        _write_seed(twin.blocks.data.data, _SEED_AT, seed, True)
        return twin

    def copies_for_agent(self, battles: Indices, blocks: NDArray[np.uint8] | None = None) -> Self:
        """As those who decide know them, with dice that follow from the seeds. `blocks` may be search's."""
        copies = self._copy(self.blocks.data if blocks is None else blocks, battles)
        turn_into_views(copies, copies.sides)
        moments = zip(copies.seeds.tolist(), copies.decisions.tolist(), strict=True)
        copies.recording = False
        if blocks is None or blocks is self.blocks.data:
            stand_for(copies, self, battles)
        copies.reseed([derive_seed("agent", *moment) for moment in moments])
        return copies

    def views(
        self, battles: ArrayLike | None = None, sides: ArrayLike | None = None, eyes: ArrayLike | None = None
    ) -> Self:
        """Copies with other dice, as these sides know them; by default, those that decide.

        A view in which the other side is to decide counts as `over`. With `eyes`, a unit of each side by its
        place among the battle's, enemies that this unit does not see itself are as if never seen.
        """
        battles = self.chosen(battles)
        views = self.copy(battles)
        sides = views.sides if sides is None else np.broadcast_to(sides, battles.shape)
        if not np.isin(sides, (0, 1)).all():
            raise InputError("sides: each is 0 or 1")
        turn_into_views(views, sides)
        if eyes is not None:
            for battle, unit in enumerate(np.broadcast_to(eyes, battles.shape).tolist()):
                narrow_view(views, battle, unit)
        moments = zip(views.seeds.tolist(), sides.tolist(), views.decisions.tolist(), strict=True)
        views.reseed([derive_seed("view", *moment) for moment in moments])
        return views

    def unveiled(self, battles: ArrayLike | None = None) -> Self:
        """Copies whose observations show unseen enemies as they truly are, for a central critic."""
        copies = self.copy(self.chosen(battles))
        unveil(copies)
        copies.is_unveiled = True
        return copies

    def take_up(self, tables: Tables) -> None:
        """Other tables, of the same sizes. They have the scenario of every battle that has begun."""
        blocks, numbers = (
            Batch(tables, self.size).blocks,
            {source: n for n, source in enumerate(tables.scenarios)},
        )
        for name in ("header", "mask", "state", "units", "hexes"):
            new, old = blocks.table(name).view(np.uint8), self.blocks.table(name).view(np.uint8)
            width = min(new.shape[1], old.shape[1])
            new[:, :width] = old[:, :width]
        renumbered = np.array([numbers.get(source, 0) for source in self.tables.scenarios])
        blocks.origins["scenario"] = renumbered[blocks.origins["scenario"]]
        self.tables, self.blocks = tables, blocks
        self.draws = self.draws if tables.has_families else _no_draws(tables.ruleset)
        self.bind()

    def set_up_draws(self, battles: Indices) -> None:
        """Call when these battles' origins name another scenario or draw."""
        origins, stocks = self.blocks.origins, self.tables.stocks
        origins["drawn"][battles] = drawn = self.tables.is_family[origins["scenario"][battles]]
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
        origins["draw_number"][battles] = battles
        families, seeds = origins["scenario"][battles].tolist(), origins["draw"][battles].tolist()
        self.draws.put(zip(battles.tolist(), map(Draw, [stocks[n] for n in families], seeds), strict=True))

    def _keep_apart(self, known: Mapping[int, Draw]) -> None:
        """Give the battles' draws numbers that never change, so that copies can share them."""
        origins, stocks, numbers = self.blocks.origins, self.tables.stocks, dict[Draw, int]()
        battles = np.flatnonzero(origins["drawn"])
        named = zip(
            *(origins[key][battles].tolist() for key in ("draw_number", "scenario", "draw")), strict=True
        )
        draws = [known.get(number) or Draw(stocks[family], seed) for number, family, seed in named]
        origins["draw_number"][battles] = [numbers.setdefault(draw, len(numbers)) for draw in draws]
        self.draws = lasting_draws(self.tables.ruleset, tuple(numbers))

    def game(self, battle: int) -> Any:
        """One battle's records, as kernels take them."""
        blocks, origin = self.blocks, self.blocks.origins[battle]
        setup = self.draws.setups[origin.draw_number] if origin.drawn else self.tables.setups[origin.scenario]
        own = (
            blocks.states[battle],
            blocks.units_and_memories[battle],
            blocks.hexes[battle],
            blocks.routes[battle],
        )
        return GameOf(*own, setup, scratch_for(self.tables.ruleset).work)

    def seat(self, policy: Policy) -> int:
        """The number by which `start` can name a compiled policy."""
        assert policy.is_compiled
        if policy not in self.policies:
            self.policies = [*self.policies, policy]
            self.bind()
        return self.policies.index(policy)

    def run(self, orders: Indices, battles: Indices, outputs: Outputs | None = None) -> None:
        """Give each battle its order (see `engine.loop`). Both are contiguous arrays of int64."""
        if outputs is None:
            outputs = self._no_outputs
        elif self._out_of_order and outputs.legal is not None and outputs.legal.in_order:
            # Battles that wait for a network stop in any order, and their options must be listed in theirs.
            self.run(orders, battles)
            orders = np.full(len(battles), loop.LOOK)
        if self.threads == 1:
            run_rows(self, orders, battles, 0, len(battles), outputs, outputs.legal)
        else:
            run_on_threads(self, orders, battles, outputs)

    def run_one(self, order: int) -> None:
        """The same for a batch of one battle."""
        scratch = scratch_for(self.tables.ruleset)
        scratch.order[0] = order
        run_rows(self, scratch.orders, self.everyone, 0, 1, self._no_outputs, None)

    def play_one(self, order: int) -> list[list[int]]:
        """As `run_one` and then `take_log`, with the least work: `Battle.apply` is little else."""
        scratch = scratch_for(self.tables.ruleset)
        if self.policies:
            self.run_one(order)
            return cast(list[list[int]], self.take_log().tolist())
        scratch.order[0] = order
        return run_plainly(self, scratch, self._no_outputs.arrays)

    def run_and_observe(
        self, orders: Indices, battles: Indices, outputs: Outputs, alone: bool = False
    ) -> Observations:
        """As `run`, and return the observations. One `alone` has no batch axis, and is a copy."""
        if (legal := outputs.legal) is not None:
            legal.count = 0
        self.run(orders, battles, outputs)
        observed = outputs.observed
        if legal is not None:
            self._usual_options = 1 + 5 * legal.count // (4 * len(battles) or 1)
            observed = {**observed, **legal.as_observed()}
        extras = observer_for(self.tables, outputs.extras).observe(self, battles) if outputs.extras else {}
        if not alone:
            return {**observed, **extras, "action_mask": self.blocks.masks[battles]}
        copies: Observations = {key: table.copy() for key, table in observed.items()}
        for key, rows in extras.items():
            copies[key] = rows[0]
        copies["action_mask"] = self.blocks.masks[0].copy()
        return copies

    def room_to_observe(self, count: int, form: Form, alone: bool = False) -> Outputs:
        legal = LegalOptions(self.tables, count * self._usual_options) if form.options == "compact" else None
        features = {} if form.is_raw else empty_tables(self.tables, None if alone else count, form.options)
        return Outputs(self.tables, count, features, legal, extras=form if form.has_extras else None)

    def chosen(self, battles: ArrayLike | None) -> Indices:
        """The battles' numbers, checked; all of them by default."""
        return self.everyone if battles is None else self.everyone[np.asarray(battles, np.int64)].ravel()

    def start(self, seeds: ArrayLike, players: ArrayLike = OUTSIDE, battles: ArrayLike | None = None) -> None:
        """Begin battles. `players` is (battles, 2): numbers from `seat`, or OUTSIDE. Two seated play it out.

        In a family, a battle's seed also draws its scenario.
        """
        battles, origins = self.chosen(battles), self.blocks.origins
        if np.size(seeds):
            checked_seed(np.min(seeds)), checked_seed(np.max(seeds))
        self._give_seats(players, battles)
        origins["seed"][battles] = seeds
        if self.tables.has_families:
            origins["draw"][battles] = seeds
            self.set_up_draws(battles)
        self.run(np.full(len(battles), loop.START), battles)

    def play_out(self, players: ArrayLike) -> None:
        """Hand every battle's seats to these players, as `start` takes them, and let them play."""
        self._give_seats(players, self.everyone)
        self.run(np.full(self.size, loop.PLAY_ON), self.everyone)

    def _give_seats(self, players: ArrayLike, battles: Indices) -> None:
        numbers = np.asarray(players)
        if numbers.size and not OUTSIDE <= numbers.min() <= numbers.max() < len(self.policies):
            raise InputError("players: each is OUTSIDE, or a number that `seat` returned")
        self.blocks.seats["players"][battles] = numbers

    def reseed(self, seeds: ArrayLike) -> None:
        """New dice for every battle."""
        self.blocks.origins["seed"], self.blocks.origins["reseeded"] = seeds, True

    def step(self, actions: ArrayLike, battles: ArrayLike | None = None) -> None:
        """Play flat actions. An illegal one plays option 0, and sets `illegal`."""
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

    def first_illegal(self, actions: Indices) -> int | None:
        """Among checked actions, one for each battle. In a battle that is over, none is."""
        legal = self.blocks.masks[self.everyone, actions].view(np.bool_) | self.blocks.states["over"]
        return None if np.count_nonzero(legal) == self.size else int(legal.argmin())

    def observe(
        self, battles: ArrayLike | None = None, options: OptionsForm = True, **more: Any
    ) -> Observations:
        """As the vector environment does, with its `options`, `observation`, `board` and `pointers`."""
        battles, form = self.chosen(battles), Form.of({"options": options, **more})
        return self.run_and_observe(
            np.full(len(battles), loop.LOOK), battles, self.room_to_observe(len(battles), form)
        )

    def identify(self, agent: object, battles: ArrayLike | None = None) -> Identities:
        """For an agent with a memory, which calls this once for each decision that it is asked about."""
        return identify(agent, self, self.chosen(battles))

    def advise(self, policy: Policy, battles: ArrayLike | None = None) -> Advice:
        """What the policy would play in each battle, and how it scores the legal options."""
        battles = self.chosen(battles)
        legal = LegalOptions(self.tables, len(battles) * self._usual_options, features=False)
        outputs = Outputs(self.tables, len(battles), legal=legal, adviser=policy)
        self.run(np.full(len(battles), loop.LOOK), battles, outputs)
        advice = outputs.advice
        return Advice(
            advice["action"].copy(), advice["slipped"], advice["value"], advice["simulations"], legal
        )

    def take_log(self) -> NDArray[np.int32]:
        """The entries logged since the last call: rows of (battle, code, round, phase, details...)."""
        entries, self.log = self.log, []
        return np.concatenate(entries) if entries else scratch_for(self.tables.ruleset).log[:0].copy()


@cache
def _no_draws(ruleset: Ruleset) -> Draws:
    return Draws(ruleset, 0)
