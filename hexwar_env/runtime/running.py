"""Calls the compiled loop for a batch: on several threads, and again after each time that it stops short."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from hexwar_env.compiler.cache import compile_entry
from hexwar_env.engine import loop
from hexwar_env.engine.playing import LOG_PAUSE
from hexwar_env.engine.ruleset import Ruleset
from hexwar_env.engine.search.simulations import ASKING, DONE, PAUSED
from hexwar_env.engine.waiting import MOST_WAITING
from hexwar_env.errors import InputError
from hexwar_env.runtime.outputs import LegalOptions, Outputs
from hexwar_env.runtime.policy import InPython, Policy
from hexwar_env.runtime.scratch import NO_COPIES, Scratch, scratch_for, set_aside
from hexwar_env.stopping import checkpoint

if TYPE_CHECKING:
    from hexwar_env.runtime.batch import Batch, Indices

SIMULATIONS_AT_ONCE = 32  # for a network in the engine. More would not stay in a core's cache
BYTES_OF_COPIES = 1 << 26  # routes are long on a large map with many objectives

_COMPILED: dict[Ruleset, Callable[..., int]] = {}
_COMPILING = threading.Lock()


def compiled_loop(batch: "Batch", shared: tuple[Any, ...]) -> Callable[..., int]:
    ruleset = batch.tables.ruleset
    if ruleset not in _COMPILED:
        outputs, scratch = Outputs(batch.tables, 0).arrays, scratch_for(ruleset).arrays
        example = batch.everyone, batch.everyone, 0, 0, *outputs, batch.blocks.data, *shared, *scratch
        with _COMPILING:
            if ruleset not in _COMPILED:
                _COMPILED[ruleset] = compile_entry(loop.run, ruleset, (*example, NO_COPIES, False))
    return _COMPILED[ruleset]


def run_rows(
    batch: "Batch",
    orders: "Indices",
    battles: "Indices",
    first: int,
    past: int,
    outputs: Outputs,
    legal: LegalOptions | None,
) -> None:
    scratch, arrays, copies = scratch_for(batch.tables.ruleset), outputs.arrays, NO_COPIES
    if batch.searching or (outputs.adviser and outputs.adviser.search):
        copies = _room_to_search(scratch, batch, outputs.adviser)
    while True:
        if legal is not None:
            scratch.listed[0], arrays = legal.count, outputs.arrays_with(legal)
        status = batch.loop(
            battles, orders, first, past, *arrays, batch.blocks.data, *batch.shared,
            *scratch.arrays, copies, batch.recording,
        )  # fmt: skip
        if logged := scratch.logged[0]:
            batch.log.append(scratch.log[:logged].copy())
        if legal is not None:
            legal.count = scratch.listed[0]
        if status == DONE:
            return
        if status == loop.FULL and legal is not None:
            legal.grow()
        elif status == ASKING and outputs.adviser:
            _answer(batch, battles, scratch, copies, outputs.adviser)
        if status != loop.FULL and logged <= LOG_PAUSE:
            scratch.work.effort = 0
            checkpoint()
        first = loop.RESUME


def run_plainly(batch: "Batch", scratch: Scratch, no_outputs: tuple[Any, ...]) -> list[list[int]]:
    """`scratch.order`, for one battle with no seated player. Only a full log can stop it short."""
    entries, first, status = [], 0, PAUSED
    while status != DONE:
        status = batch.loop(
            batch.everyone, scratch.orders, first, 1, *no_outputs, batch.blocks.data, *batch.shared,
            *scratch.arrays, NO_COPIES, batch.recording,
        )  # fmt: skip
        entries += scratch.log[: scratch.logged[0]].tolist()
        first = loop.RESUME
    return entries


def count_copies(size: int, at_once: int) -> int:
    """Of blocks of that size, for a search with up to so many simulations under way."""
    return 1 + max(1, min(at_once, BYTES_OF_COPIES // size))


def _room_to_search(scratch: Scratch, batch: "Batch", adviser: Policy | None) -> NDArray[np.uint8]:
    """Each call of a scorer in Python is slow, so it is asked about more at once."""
    size, in_python = batch.blocks.layout.size, adviser and not adviser.is_compiled
    return scratch.copies(count_copies(size, MOST_WAITING if in_python else SIMULATIONS_AT_ONCE), size)


def _answer(batch: "Batch", battles: "Indices", scratch: Scratch, copies: Any, adviser: Policy) -> None:
    """Give the engine the scores and values that it waits for."""
    assert isinstance(adviser.scorer, InPython)
    queue = scratch.progress.race.lot.queue if adviser.search else scratch.progress.queue
    decisions = queue.decisions[: queue.count]
    blocks, rows = (
        (copies, decisions["ticket"]) if adviser.search else (batch.blocks.data, battles[decisions["ticket"]])
    )
    with set_aside(batch.tables.ruleset):
        if len(scored := np.flatnonzero(decisions["for_python"] & (decisions["option_count"] > 0))):
            counts, firsts = decisions["option_count"][scored], decisions["first_option"][scored]
            scores = adviser.scorer.score_options(batch.copies_for_agent(rows[scored], blocks))
            places = np.arange(counts.sum()) + np.repeat(firsts - counts.cumsum() + counts, counts)
            queue.scores[places] = _checked(scores, len(places), "score_options", "legal option")
        if len(valued := np.flatnonzero(decisions["for_python"] & decisions["wants_value"])):
            values = adviser.scorer.value_positions(batch.copies_for_agent(rows[valued], blocks))
            found = np.nan if values is None else _checked(values, len(valued), "value_positions", "battle")
            decisions["value"][valued] = np.clip(found, -1, 1)
    queue.for_python = False


def _checked(numbers: Any, count: int, method: str, each: str) -> NDArray[np.float32]:
    array = np.asarray(numbers, np.float32)
    if array.shape != (count,) or np.isnan(array).any():
        raise InputError(f"{method} must give a number for each {each} ({count} here), and no NaN")
    return array


def run_on_threads(batch: "Batch", orders: "Indices", battles: "Indices", outputs: Outputs) -> None:
    legal, count = outputs.legal, len(battles)
    shares = [
        (first, past, legal and legal.like(past - first, count))
        for first, past in _shares(count, batch.threads)
    ]
    left = iter(shares)

    def work() -> None:
        for first, past, own in left:
            run_rows(batch, orders, battles, first, past, outputs, own)

    jobs = [_pool(batch.threads, os.getpid()).submit(work) for _ in range(batch.threads - 1)]
    try:
        work()
    finally:
        for job in jobs:
            if not job.cancel():  # one that has not begun has nothing left to do
                job.result()
    for first, past, own in shares:
        if legal and own:
            for field in ("option", "first_option"):
                outputs.advice[field][first:past] += legal.count
            legal.extend(own)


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
