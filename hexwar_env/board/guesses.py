"""Where an unseen enemy may be. Nothing here reads where it truly is."""

from hexwar_env.board.battlefield import search_whole_map
from hexwar_env.board.floods import NO_ROUTE, add_goal, add_goals
from hexwar_env.board.hexes import length
from hexwar_env.board.paths import TOO_FAR, take_two_steps
from hexwar_env.board.routes import begin_routes, write_every_route
from hexwar_env.board.watch import survey
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.lane_types import Flags, Ints, Span
from hexwar_env.compiler.lanes import LANES, across, append, either, greater, lesser, lowest, numbers, span
from hexwar_env.core.dice import next_word
from hexwar_env.core.game import IMPASSABLE, Game, Unit
from hexwar_env.core.setups import NOBODY

RULED_OUT = NO_ROUTE + 1
CUT_OFF = 0.001  # the weight of a hex to which the side has no way on foot, where a search would never end


@kernel
def rule_out_hexes(game: Game, side: int) -> None:
    """Mark in `work.surveyed` where the side can see that no unseen enemy is, for `draw_hex`."""
    work, first = game.work, game.setup.first_unit
    survey(game, first[side], first[side + 1])
    for index in range(first[1 - side], first[2 - side]):
        foe = game.units[index]
        if foe.alive and not foe.unseen:
            take_hex(game, foe)
    search_whole_map(game, 0)
    for index in range(first[side], first[side + 1]):
        if game.units[index].alive:
            work.costs[game.units[index].hex + work.cell_shift] = 0
    while take_two_steps(game, 0, game.setup.hex_count):
        pass


@kernel
def take_hex(game: Game, unit: Unit) -> None:
    """So that no other is drawn there. A missile leaves its hex free."""
    if not unit.reserve:
        game.work.surveyed[unit.hex] = 1


@kernel
def moves_since_seen(game: Game, known: Unit) -> int:
    """At most. It may have been seen before its move of that round."""
    return game.state.round_number - max(known.seen_round, game.setup.starts[known.number].arrives, 1) + 1


@kernel
def could_start_at(game: Game, known: Unit, these: Span) -> Flags:
    """B16: of an unseen enemy, a side knows where it last saw it, or else its zone."""
    in_zone = across(game.setup.places, these).zones >> known.side & 1 != 0
    return (numbers(these) == known.seen_at) | (in_zone & (known.seen_at == NOBODY))


@kernel
def find_routes_from_start(game: Game, known: Unit) -> None:
    """Into `flood.routes`. It may have been repaired, so it is taken to move as it first could."""
    setup = game.setup
    begin_routes(game, known.first_gait)
    if known.seen_at == NOBODY:
        for here in range(0, setup.hex_count, LANES):
            on_map = numbers(span(here)) < setup.hex_count
            add_goals(game, here, on_map & could_start_at(game, known, span(here)))
    else:
        add_goal(game, known.seen_at, 0)
    write_every_route(game, game.work.flood.routes, 0)


@kernel
def excess_of(game: Game, known: Unit, moves: int, these: Span) -> Ints:
    """The movement points that it lacks to be in each hex after so many moves, or RULED_OUT."""
    work = game.work
    route = either(could_start_at(game, known, these), 0, NO_ROUTE)
    if moves:
        route = lesser(route, work.flood.routes[these])
    is_open = (work.surveyed[these] == 0) & (across(game.hexes, these).toll != IMPASSABLE)
    excess = greater(route - min(moves * known.first_pace, NO_ROUTE - 1), 0)
    return either(is_open & (numbers(these) < game.setup.hex_count), excess, RULED_OUT)


@kernel
def list_likely_hexes(game: Game, known: Unit, moves: int) -> int:
    """Put in `work.queue` those that it could have reached, or else the next nearest, and count them."""
    if moves:
        find_routes_from_start(game, known)
    least, count = NO_ROUTE, 0
    for here in range(0, game.setup.hex_count, LANES):
        least = min(least, lowest(excess_of(game, known, moves, span(here))))
        if least == 0:
            break
    for here in range(0, game.setup.hex_count, LANES):
        likely = excess_of(game, known, moves, span(here)) == least
        count = append(game.work.queue, count, numbers(span(here)), likely)
    return count


@kernel
def draw_hex(game: Game, known: Unit, moves: int, lure_q: int, lure_r: int, spread: float) -> int:
    """One that is not ruled out, and that so many moves could reach; if there is none, the next nearest.

    Hexes are likelier near an objective, or near the lure, which is in half hexes. `spread` is about how far
    that pull is felt. The random numbers come from `work.guesses`.
    """
    work, count, total = game.work, list_likely_hexes(game, known, moves), 0.0
    start, step = (count - 1, -1) if known.side else (0, 1)  # B9
    for rank in range(count):
        total += weigh_hex(game, work.queue[start + step * rank], lure_q, lure_r, spread)
        work.odds[rank] = total
    drawn = next_word(work.guesses) * total / 2**32
    for rank in range(count):
        if work.odds[rank] > drawn:
            return work.queue[start + step * rank]
    return known.hex


@kernel
def weigh_hex(game: Game, here: int, lure_q: int, lure_r: int, spread: float) -> float:
    place, work = game.setup.places[here], game.work
    away = spread + min(
        length(2 * place.q - lure_q, 2 * place.r - lure_r) >> 1, game.hexes[here].objective_steps
    )
    return (CUT_OFF if work.costs[here + work.cell_shift] == TOO_FAR else 1.0) / (away * away * away)
