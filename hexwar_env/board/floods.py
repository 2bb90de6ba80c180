"""The cheapest routes from every hex to the nearest of some goals.

A set of hexes is a bit for each, so that the processor works on 512 hexes at once. The flood rises by one
movement point at a time. At each level it knows the set whose routes cost that much or less, and a hex's
route is the number of levels for which it stayed dry. That is counted in Gray code, with a set for each
digit, since a step of Gray code changes only one digit.
"""

from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lane_types import Flags, Ints
from hexwar_env.compiler.lanes import (
    SHORT_LANES,
    WORD_BITS,
    bits,
    bits_from,
    either,
    first_bit,
    flags_from,
    set_flags,
    short_span,
)
from hexwar_env.compiler.records import Table
from hexwar_env.core.game import LEVELS_KEPT, ROUTE_DIGITS, Flood, Game

NO_ROUTE = (1 << ROUTE_DIGITS) - 1  # twice this fits in 16 bits
EVERYWHERE = NO_ROUTE  # as the level to rise to
MARGIN = SHORT_LANES  # words before and after `Flood.entered`: more than a row of hexes
AT_ONCE = SHORT_LANES * WORD_BITS


@kernel
def begin_flood(game: Game, tolls: int, dearest: int) -> None:
    """With no goal yet. `tolls` is a page of `game.routes`: a hex costs up to `dearest`, or NO_ROUTE."""
    flood, hex_count = game.work.flood, game.setup.hex_count
    words = (hex_count + AT_ONCE - 1) // AT_ONCE * SHORT_LANES
    flood.tolls, flood.dearest, flood.words = tolls, dearest, words
    flood.level = flood.late_count = flood.last_goal = 0
    for word in range(0, words, SHORT_LANES):
        flood.goals[short_span(word)] = 0
    for toll in range(1, dearest + 1):
        flood.by_toll[short_span(toll * words - SHORT_LANES)] = 0
        for here in range(0, hex_count, SHORT_LANES):
            costing = game.routes[short_span(tolls + here)] == toll
            set_flags(flood.by_toll, (toll - 1) * words * WORD_BITS + here, costing)


@kernel
def add_goal(game: Game, where: int, detour: int) -> None:
    """A hex that routes may end on, for `detour` more. One that the tolls bar costs 1 to enter."""
    flood = game.work.flood
    if game.routes[flood.tolls + where] < NO_ROUTE:
        add_late_goal(flood, where, detour)
    else:
        for face in range(6):
            add_late_goal(flood, where + game.setup.steps[1 + face].hex_shift, detour + 1)


@kernel
def add_late_goal(flood: Flood, where: int, level: int) -> None:
    flood.late_goals[flood.late_count], flood.late_levels[flood.late_count] = where, level
    flood.late_count += 1
    flood.last_goal = max(flood.last_goal, level)


@kernel
def add_goals(game: Game, first: int, chosen: Flags) -> None:
    """The chosen ones of 16 hexes from a first. The flood starts over."""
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
        drain(flood)
    while flood.level <= last and not is_finished(flood):
        rise_by_one(flood, game.setup.stride)
        if has(flood.reached, reached_at(flood, flood.level - 1), start):
            last = min(flood.level - 1 + beyond, last)


@kernel
def drain(flood: Flood) -> None:
    flood.last_change = 0
    for word in range(0, 2 * flood.words + 3 * MARGIN, SHORT_LANES):
        flood.entered[short_span(word)] = 0
    for word in range(0, flood.words, SHORT_LANES):
        flood.reached[short_span(reached_at(flood, -1) + word)] = 0


@kernel
def is_finished(flood: Flood) -> bool:
    return flood.level > max(flood.last_change + flood.dearest, flood.last_goal)


@kernel
def reached_at(flood: Flood, level: int) -> int:
    """Where in `Flood.reached` the set of one of the last levels starts."""
    return (level & LEVELS_KEPT - 1) * flood.words


@kernel
def has(sets: Table[int], start: int, where: int) -> int:
    return sets[start + where // WORD_BITS] >> where % WORD_BITS & 1


@kernel
def rise_by_one(flood: Flood, stride: int) -> None:
    """A hex is reached when it is next to one that is entered, and entered its toll later."""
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
        paid = reached & flood.by_toll[short_span(word)]
        for wait in range(1, min(flood.dearest, level + 1)):
            earlier = flood.reached[short_span(reached_at(flood, level - wait) + word)]
            paid |= earlier & flood.by_toll[short_span(wait * words + word)]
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
