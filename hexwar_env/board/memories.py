"""What each side sees and remembers of the other's units, under fog (B16).

After a battle's units comes a memory of each: the unit as its enemy last saw it. While the unit is `unseen`,
its memory stands on a guess: a hex where it could be, drawn again when the enemy sees that it is not.
"""

from hexwar_env.board.atlas import forget_pursuits
from hexwar_env.board.guesses import draw_hex, moves_since_seen, rule_out_hexes, take_hex
from hexwar_env.board.routes import gait_of, pace
from hexwar_env.board.units import GONE, IN_RESERVE, UNSEEN, mark_of, put
from hexwar_env.board.watch import has_shifted, is_watched, is_watched_now, note_shifts
from hexwar_env.board.zones import expected_hex
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lanes import LANES, bits, numbers, span
from hexwar_env.compiler.memory import copy_record
from hexwar_env.core.dice import seed_stream
from hexwar_env.core.game import COMING, IMPASSABLE, Game, GameOf, State, U, Unit, Work
from hexwar_env.core.setups import NOBODY, Setup

OUTDATED = 0  # in place of the round for which a memory was brought up to date
SPREAD = 12.0  # hexes. Guesses lean towards the middle, so that two searches meet, but they cover the map


@kernel
def memory_of(game: GameOf[State, U, Setup, Work], unit: Unit) -> U:
    return game.units[game.setup.unit_count + unit.number]


@kernel
def is_ghost(game: Game, unit: Unit) -> bool:
    """Whether the record is a unit as its enemy remembers it: a memory, or what stands for one in a view."""
    return unit.is_memory or (unit.unseen and game.state.known_to > 0)


@kernel
def remember(game: Game, unit: Unit) -> None:
    known = memory_of(game, unit)
    copy_record(known, unit, game.setup.spare_in_unit)
    known.is_memory, known.recalled, known.lookout = True, OUTDATED, 0


@kernel
def first_passable_hex(game: Game) -> int:
    """For a unit that has to be somewhere."""
    where = 0
    while where < game.setup.hex_count - 1 and game.setup.terrains[game.hexes[where].terrain].cost == 0:
        where += 1
    return where


@kernel
def mark_never_seen(game: Game, known: Unit) -> None:
    """It is out of play until `keep_watch` has guessed at it: in its zone, or where it was to arrive."""
    start = game.setup.starts[known.number]
    known.alive, known.seen_round, known.recalled = False, 0, OUTDATED
    known.seen_at = start.hex if start.arrives > 1 else NOBODY
    put(game, known, expected_hex(game, known.number) if known.away == COMING else first_passable_hex(game))


@kernel
def begin_memories(game: Game) -> None:
    """B16: both sides know the army lists, and so each unit as it starts, but not where."""
    for index in range(game.setup.unit_count):
        unit = game.units[index]
        unit.sight, unit.first_gait, unit.first_pace = (
            game.setup.starts[index].sight,
            gait_of(game, unit),
            pace(unit),
        )
        unit.unseen = True
        game.state.marks[index] |= UNSEEN
        remember(game, unit)
        mark_never_seen(game, memory_of(game, unit))


@kernel
def come_into_sight(game: Game, unit: Unit) -> None:
    unit.seen_at = unit.hex
    if unit.unseen:
        unit.unseen, game.state.stirred = False, True
        game.state.marks[unit.number] &= ~UNSEEN
        forget_pursuits(game, unit.side)


@kernel
def drop_out_of_sight(game: Game, unit: Unit) -> None:
    unit.unseen, unit.seen_round = True, game.state.round_number
    game.state.marks[unit.number] |= UNSEEN
    remember(game, unit)
    put(game, memory_of(game, unit), unit.seen_at)


@kernel
def give_away(game: Game, attacker: Unit) -> None:
    """B16: a unit that attacks is seen until it next moves."""
    if game.setup.fog:
        attacker.attacked = True
        come_into_sight(game, attacker)


@kernel
def find(game: Game, unit: Unit) -> None:
    """B16: an unseen enemy that is in a unit's way is seen until it next moves."""
    unit.found = True
    come_into_sight(game, unit)


@kernel
def is_in_view(game: Game, unit: Unit) -> bool:
    """Of its enemy. It has not given itself away."""
    if has_shifted(game, unit):
        return is_watched(game, 1 - unit.side, unit.hex)
    return is_watched_now(game, 1 - unit.side, unit.hex, not unit.unseen)


@kernel
def keep_watch(game: Game, afresh: bool) -> None:
    """B16: settle who is seen. A finished battle hides nothing. A view that has played on is one no more."""
    note_shifts(game, afresh or game.state.known_to > 0)
    game.state.known_to = 0
    for index in range(game.setup.unit_count):
        unit = game.units[index]
        if game.state.over:
            come_into_sight(game, unit)
        elif unit.alive:
            if unit.attacked or unit.found or is_in_view(game, unit):
                come_into_sight(game, unit)
            elif not unit.unseen:
                drop_out_of_sight(game, unit)
    for side in range(2):
        check_guesses(game, side)
    game.state.stirred = False


@kernel
def is_taken(game: Game, known: Unit) -> bool:
    """Whether its enemy sees another of its side on its hex, as after that one has attacked."""
    first, past, taken = game.setup.first_unit[known.side], game.setup.first_unit[known.side + 1], 0
    for index in range(first, past, LANES):
        place = game.state.marks[span(index)] & (GONE | IN_RESERVE | GONE - 1)
        taken |= bits((place == mark_of(known.q, known.r)) & (numbers(span(index)) < past))
    return taken != 0


@kernel
def is_disproved(game: Game, side: int, known: Unit) -> bool:
    """Whether the side sees that its guess is wrong. One that is not outdated has passed before."""
    if known.recalled == OUTDATED:
        in_flight = game.hexes[known.hex].toll == IMPASSABLE
        return in_flight or is_watched(game, side, known.hex) or is_taken(game, known)
    return is_watched_now(game, side, known.hex, False) or is_taken(game, known)


@kernel
def check_guesses(game: Game, side: int) -> None:
    """Those that the side has of its enemies, after `note_shifts`. B16: it knows who is in play."""
    first, past, prepared = game.setup.first_unit[1 - side], game.setup.first_unit[2 - side], False
    for index in range(first, past):
        unit = game.units[index]
        if not unit.unseen:
            continue
        known = memory_of(game, unit)
        if not unit.alive:
            if known.alive or known.away != unit.away:
                known.alive, known.away, known.recalled = False, unit.away, OUTDATED
        elif not known.alive or is_disproved(game, side, known):
            if not prepared:
                rule_out_guessed_hexes(game, side)
                prepared = True
            guess_again(game, known, int(index - first))


@kernel
def rule_out_guessed_hexes(game: Game, side: int) -> None:
    rule_out_hexes(game, side)
    for index in range(game.setup.first_unit[1 - side], game.setup.first_unit[2 - side]):
        unit = game.units[index]
        if unit.unseen and unit.alive and memory_of(game, unit).alive:
            take_hex(game, memory_of(game, unit))


@kernel
def guess_again(game: Game, known: Unit, rank: int) -> None:
    """The guess follows from the last one, and never from the dice. Both sides guess alike (B9)."""
    setup, moves, last = game.setup, 0, 0
    if known.alive:
        moves, last = moves_since_seen(game, known), setup.pivot - known.hex if known.side else known.hex
    seed_stream(game.work.guesses, int(game.state.round_number) << 32 | rank << 16 | int(last) & 0xFFFF, 0)
    put(game, known, draw_hex(game, known, moves, setup.pivot_q, setup.pivot_r, SPREAD))
    known.alive, known.away, known.recalled = True, 0, OUTDATED
    take_hex(game, known)
