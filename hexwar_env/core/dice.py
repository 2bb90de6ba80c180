"""Dice, and every other random number."""

import hashlib
import zlib

import numpy as np
from numpy.typing import NDArray

from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lane_types import Floats, Ints
from hexwar_env.compiler.lanes import greater, lesser, single
from hexwar_env.core.game import TALLIES, Game, State, Stream, Unit

WORD = 0xFFFFFFFF
ROOT_2, LOG_2 = 1.4142135623730951, 0.6931471805599453
WARM_UP = 15  # words thrown away after seeding
DICE_STREAM, AGENT_STREAM, EPISODE_STREAM, GUESS_STREAM = 1, 2, 4, 6  # the two sides' agents have 2 and 3

PURPOSES: dict[int, str] = {}


def purpose(name: str, follows: bool = False) -> int:
    """The number by which compiled code names a kind of roll. One that `follows` completes the one before."""
    code = zlib.crc32(name.encode()) >> 2 << 1 | follows
    PURPOSES[code] = name
    return code


def derive_seed(*parts: object) -> int:
    """A seed that depends on all the parts, and is the same in every process."""
    return int.from_bytes(hashlib.blake2b(" ".join(map(str, parts)).encode(), digest_size=8).digest()) >> 1


def odds_of_totals(dice: int, sides: int) -> NDArray[np.float64]:
    """The chance of each total, from 0."""
    odds = np.ones(1)
    for _ in range(dice):
        odds = np.convolve(odds, [0] + [1 / sides] * sides)
    return odds


@kernel
def next_word(stream: Stream) -> int:
    word = (stream.a + stream.b + stream.counter) & WORD
    stream.counter = (stream.counter + 1) & WORD
    stream.a = stream.b ^ (stream.b >> 9)
    stream.b = (stream.c + (stream.c << 3)) & WORD
    stream.c = (((stream.c << 21) | (stream.c >> 11)) + word) & WORD
    return word


@kernel
def seed_stream(stream: Stream, seed: int, which: int) -> None:
    stream.a, stream.b, stream.c, stream.counter = which, seed & WORD, seed >> 32, 1
    for _ in range(WARM_UP):
        next_word(stream)


@kernel
def logarithm(number: float) -> float:
    """Of a number above 0, to 15 digits. Unlike the system's, it is the same on every machine."""
    halvings = 0
    while number < ROOT_2 / 2:
        number, halvings = number * 2, halvings - 1
    while number > ROOT_2:
        number, halvings = number / 2, halvings + 1
    ratio, series = (number - 1) / (number + 1), 0.0
    for odd in range(19, 0, -2):
        series = series * (ratio * ratio) + 1 / odd
    return 2 * ratio * series + halvings * LOG_2


@kernel
def gumbel(stream: Stream) -> float:
    """Added to each of some scores, it makes the best a draw from their softmax."""
    return -logarithm(-logarithm((next_word(stream) + 0.5) / 2**32))


@kernel
def draw(stream: Stream, lots: int) -> int:
    """One of 0 to `lots` − 1: for ties, maps and deployment, which nobody rolls at a table."""
    return (next_word(stream) * lots) >> 32


@kernel
def chance_in(faces: Ints, sides: int) -> Floats:
    """Of one die showing one of so many faces."""
    return single(lesser(greater(faces, 0), sides)) * single(1 / sides)


@kernel
def match_luck(state: State, why: int, unit: int) -> None:
    """Set the dice by whose roll this is, and which of its kind in the round, whatever was rolled before."""
    luck = state.luck
    if luck.round_number != state.round_number:
        luck.round_number = state.round_number
        for tally in range(TALLIES):
            luck.rolled[tally] = 0
    tally = ((why >> 1) + unit) % TALLIES
    luck.rolled[tally] += 1
    seed_stream(
        state.dice,
        luck.seed ^ (int(state.round_number) << 48 | int(unit) + 1 << 32 | int(luck.rolled[tally])),
        why,
    )


@kernel
def note_luck(state: State, victim: Unit, damage: int, chance: float, happened: bool) -> None:
    """Nothing on average, so search and training can take it off a result: less noise, and no bias."""
    note_misfortune(state, victim, (happened - chance) * min(damage, victim.health))


@kernel
def note_misfortune(state: State, victim: Unit, excess: float) -> None:
    """The same, for a roll with more than two outcomes: the health lost, less what was expected."""
    state.luck.misfortune[victim.side] += excess * victim.points / victim.full_health


@kernel
def roll(game: Game, why: int, unit: int, dice: int, sides: int) -> int:
    """The total of a roll: from the supplied list if there is one, which notes the first roll it lacks."""
    work = game.work
    if work.supplying and work.wanted.dice == 0:
        if work.supplied_used < work.supplied_count:
            total = work.supplied[work.supplied_used]
            if dice <= total <= dice * sides:
                work.supplied_used += 1
                return total
        work.wanted.purpose, work.wanted.unit, work.wanted.dice, work.wanted.sides = why, unit, dice, sides
        work.recording = False  # what follows will be discarded
    if game.state.luck.matched and not why & 1:
        match_luck(game.state, why, unit)
    total = dice
    for _ in range(dice):
        total += draw(game.state.dice, sides)
    return total
