"""Which enemies are near. These read only `State.marks`, so a large army is a few lines of memory."""

from hexwar_env.board.hexes import length
from hexwar_env.board.units import GONE, IN_RESERVE, UNSEEN, distance, marked_q, marked_r
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lane_types import Flags, Ints
from hexwar_env.compiler.lanes import LANES, append, either, lesser, lowest, numbers, span
from hexwar_env.core.game import Game, Unit

FAR = 1 << 30
RANK_BITS = 8


@kernel
def foe_keys(game: Game, unit: Unit, rank: int, ignored: int) -> Ints:
    """For a span of the enemy's units: distance and rank in one number, which sorts without a branch.

    It is FAR for one whose mark has an `ignored` flag.
    """
    first, past = game.setup.first_unit[1 - unit.side], game.setup.first_unit[2 - unit.side]
    ranks, marks = numbers(span(rank)), game.state.marks[span(first + rank)]
    keys = length(marked_q(marks) - unit.q, marked_r(marks) - unit.r) << RANK_BITS | ranks
    return either((ranks < past - first) & (marks & ignored == 0), keys, FAR)


@kernel
def count_foes(game: Game, unit: Unit) -> int:
    """In play or not."""
    return game.setup.first_unit[2 - unit.side] - game.setup.first_unit[1 - unit.side]


@kernel
def foe_of(game: Game, unit: Unit, key: int) -> int:
    return game.setup.first_unit[1 - unit.side] + (key & (1 << RANK_BITS) - 1)


@kernel
def nearest_foe(game: Game, unit: Unit) -> int:
    """Missiles included."""
    least: Ints = FAR
    for rank in range(0, count_foes(game, unit), LANES):
        least = lesser(least, foe_keys(game, unit, rank, GONE))
    return foe_of(game, unit, lowest(least))


@kernel
def list_foes(game: Game, unit: Unit) -> int:
    """Put the four nearest enemies, but for missiles, in `work.foes`, nearest first, and count them.

    If none is on the table, the first place holds one that is off it, for its distance.
    """
    work, count, a, b, c, d = game.work, count_foes(game, unit), FAR, FAR, FAR, FAR
    for rank in range(0, count, LANES):
        work.keys[span(rank)] = foe_keys(game, unit, rank, GONE | IN_RESERVE)
    for rank in range(count):
        key = work.keys[rank]
        a, b, c, d = min(a, key), min(b, max(a, key)), min(c, max(b, key)), min(d, max(c, key))
    found = 0
    for place, key in enumerate((a, b, c, d)):
        work.foes[place], work.foe_distances[place] = foe_of(game, unit, key), key >> RANK_BITS
        found += key < FAR
    if found == 0:
        work.foe_distances[0] = distance(unit, game.units[work.foes[0]])
    return found


@kernel
def list_foes_within(game: Game, unit: Unit, reach: int) -> int:
    """B16: only a seen enemy can be a target. Put those in reach in `work.foes`, as listed; count them."""
    return list_foes_but(game, unit, reach, GONE | UNSEEN)


@kernel
def list_foes_but(game: Game, unit: Unit, reach: int, ignored: int) -> int:
    """The same for all whose marks have no `ignored` flag."""
    found = 0
    for rank in range(0, count_foes(game, unit), LANES):
        found = add_foes(game, unit, found, rank, is_within(game, unit, rank, reach, ignored))
    return found


@kernel
def add_further_foes(game: Game, unit: Unit, nearest: int, reach: int) -> int:
    """After the `nearest` that `list_foes` found, add the rest seen in reach, missiles too, and count all."""
    work, found = game.work, nearest
    if count_foes(game, unit) > nearest:
        place = max(nearest - 1, 0)
        last = work.foe_distances[place] << RANK_BITS | work.foes[place] - foe_of(game, unit, 0)
        for rank in range(0, count_foes(game, unit), LANES):
            further = foe_keys(game, unit, rank, GONE | IN_RESERVE) > last
            found = add_foes(
                game, unit, found, rank, further & is_within(game, unit, rank, reach, GONE | UNSEEN)
            )
    return found


@kernel
def is_within(game: Game, unit: Unit, rank: int, reach: int, ignored: int) -> Flags:
    """Of a span of the enemy's units."""
    return foe_keys(game, unit, rank, ignored) >> RANK_BITS <= reach


@kernel
def add_foes(game: Game, unit: Unit, found: int, rank: int, chosen: Flags) -> int:
    return append(game.work.foes, found, numbers(span(foe_of(game, unit, rank))), chosen)
