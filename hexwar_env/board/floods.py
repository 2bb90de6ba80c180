"""The cheapest routes from every hex to the nearest of some goals.

A set of hexes is a bit for each, so that the processor works on 512 hexes at once. The flood rises by one
movement point at a time. At each level it knows the set whose routes cost that much or less, and a hex's
route is the number of levels for which it stayed dry. That is counted in Gray code, with a set for each
digit, since a step of Gray code changes only one digit.
"""

from hexwar_env.board.atlas import set_size
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lane_types import Flags, Ints
from hexwar_env.compiler.lanes import (
    SHORT_LANES,
    WORD_BITS,
    across,
    bits,
    bits_from,
    either,
    first_bit,
    flags_from,
    short_span,
    span,
)
from hexwar_env.compiler.records import Table
from hexwar_env.core.game import IMPASSABLE, LEVELS_KEPT, ROUTE_DIGITS, Flood, Game

NO_ROUTE = (1 << ROUTE_DIGITS) - 1  # twice this fits in 16 bits
EVERYWHERE = NO_ROUTE  # as the level to rise to
WORD_SHIFT = WORD_BITS.bit_length() - 1
MARGIN = SHORT_LANES  # words before and after `Flood.entered`: more than a row of hexes


@kernel
def begin_flood(game: Game, tolls: int, dearest: int) -> None:
    """With no goal yet. `tolls` says where in `game.routes` they are; none is above `dearest`."""
    flood = game.work.flood
    flood.tolls, flood.dearest, flood.words = tolls, dearest, set_size(game.setup.hex_count)
    flood.level = flood.late_count = flood.last_goal = 0
    for word in range(0, flood.words, SHORT_LANES):
        flood.goals[short_span(word)] = 0


@kernel
def toll_of(game: Game, where: int) -> int:
    """In the last flood; NO_ROUTE if the hex cannot be entered."""
    for toll in range(1, game.work.flood.dearest + 1):
        if has(game.routes, game.work.flood.tolls + toll * game.work.flood.words, where):
            return toll
    return NO_ROUTE


@kernel
def add_goal(game: Game, where: int, detour: int) -> None:
    """A hex that routes may end on, for `detour` more. One that the tolls bar costs 1 to enter."""
    flood = game.work.flood
    if has(game.routes, flood.tolls, where):
        add_late_goal(flood, where, detour)
    else:
        for face in range(6):
            add_late_goal(flood, where + game.setup.face_shifts[face], detour + 1)


@kernel
def add_late_goal(flood: Flood, where: int, level: int) -> None:
    flood.late_goals[flood.late_count], flood.late_levels[flood.late_count] = where, level
    flood.late_count += 1
    flood.last_goal = max(flood.last_goal, level)


@kernel
def add_goals(game: Game, first: int, chosen: Flags) -> None:
    """The chosen hexes of a span, but for those that cannot be stopped on. The flood starts over."""
    chosen &= across(game.hexes, span(first)).toll != IMPASSABLE
    flood, word, shifted = game.work.flood, first // WORD_BITS, bits(chosen) << first % WORD_BITS
    flood.goals[word] |= as_word(shifted)
    flood.goals[word + 1] |= as_word(shifted >> WORD_BITS)
    flood.level = 0


@kernel
def as_word(number: int) -> int:
    """Its lowest 16 bits, with a sign."""
    return (int(number) & 0x7FFF) - (int(number) & 0x8000)


@kernel
def rise(game: Game, start: int, beyond: int) -> None:
    """Until the route from `start` is known, and every route that is at most `beyond` longer."""
    flood, last = game.work.flood, min(route_from(game, start) + beyond, NO_ROUTE - 1)
    if flood.level == 0:
        drain(game)
    while flood.level <= last and not is_finished(flood):
        rise_by_one(game)
        if has(flood.reached, reached_at(flood, flood.level - 1), start):
            last = min(flood.level - 1 + beyond, last)


@kernel
def drain(game: Game) -> None:
    flood = game.work.flood
    flood.last_change = 0
    for word in range(0, 2 * flood.words + 3 * MARGIN, SHORT_LANES):
        flood.entered[short_span(word)] = 0
    for word in range(0, flood.words, SHORT_LANES):
        flood.reached[short_span(reached_at(flood, -1) + word)] = 0
        flood.goals[short_span(word)] &= game.routes[short_span(flood.tolls + word)]


@kernel
def is_finished(flood: Flood) -> bool:
    return flood.level > max(flood.last_change + flood.dearest, flood.last_goal)


@kernel
def reached_at(flood: Flood, level: int) -> int:
    """Where in `Flood.reached` the set of one of the last levels starts."""
    return (level & LEVELS_KEPT - 1) * flood.words


@kernel
def has(sets: Table[int], start: int, where: Ints) -> Flags:
    """Whether a hex is in the set that starts at a word."""
    return sets[start + (where >> WORD_SHIFT)] >> (where & WORD_BITS - 1) & 1 == 1


@kernel
def rise_by_one(game: Game) -> None:
    """A hex is reached when it is next to one that is entered, and entered its toll later."""
    flood, stride = game.work.flood, game.setup.stride
    level, words = int(flood.level), int(flood.words)
    if level <= flood.last_goal:
        for late in range(flood.late_count):
            where, due = flood.late_goals[late], flood.late_levels[late] == level
            flood.goals[where // WORD_BITS] |= as_word(due << where % WORD_BITS)
    entered, entered_next = MARGIN + (level & 1) * (words + MARGIN), MARGIN + (~level & 1) * (words + MARGIN)
    digit, digit_begins = first_bit(level + 1) * words, level & level + 1 == 0
    changes: Ints = 0
    for word in range(0, words, SHORT_LANES):
        reached = flood.goals[short_span(word)] | next_to(flood.entered, (entered + word) * WORD_BITS, stride)
        changes |= reached ^ flood.reached[short_span(reached_at(flood, level - 1) + word)]
        flood.reached[short_span(reached_at(flood, level) + word)] = reached
        so_far = either(digit_begins, 0, flood.digits[short_span(digit + word)])
        flood.digits[short_span(digit + word)] = so_far ^ reached ^ -1
        paid = reached & game.routes[short_span(flood.tolls + words + word)]
        for wait in range(1, min(flood.dearest, level + 1)):
            earlier = flood.reached[short_span(reached_at(flood, level - wait) + word)]
            paid |= earlier & game.routes[short_span(flood.tolls + (1 + wait) * words + word)]
        flood.entered[short_span(entered_next + word)] = paid
    flood.level, flood.last_change = level + 1, either(bits(changes != 0) != 0, level, flood.last_change)


@kernel
def next_to(sets: Table[int], first: int, stride: int) -> Ints:
    """Which of 512 hexes, from the bit `first`, have a neighbour in the set."""
    above = bits_from(sets, first - stride) | bits_from(sets, first - stride + 1)
    below = bits_from(sets, first + stride) | bits_from(sets, first + stride - 1)
    return above | below | bits_from(sets, first - 1) | bits_from(sets, first + 1)


@kernel
def route_from(game: Game, where: int) -> int:
    """NO_ROUTE until the flood has reached the hex."""
    flood, route, digit = game.work.flood, 0, 0
    if flood.level == 0 or not has(flood.reached, reached_at(flood, flood.level - 1), where):
        return NO_ROUTE
    while flood.level >> digit:
        route ^= has(flood.digits, digit * flood.words, where) * ((2 << digit) - 1)
        digit += 1
    return route


@kernel
def write_routes(game: Game, routes: Table[int], page: int, first: int, past: int) -> None:
    """The same for the hexes from `first` up to `past`. A unit may leave a hex that it cannot enter."""
    flood = game.work.flood
    last = reached_at(flood, flood.level - 1) * WORD_BITS
    for here in range(max(first, 0) & -SHORT_LANES, min(past, game.setup.hex_count), SHORT_LANES):
        route: Ints = 0
        digit = 0
        while flood.level >> digit:
            ones = flags_from(flood.digits, digit * flood.words * WORD_BITS + here)
            route, digit = either(ones, route ^ (2 << digit) - 1, route), digit + 1
        routes[short_span(page + here)] = either(flags_from(flood.reached, last + here), route, NO_ROUTE)
